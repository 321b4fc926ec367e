package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/physics"
)

const (
	// Metres. The capsule hovers: what is lower than a step passes under it.
	eyeHeight, bodyHeight, stepHeight = 1.65, 1.8, 0.4
	bodyRadius, footRadius            = 0.3, 0.25
	jumpHeight                        = 1.25 // enough for a block

	bodyMass            = 70    // kilograms
	walkSpeed, runSpeed = 4, 8  // metres a second
	grip, airGrip       = 40, 8 // metres a second, each second
	legStiffness        = 15    // metres a second, for each metre that the feet are out
)

// Character is a dynamic capsule that cannot fall over, with the camera for its eyes.
// Bullet slides it along walls and has it push crates. We only choose its velocity.
type Character struct {
	ID       entity.ID // None while the camera flies; its origin is at the eyes
	Grounded bool

	wish mgl64.Vec3 // the level velocity that the keys ask for
	jump bool       // asked for since the last fixed step
}

// Walk puts the camera on foot, where it is. That begins play, if it must.
func (a *App) Walk() {
	if !a.Physics.Running() {
		a.Document.Play()
	}
	capsule := Collider{Shape: "capsule", // with no friction, or it would cling to walls
		Size:   mgl32.Vec3{2 * bodyRadius, bodyHeight - stepHeight, 2 * bodyRadius},
		Center: mgl32.Vec3{0, (bodyHeight+stepHeight)/2 - eyeHeight, 0}}
	a.Fly()
	a.Character.ID = a.Scene.Spawn(entity.None, geom.At(a.Camera.Position), With(edit.Transient{}),
		With(capsule), With(RigidBody{Motion: physics.Dynamic, Mass: bodyMass, Upright: true}))
}

// Fly frees the camera again.
func (a *App) Fly() {
	a.Scene.Remove(a.Character.ID)
	a.Character = Character{}
}

// walkKeys runs once a frame, after interpolation. O switches between flying and walking.
func walkKeys(app *App, _ float32) {
	c, in, camera := &app.Character, app.Input, &app.Camera
	if in.Pressed(input.KeyO) && c.ID == entity.None {
		app.Walk()
	} else if in.Pressed(input.KeyO) {
		app.Fly()
	}
	if !app.Scene.Entities.Alive(c.ID) {
		return
	}
	camera.Position = app.Scene.Entities.Local(c.ID).Position
	ahead := geom.Up().Cross(camera.Right())
	direction := ahead.Mul(axis(in, input.KeyW, input.KeyS)).Add(camera.Right().Mul(axis(in, input.KeyD, input.KeyA)))
	speed := float32(walkSpeed)
	if in.Modifiers()&input.Shift != 0 {
		speed = runSpeed
	}
	c.wish = physics.Widen(geom.Normalize(direction).Mul(speed))
	c.jump = c.jump || in.Pressed(input.KeySpace) // kept, since this frame may have no fixed step
}

// characterSystem runs in each fixed step, before the physics.
func characterSystem(app *App, seconds float32) {
	c, dt := &app.Character, float64(seconds)
	l := app.Physics.links.Get(c.ID)
	if l == nil || dt == 0 {
		return
	}
	velocity := l.body.Velocity()

	// The leg is a ball that is cast down from the eyes. Gap is from the soles to what it meets.
	const leg = eyeHeight - footRadius + stepHeight
	hit, found := app.Physics.Cast(l.now.Position, l.now.Position.Sub(mgl64.Vec3{0, leg, 0}), footRadius, l.body)
	gap := hit.Fraction*leg + footRadius - eyeHeight
	// A walker follows the ground down a step, but a jumper must come down to it.
	c.Grounded = found && (c.Grounded || gap <= 0 && velocity[1] <= 0)

	most := airGrip * dt
	if c.Grounded {
		most, velocity[1] = grip*dt, -gap*legStiffness+physics.Gravity*dt // the last is what the step will take away
	}
	if c.Grounded && c.jump {
		c.Grounded, velocity[1] = false, math.Sqrt(2*physics.Gravity*jumpHeight)
	}
	c.jump = false

	// A limit to the change is a limit to its strength: it can shift a crate, but not a boulder.
	change := c.wish.Sub(mgl64.Vec3{velocity[0], 0, velocity[2]})
	l.body.SetVelocity(velocity.Add(change.Mul(most / max(change.Len(), most))))
}
