package engine

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
)

// Spin is a component that turns an entity, and so its children, about its own Y axis.
type Spin struct {
	Speed float32 // radians a second
}

// Rock is a component that tilts an entity from side to side.
type Rock struct {
	Angle  float32 `range:"0,180"`   // Angle is the largest tilt, in degrees.
	Period float32 `range:"0.1,600"` // seconds
}

// Orbit is a component that carries an entity round its parent's Y axis.
type Orbit struct {
	Radius float32    // metres
	Phase  float32    // Phase is the angle at time zero, in radians.
	Speed  float32    // radians a second
	Tilt   mgl32.Quat `edit:"-"` // the entity's rotation as it passes +Z
}

// addMotion adds those components and their system. Each pose depends only on the time and the rest pose,
// which is what is edited and saved. Adding a little to the last pose instead would let rounding errors pile up.
func (s *Scene) addMotion() {
	edit.Register(s.Document, "rock", Rock{Angle: 14, Period: 3})
	edit.Register(s.Document, "spin", Spin{Speed: 1})
	edit.Register(s.Document, "orbit", Orbit{Radius: 2, Speed: 1, Tilt: mgl32.QuatIdent()})

	world := s.Entities
	turn := func(id entity.ID, radians float32, axis mgl32.Vec3) {
		local := edit.Rest(world, id)
		local.Rotation = local.Rotation.Mul(mgl32.QuatRotate(radians, axis))
		world.SetLocal(id, local)
	}
	orbitAll := edit.Mover(world, "orbits", func(o *Orbit, local *geom.Transform) { o.place(local, s.Time) })
	move := func() {
		for id, rock := range entity.TableOf[Rock](world).All() {
			swing := float32(math.Sin(2 * math.Pi * s.Time / float64(max(rock.Period, FixedStep))))
			turn(id, mgl32.DegToRad(rock.Angle*swing), mgl32.Vec3{0, 0, 1})
		}
		for id, spin := range entity.TableOf[Spin](world).All() {
			turn(id, float32(math.Mod(float64(spin.Speed)*s.Time, 2*math.Pi)), geom.Up())
		}
		orbitAll()
	}
	s.AddSystem(Fixed, func(float32) { move() })
	s.OnEdit(move)
}

// place runs on all cores at once.
func (o *Orbit) place(local *geom.Transform, time float64) {
	s, c := math.Sincos((float64(o.Phase) + float64(o.Speed)*time) / 2) // A quaternion uses half the angle.
	sin, cos, w, v := float32(s), float32(c), o.Tilt.W, &o.Tilt.V
	local.Position[0], local.Position[2] = o.Radius*2*sin*cos, o.Radius*(cos*cos-sin*sin)
	// This is the quaternion product of the rotation about Y and the tilt, without the terms that are zero.
	local.Rotation = mgl32.Quat{W: cos*w - sin*v[1], V: mgl32.Vec3{cos*v[0] + sin*v[2], cos*v[1] + sin*w, cos*v[2] - sin*v[0]}}
}
