package main

import (
	"flag"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/choice"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/ui"
)

var (
	gameFlag  = flag.Bool("game", false, "start the game at once")
	throwFlag = choice.Count("throw", "start the game, and throw this `number` of stones, one a second", 0, 1000)
)

// The game's files.
const (
	pebble                        = "builtin:pebble.obj"
	dust, motes, sparkle          = "builtin:dust.effect", "builtin:motes.effect", "builtin:sparkle.effect"
	knock, whoosh, chime, fanfare = "builtin:knock.wav", "builtin:whoosh.wav", "builtin:chime.wav", "builtin:fanfare.wav"
)

const forever = math.MaxFloat32 // seconds

// stoneCollider is a box, a little inside the pebble: boxes stack more steadily than hulls.
var stoneCollider = Collider{Shape: "box", Size: mgl32.Vec3{0.85, 1, 0.85}, Friction: 0.8, Bounce: 0.3}

var stoneTints = []mgl32.Vec4{{0.6, 0.62, 0.68, 1}, {1, 0.8, 0.58, 1}, {0.9, 0.9, 0.9, 1}, {0.85, 0.52, 0.38, 1}}

// Stage is what a game needs besides its rules: things that come and go, and words on the screen.
type Stage struct {
	app    *App
	layer  *ui.Layer // nil without -ui
	loaded Needs

	banner      string
	bannerUntil float64
}

// expiry is the component of all that the game has made: the time at which it goes.
type expiry float64

// Load keeps the game's files in, so that nothing is heard or seen late. Unload lets them go.
func (s *Stage) Load(app *App) {
	s.app = app
	for _, path := range []string{pebble, knock, whoosh, chime, fanfare} {
		Need(&s.loaded, &app.Assets.Files, app.Assets.Library.Resolve(path))
	}
	for _, path := range []string{dust, motes, sparkle} {
		Need(&s.loaded, &app.Assets.Sprays, app.Assets.Library.Resolve(path))
	}
}

// Unload undoes Load.
func (s *Stage) Unload() {
	for _, handle := range s.loaded {
		handle.Release()
	}
}

// addGame adds the systems, which go after those of the physics and the camera.
func addGame(app *App, layer *ui.Layer) {
	g := &app.Game
	if offFlag["game"] || offFlag["physics"] {
		return
	}
	g.layer, g.starting = layer, *gameFlag || *throwFlag > 0
	g.followSites(app)
	app.Document.OnStop(g.stopped)
	app.Add(Update, g.rules, g.tidy)
	app.Add(Interact, g.keys, g.showScore, func(app *App, _ float32) {
		if g.Playing && g.Thrown < *throwFlag && app.Time-g.began > float64(g.Thrown)+0.5 {
			g.Throw(app)
		}
	})
}

// spawn adds an entity for some seconds. It is no part of the document, so it is never saved.
func (s *Stage) spawn(place geom.Transform, seconds float64, components ...Component) entity.ID {
	return s.app.Scene.Spawn(entity.None, place, append(components, With(edit.Transient{}), With(expiry(s.app.Time+seconds)))...)
}

func (s *Stage) stone(place geom.Transform, tint int, body RigidBody, seconds float64) entity.ID {
	assets, file := s.app.Assets, s.app.Assets.Library.Resolve(pebble)
	return s.spawn(place, seconds, With(body), With(stoneCollider), With(Look{
		Mesh:     assets.Meshes.Acquire(asset.Ref{File: file, Key: "pebble/rock"}),
		Material: assets.Materials.Acquire(material.Recipe{Base: asset.Ref{File: file, Key: "rock"}}),
		Style:    Style{Tint: stoneTints[tint%len(stoneTints)], CastsShadow: true},
	}))
}

// cue lets off an effect, unless that is "", and a sound.
func (s *Stage) cue(at mgl32.Vec3, effect, sound string, tone Tone) {
	const longest = 2.5 // seconds that any of ours lasts
	s.spawn(geom.At(at), longest, s.app.Assets.Emitter(effect, plain.Tint), s.app.Assets.Sound(sound, tone))
}

func (s *Stage) tidy(app *App, _ float32) { s.removeBefore(app.Time) }

func (s *Stage) clear() { s.removeBefore(math.Inf(1)) }

func (s *Stage) removeBefore(time float64) {
	for id, at := range entity.TableOf[expiry](s.app.Scene.Entities).All() {
		if float64(*at) < time {
			s.app.Scene.Remove(id)
		}
	}
}

func (s *Stage) announce(text string, seconds float64) {
	if s.banner, s.bannerUntil = text, s.app.Time+seconds; s.layer == nil {
		fmt.Println(text)
	}
}

func (s *Stage) showEditor(shown bool) {
	if s.layer != nil {
		s.layer.SetHidden(!shown)
	}
}

// Aiming reports whether the mouse is the game's, which it is not in a pause, or while the editor shows.
func (g *Game) Aiming() bool {
	return g.Playing && g.app.Document.PlayState() != edit.Paused && (g.layer == nil || g.layer.Hidden())
}

func (g *Game) showScore(app *App, _ float32) {
	if g.layer == nil {
		return
	}
	var hud ui.HUD
	if g.Playing {
		hud = ui.HUD{
			Score: fmt.Sprintf("Score %d     Cairns %d of %d     Throws %d     Best %d", g.Score, g.Toppled, len(g.cairns), g.Thrown, g.Best),
			Hint:  "Click throws: the further, the more points  ·  W A S D walk  ·  Space jumps  ·  Enter restarts  ·  Esc leaves", Crosshair: g.Aiming(), Always: true,
		}
	} else if len(g.cairns) > 0 {
		hud.Hint = "Press Enter to play"
	}
	if g.Playing && app.Time < g.bannerUntil {
		hud.Banner = g.banner
	}
	g.layer.SetHUD(hud)
}
