package main

import (
	"github.com/cairn/cairn/common/anim"
	"github.com/cairn/cairn/common/animevent"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/jukebox"
	"github.com/cairn/cairn/steps/11-animation/animation"
)

func addMusic(g *game) {
	g.scene.Preload("builtin:chime.wav", "builtin:step.wav") // Otherwise each would be late the first time.
	g.levels.OnPlay(func() { jukebox.Music(g.scene, "builtin:day.wav") })
}

func addFootsteps(g *game) {
	g.scene.AddRule(engine.Fixed, func(float32) {
		clip := anim.Play("idle")
		if pace := g.world.Pace(g.player); !g.world.Grounded(g.player) {
			clip.Clip = "fall"
		} else if pace > 0.3 {
			clip.Clip, clip.Speed = "run", pace/3 // The clip was made for 3 m/s.
		}
		clip.Fade = 0.15
		for id, animator := range entity.TableOf[animation.Animator](g.scene.Entities).All() {
			if g.scene.Entities.Parent(id) == g.player {
				animator.Playback = clip
			}
		}
	})
	animevent.On(g.scene, "step", func(id entity.ID) {
		jukebox.Play(g.scene, "builtin:step.wav").At(g.world.Position(id)).Volume(0.5)
	})
}
