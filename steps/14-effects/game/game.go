// Package game is a small game: throw stones at cairns. Its lesson is ../README.md.
package game

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/hud"
	"github.com/cairn/cairn/common/playground"
	"github.com/cairn/cairn/steps/13-physics/bodies"
	"github.com/cairn/cairn/steps/14-effects/particles"
)

// Feature returns the game, which starts when Enter is pressed. List it after the features
// bodies, particles, audio and hud. It needs the courtyard's built-in files.
func Feature() engine.Feature {
	var atOnce bool
	var throws int
	return engine.Feature{
		Name: "game", Switches: []string{"game"},
		Flags: func(f engine.Flags) {
			f.BoolVar(&atOnce, "game", false, "start the game at once")
			f.Count(&throws, "throw", "start the game, and throw this `number` of stones, one a second", 0, 1000)
		},
		Install: func(s *engine.Scene) error {
			g := &Game{stage: stage{scene: s}, starting: atOnce || throws > 0}
			g.physics, _ = engine.Find[*bodies.Physics](s)
			g.hud, _ = engine.Find[*hud.HUD](s)
			if g.physics == nil || g.hud == nil {
				return errors.New("the game must come after the features bodies and hud")
			}
			s.Describe(edit.Register(s.Document, "target", Target{Stones: 5}), engine.ComponentInfo{Icon: engine.CubeIcon})
			s.Preload(pebble, knock, whoosh, chime, fanfare)
			particles.Preload(s, dust, motes, sparkle)
			s.Counter("score", func() int { return g.Score })
			engine.Provide(s, g)
			if s.Enabled("game") && s.Enabled("physics") && !s.Engine.Game {
				g.addSystems(throws)
			}
			return nil
		},
	}
}

func (g *Game) addSystems(throws int) {
	s := g.scene
	s.OnStart(func() {
		g.editor, _ = engine.Find[engine.Editor](s)
		g.census, _ = engine.Find[*playground.Census](s)
		g.syncCairns()
	})
	s.Document.OnStop(g.stopped)
	s.AddSystem(engine.AfterPhysics, g.rules, g.removeExpired)
	s.AddSystem(engine.Input, g.keys, func(float32) {
		if g.Playing && g.Thrown < throws && s.Time-g.began > float64(g.Thrown)+0.5 {
			g.Throw()
		}
	})
	s.AddSystem(engine.Update, g.showScore, func(float32) {
		s.Controller.AlwaysLook = g.Aiming()
		if g.census != nil { // The game spawns and removes entities all the time, so do not report each change.
			g.census.Muted = g.Playing
		}
	})
}

// Aiming reports whether the mouse aims and throws. It does not while the game is paused or the editor is shown.
func (g *Game) Aiming() bool { return g.Playing && !g.scene.Paused() && !g.editorShown() }

// showScore tells the HUD what to draw in this frame.
func (g *Game) showScore(float32) {
	hint := hud.Label{Anchor: mgl32.Vec2{0.5, 0.96}, Size: 17}
	if g.editorShown() {
		hint.Anchor[1] = 0.86 // Keep the hint clear of the editor's bars.
	}
	if !g.Playing {
		if len(g.cairns) > 0 && (g.editor == nil || g.editorShown()) {
			hint.Text = "Press Enter to play"
			g.hud.Label(hint)
		}
		return
	}

	hint.Text = "Click throws: the further, the more points  ·  W A S D walk  ·  Space jumps  ·  Enter restarts  ·  Esc leaves"
	g.hud.Label(hint)
	if now := [...]int{g.Score, g.Toppled, len(g.cairns), g.Thrown, g.Best}; now != g.shown || g.scoreText == "" { // Formatting allocates, so do it only on a change.
		g.shown, g.scoreText = now, fmt.Sprintf("Score %d     Cairns %d of %d     Throws %d     Best %d", now[0], now[1], now[2], now[3], now[4])
	}
	g.hud.Label(hud.Label{Text: g.scoreText, Anchor: mgl32.Vec2{0.5, 0.04}, Size: 22})
	if g.scene.Time < g.bannerUntil {
		g.hud.Label(hud.Label{Text: g.banner, Anchor: mgl32.Vec2{0.5, 0.24}, Size: 44, Color: mgl32.Vec4{0.81, 0.38, 0.1, 1}})
	}
	if g.Aiming() {
		g.hud.Crosshair()
	}
}
