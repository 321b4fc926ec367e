package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
)

// Rock is a component that tilts an entity from side to side.
type Rock struct {
	Angle  float32 `range:"0,180"`   // Angle is the largest tilt, in degrees.
	Period float32 `range:"0.1,600"` // seconds
}

// rockSystem computes each transform from the rest pose, which is the pose that is edited and saved.
// Adding a small rotation to the previous transform would accumulate rounding errors.
func rockSystem(app *App, _ float32) {
	world := app.Scene.Entities
	for id, rock := range entity.TableOf[Rock](world).All() {
		swing := float32(math.Sin(2 * math.Pi * app.Time / float64(max(rock.Period, fixedStep))))
		local := edit.Rest(world, id)
		local.Rotation = local.Rotation.Mul(mgl32.QuatRotate(mgl32.DegToRad(rock.Angle*swing), mgl32.Vec3{0, 0, 1}))
		world.SetLocal(id, local)
	}
}

// Spin is a component that turns an entity, and so its children, about its own Y axis.
type Spin struct {
	Speed float32 // radians a second
}

func spinSystem(app *App, _ float32) {
	world := app.Scene.Entities
	for id, spin := range entity.TableOf[Spin](world).All() {
		local, angle := edit.Rest(world, id), math.Mod(float64(spin.Speed)*app.Time, 2*math.Pi)
		local.Rotation = local.Rotation.Mul(mgl32.QuatRotate(float32(angle), geom.Up()))
		world.SetLocal(id, local)
	}
}
