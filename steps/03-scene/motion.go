package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
)

// Rock is a component that tilts an entity from side to side.
type Rock struct {
	Base   geom.Transform // Base is the entity's transform at rest.
	Angle  float32        // Angle is the largest tilt, in degrees.
	Period float32        // seconds
}

// rockSystem computes each transform from Base. Adding a small rotation to the previous
// transform would accumulate rounding errors.
func rockSystem(app *App, _ float32) {
	world := app.Scene.Entities
	for id, rock := range entity.TableOf[Rock](world).All() {
		swing := float32(math.Sin(2 * math.Pi * app.Time / float64(rock.Period)))
		local := rock.Base
		local.Rotation = local.Rotation.Mul(mgl32.QuatRotate(mgl32.DegToRad(rock.Angle*swing), mgl32.Vec3{0, 0, 1}))
		world.SetLocal(id, local)
	}
}

// Spin is a component that turns an entity, and so its children, about its own Y axis.
type Spin struct {
	Speed float32 // radians a second
}

func spinSystem(app *App, dt float32) {
	world := app.Scene.Entities
	for id, spin := range entity.TableOf[Spin](world).All() {
		local := world.Local(id)
		local.Rotation = local.Rotation.Mul(mgl32.QuatRotate(spin.Speed*dt, geom.Up())).Normalize()
		world.SetLocal(id, local)
	}
}
