package main

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/particle"
)

// Spray is an effect that is ready to draw. Its texture is the colour map of a material.
type Spray struct {
	*particle.Effect
	Material *material.Material
}

func (a *Assets) buildSpray(id asset.ID, needs *Needs) (*Spray, error) {
	content := Need(needs, &a.Files, id).Value
	if content == nil || content.Effect == nil {
		return nil, nil
	}
	var recipe material.Recipe
	texture := a.Library.Resolve(cmp.Or(content.Effect.Texture, "builtin:square.png"))
	if recipe.Maps[model.DiffuseMap].File = texture; Need(needs, &a.Files, texture).Value == nil {
		return nil, nil // until it is in
	}
	return &Spray{content.Effect, Need(needs, &a.Materials, recipe).Value}, nil
}

// Emitter is the component that gives off particles. It holds one use of the handle.
type Emitter struct {
	Spray *Handle[asset.ID, *Spray]
	Tint  mgl32.Vec4

	playing *particle.Effect // what its slots were taken for
	slots   particle.Slots   // a ring: particle n is in slot n modulo their count
	seconds float64
	born    uint64 // how many particles the GPU has been told of
}

// Emitter returns a component that plays the effect at a path.
func (a *Assets) Emitter(path string, tint mgl32.Vec4) Component {
	return With(Emitter{Spray: a.Sprays.Acquire(a.Library.Resolve(path)), Tint: tint})
}

// ParticleList is what the renderer is told of the emitters. No particle is ever on the CPU.
type ParticleList struct {
	Emitters []EmitterDraw // from far to near
	Space    particle.Space

	simulated uint32 // the capacity of the buffer in which the last list was simulated; 0 if it was not
}

// EmitterDraw is one emitter's share of a frame.
type EmitterDraw struct {
	gpuEmitter
	Material *material.Material
}

// Center returns where it is.
func (d EmitterDraw) Center() mgl32.Vec3 { return d.ToWorld.Col(3).Vec3() }

// emitterSystem runs each emitter's clock, and says how many particles are due.
func emitterSystem(app *App, dt float32) {
	world, list := app.Scene.Entities, &app.DrawList.Particles
	if list.Emitters = list.Emitters[:0]; offFlag["particles"] {
		return
	}
	if app.Document.PlayState() == edit.Paused {
		dt = 0
	}
	emitters := entity.TableOf[Emitter](world)
	for id, e := range emitters.All() {
		if spray := e.Spray.Value; spray != nil && spray.Effect != e.playing {
			if e.start(spray.Effect, &list.Space); e.slots.Count == 0 {
				notice.Warn(fmt.Sprintf("%s: there is no room for %d more particles", app.Document.Name(id), spray.Room()))
			}
		}
	}
	// If the buffer is about to grow, or the last frame was never drawn, all are born again at their present ages.
	lost := list.simulated != list.Space.Capacity()
	list.simulated = 0
	for id, e := range emitters.All() {
		if lost || e.Spray.Value == nil {
			e.born = 0
		}
		if e.Spray.Value != nil && e.slots.Count > 0 {
			list.Emitters = append(list.Emitters, EmitterDraw{e.advance(dt, world.Matrix(id), uint32(id.Index())), e.Spray.Value.Material})
		}
	}
	material.SortFarToNear(list.Emitters, app.Camera.Position)
}

// start takes up an effect that has arrived or changed. A stream carries on, and a single burst goes off again.
func (e *Emitter) start(effect *particle.Effect, space *particle.Space) {
	space.Return(e.slots)
	e.playing, e.slots, e.born = effect, space.Take(effect.Room()), 0
	if effect.Rate == 0 {
		e.seconds = 0
	} else if effect.Warm {
		e.seconds = max(e.seconds, float64(effect.Life[1]))
	}
}

func (e *Emitter) advance(dt float32, toWorld mgl32.Mat4, seed uint32) gpuEmitter {
	e.seconds += float64(dt)
	effect, ring := e.playing, uint64(e.slots.Count)
	born, ago := effect.Born(e.seconds)
	g := gpuEmitter{
		ToWorld: toWorld, Size: effect.Size, Extent: effect.Extent, Shape: effect.Shape, Life: effect.Life,
		Velocity: effect.Velocity, Spread: effect.Spread, Gravity: effect.Gravity, Drag: effect.Drag,
		Additive: one(effect.Additive), Softness: effect.Softness,

		First: e.slots.First, Ring: e.slots.Count, Used: uint32(min(born, ring)), Newborn: uint32(min(born-e.born, ring)),
		Youngest: uint32((born - 1) % ring), Number: uint32(born - 1), Seed: seed,
		Burst: uint32(effect.Burst), Interval: float32(effect.Interval()), Ago: float32(ago), Step: dt,
	}
	for key, color := range effect.Color {
		g.Colors.SetCol(key, mgl32.Diag4(e.Tint).Mul4x1(color))
	}
	e.born = born
	return g
}
