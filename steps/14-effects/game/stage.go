package game

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/hud"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/playground"
	"github.com/cairn/cairn/steps/13-physics/bodies"
	"github.com/cairn/cairn/steps/14-effects/audio"
	"github.com/cairn/cairn/steps/14-effects/particles"
)

// The game's files.
const (
	pebble                        = "builtin:pebble.obj"
	dust, motes, sparkle          = "builtin:dust.effect", "builtin:motes.effect", "builtin:sparkle.effect"
	knock, whoosh, chime, fanfare = "builtin:knock.wav", "builtin:whoosh.wav", "builtin:chime.wav", "builtin:fanfare.wav"
)

const forever = math.MaxFloat32 // seconds

// stoneCollider is a box that is a little smaller than the pebble. Boxes stack more steadily than hulls.
var stoneCollider = bodies.Collider{Shape: "box", Size: mgl32.Vec3{0.85, 1, 0.85}, Friction: 0.8, Bounce: 0.3}

var stoneTints = []mgl32.Vec4{{0.6, 0.62, 0.68, 1}, {1, 0.8, 0.58, 1}, {0.9, 0.9, 0.9, 1}, {0.85, 0.52, 0.38, 1}}

// stage holds what the game needs besides its rules: short-lived entities, and text on the screen.
type stage struct {
	scene  *engine.Scene
	hud    *hud.HUD
	editor engine.Editor      // editor is nil in a program without the editor.
	census *playground.Census // census is nil in a program without the playground.

	banner      string
	bannerUntil float64
	scoreText   string
	shown       [5]int // scoreText was formatted from these numbers.
}

// expiry is a component of every entity that the game spawns. It holds the time at which the entity is removed.
type expiry float64

// spawn adds an entity for some seconds. The entity is transient, so it is never saved.
func (s *stage) spawn(place geom.Transform, seconds float64, components ...engine.Component) entity.ID {
	return s.scene.Spawn(entity.None, place, append(components, engine.With(edit.Transient{}), engine.With(expiry(s.scene.Time+seconds)))...)
}

// stone spawns a pebble with a collider, for some seconds.
func (s *stage) stone(place geom.Transform, tint int, body bodies.RigidBody, seconds float64) entity.ID {
	file := s.scene.Assets.Library.Resolve(pebble)
	mesh := s.scene.Mesh(engine.MeshRendererData{
		Mesh:     asset.Ref{File: file, Key: "pebble/rock"},
		Material: material.Recipe{Base: asset.Ref{File: file, Key: "rock"}},
		Style:    engine.Style{Tint: stoneTints[tint%len(stoneTints)], CastsShadow: true},
	})
	return s.spawn(place, seconds, engine.With(body), engine.With(stoneCollider), mesh)
}

// cue plays a sound and an effect at a position. If effect is "", it plays only the sound.
func (s *stage) cue(at mgl32.Vec3, effect, sound string, options audio.PlayOptions) {
	const longest = 2.5 // None of the game's sounds or bursts lasts more seconds than this.
	id := s.spawn(geom.At(at), longest, audio.Play(s.scene, sound, options))
	if effect != "" {
		s.scene.Attach(id, particles.Play(s.scene, effect))
	}
}

func (s *stage) removeExpired(float32) { s.removeBefore(s.scene.Time) }

func (s *stage) clear() { s.removeBefore(math.Inf(1)) }

func (s *stage) removeBefore(time float64) {
	for id, at := range entity.TableOf[expiry](s.scene.Entities).All() {
		if float64(*at) < time {
			s.scene.Remove(id)
		}
	}
}

// announce shows a banner for some seconds, or prints it if there is no user interface.
func (s *stage) announce(text string, seconds float64) {
	s.banner, s.bannerUntil = text, s.scene.Time+seconds
	if s.scene.Engine.NoUI {
		fmt.Println(text)
	}
}

func (s *stage) editorShown() bool { return s.editor != nil && !s.editor.Hidden() }

func (s *stage) showEditor(shown bool) {
	if s.editor != nil {
		s.editor.SetHidden(!shown)
	}
}
