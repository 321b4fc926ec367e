package bodies

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/physics"
)

// The character's size, in metres. The capsule hovers, so anything lower than stepHeight passes under it.
const (
	EyeHeight              = 1.65
	BodyRadius             = 0.3
	bodyHeight, stepHeight = 1.8, 0.4
	footRadius             = 0.25
)

// How the character moves.
const (
	jumpHeight                          = 1.25  // metres, which clears one block
	bodyMass                            = 70    // kilograms
	walkSpeed, runSpeed                 = 4, 8  // metres a second
	groundAcceleration, airAcceleration = 40, 8 // metres a second squared
	hoverGain                           = 15    // metres a second, for each metre between the feet and the ground
)

// Character is a dynamic capsule that cannot fall over, with the camera for its eyes.
// We only choose its velocity. Bullet slides it along walls and makes it push crates.
type Character struct {
	ID       entity.ID // ID is entity.None while the camera flies. The entity's origin is at the eyes.
	Grounded bool      // Grounded is true while the character stands on something.

	desiredVelocity mgl64.Vec3 // The keys ask for this horizontal velocity.
	jump            bool       // Space has been pressed since the last fixed step.
}

// Walk spawns the character at the camera's position. It begins play if the editor is stopped.
func (p *Physics) Walk() {
	s := p.scene
	if !s.Playing() {
		s.Document.Play()
	}
	capsule := Collider{ // The capsule has no friction, so that it does not cling to walls.
		Shape:  "capsule",
		Size:   mgl32.Vec3{2 * BodyRadius, bodyHeight - stepHeight, 2 * BodyRadius},
		Center: mgl32.Vec3{0, (bodyHeight+stepHeight)/2 - EyeHeight, 0},
	}
	p.Fly()
	p.Character.ID = s.Spawn(entity.None, geom.At(s.Camera.Position), engine.With(edit.Transient{}),
		engine.With(capsule), engine.With(RigidBody{Motion: physics.Dynamic, Mass: bodyMass, Upright: true}))
	s.Controller.NoFlying = true
}

// Fly removes the character, and lets the camera fly again.
func (p *Physics) Fly() {
	if p.Character.ID != entity.None {
		p.scene.Remove(p.Character.ID)
		p.Character, p.scene.Controller.NoFlying = Character{}, false
	}
}

// walkKey switches between flying and walking when O is pressed.
func (p *Physics) walkKey(float32) {
	switch {
	case !p.scene.Input.Pressed(input.KeyO), !p.scene.LessonKeys():
	case p.Character.ID == entity.None:
		p.Walk()
	default:
		p.Fly()
	}
}

// readInput runs once a frame, after interpolation. It puts the camera at the eyes, and reads the keys.
func (p *Physics) readInput(float32) {
	c, in, camera := &p.Character, p.scene.Input, &p.scene.Camera
	if !p.entities.Alive(c.ID) {
		return
	}
	camera.Position = p.entities.Local(c.ID).Position

	ahead := geom.Up().Cross(camera.Right())
	direction := ahead.Mul(in.Axis(input.KeyW, input.KeyS)).Add(camera.Right().Mul(in.Axis(input.KeyD, input.KeyA)))
	speed := float32(walkSpeed)
	if in.Modifiers()&input.Shift != 0 {
		speed = runSpeed
	}
	c.desiredVelocity = physics.Widen(geom.Normalize(direction).Mul(speed))
	c.jump = c.jump || in.Pressed(input.KeySpace) // Keep the press, since this frame may have no fixed step.
}

// moveCharacter sets the character's velocity. It runs in each fixed step, before the simulation.
func (p *Physics) moveCharacter(seconds float32) {
	c, dt := &p.Character, float64(seconds)
	l := p.links.Get(c.ID)
	if l == nil {
		return
	}
	velocity := l.body.Velocity()

	// Cast a ball down from the eyes. The gap is the height of the feet above the ground that the ball hits.
	const castLength = EyeHeight - footRadius + stepHeight
	hit, found := p.Cast(l.current.Position, l.current.Position.Sub(mgl64.Vec3{0, castLength, 0}), footRadius, l.body)
	gap := hit.Fraction*castLength + footRadius - EyeHeight
	// A grounded character follows the ground down a stair. One in the air lands only when it falls to the ground.
	c.Grounded = found && (c.Grounded || gap <= 0 && velocity[1] <= 0)

	maxChange := airAcceleration * dt
	if c.Grounded {
		maxChange = groundAcceleration * dt
		velocity[1] = -gap*hoverGain + physics.Gravity*dt // The last term cancels this step's gravity.
	}
	if c.Grounded && c.jump {
		c.Grounded, velocity[1] = false, math.Sqrt(2*physics.Gravity*jumpHeight)
	}
	c.jump = false

	// Limiting the acceleration limits the force, so the character can shift a crate but not a boulder.
	change := c.desiredVelocity.Sub(mgl64.Vec3{velocity[0], 0, velocity[2]})
	l.body.SetVelocity(velocity.Add(change.Mul(maxChange / max(change.Len(), maxChange))))
}
