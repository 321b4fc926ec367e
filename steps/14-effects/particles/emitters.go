package particles

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/particle"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/resource"
)

// Emitter is the component that gives off particles. Make one with [Play].
type Emitter struct {
	Tint mgl32.Vec4

	effect  *resource.Handle[asset.ID, *loadedEffect]
	playing *particle.Effect // the effect that its slots were taken for
	slots   particle.Slots   // a ring: particle n is in slot n modulo their count
	seconds float64
	born    uint64 // how many particles the GPU has been told of
}

func newEmitter(s *engine.Scene, data EmitterData) Emitter {
	return Emitter{Tint: data.Tint, effect: effectsOf(s).Acquire(data.Effect)}
}

// system is what a scene tells its views of the emitters. No particle is ever on the CPU.
type system struct {
	scene *engine.Scene
	draws []emitterDraw
	space particle.Space
	frame uint64 // how many times the emitters have advanced
	alive int    // how many particles there were two frames ago
}

// emitterDraw is one emitter's part of a frame.
type emitterDraw struct {
	gpuEmitter
	material *material.Material
}

// Center returns where the emitter is, for sorting.
func (d emitterDraw) Center() mgl32.Vec3 { return d.ToWorld.Col(3).Vec3() }

// advance runs each emitter's clock, and says how many particles are due.
func (p *system) advance(dt float32) {
	s := p.scene
	p.draws = p.draws[:0]
	p.frame++
	if !s.Enabled("particles") {
		return
	}
	if s.Paused() {
		dt = 0
	}
	for id, e := range entity.TableOf[Emitter](s.Entities).All() {
		loaded := e.effect.Value
		if loaded == nil {
			e.born = 0
			continue
		}
		if loaded.Effect != e.playing {
			e.start(loaded.Effect, &p.space)
			if e.slots.Count == 0 {
				notice.Warn(fmt.Sprintf("%s: there is no room for %d more particles", s.Document.Name(id), loaded.Room()))
			}
		}
		if e.slots.Count > 0 {
			p.draws = append(p.draws, emitterDraw{e.advance(dt, s.Entities.Matrix(id), uint32(id.Index())), loaded.material})
		}
	}
}

// start takes slots for an effect that has loaded or changed. A stream carries on, and a single burst goes off again.
func (e *Emitter) start(effect *particle.Effect, space *particle.Space) {
	space.Return(e.slots)
	e.playing, e.slots, e.born = effect, space.Take(effect.Room()), 0
	if effect.Rate == 0 {
		e.seconds = 0
	} else if effect.Warm {
		e.seconds = max(e.seconds, float64(effect.Life[1]))
	}
}

// advance describes the emitter to the GPU, dt seconds later.
func (e *Emitter) advance(dt float32, toWorld mgl32.Mat4, seed uint32) gpuEmitter {
	e.seconds += float64(dt)
	effect, ring := e.playing, uint64(e.slots.Count)
	born, ago := effect.Born(e.seconds)
	g := gpuEmitter{
		ToWorld: toWorld, Size: effect.Size, Extent: effect.Extent, Shape: effect.Shape, Life: effect.Life,
		Velocity: effect.Velocity, Spread: effect.Spread, Gravity: effect.Gravity, Drag: effect.Drag,
		Additive: render.BoolToFloat(effect.Additive), Softness: effect.Softness,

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
