package pilgrimage

import (
	"cmp"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/animevent"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/hud"
	"github.com/cairn/cairn/common/jukebox"
	"github.com/cairn/cairn/steps/14-effects/particles"
)

const (
	step, hop, boing, whoosh    = "builtin:step.wav", "builtin:hop.wav", "builtin:spring.wav", "builtin:whoosh.wav"
	chime, fanfare, grind, tick = "builtin:chime.wav", "builtin:fanfare.wav", "builtin:grind.wav", "builtin:tick.wav"
	scuff, dust, sparkle        = "builtin:scuff.effect", "builtin:dust.effect", "builtin:sparkle.effect"
	titleMusic                  = "builtin:night.wav"
)

// addSounds loads the sounds and effects ahead of time, and plays those of the feet and the menus.
func (g *Game) addSounds() {
	s, pitches := g.scene, rand.New(rand.NewPCG(1, 1))
	s.Preload(step, hop, boing, whoosh, chime, fanfare, grind, tick)
	particles.Preload(s, scuff, dust, sparkle)
	animevent.On(s, "step", func(id entity.ID) { // The pilgrim's prefab says when a foot comes down.
		g.cue(g.world.Position(id), step, scuff).Pitch(0.85 + 0.3*pitches.Float32())
	})
	g.ui.OnCue = func(hud.Cue) { jukebox.Play(s, tick).DuringPause() }
}

// cue plays a sound and a burst of particles at a position.
func (g *Game) cue(at mgl32.Vec3, sound, effect string) *jukebox.Shot {
	particles.PlayOnce(g.scene, effect, at)
	return jukebox.Play(g.scene, sound).At(at).Range(8, 60)
}

func (g *Game) playMusic() {
	jukebox.Music(g.scene, cmp.Or(g.scene.Assets.Library.Path(g.chapter.Music), titleMusic))
}
