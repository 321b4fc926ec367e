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

// The character's size, in metres. The capsule hovers: what is lower than a step passes under it.
const (
	EyeHeight              = 1.65
	BodyRadius             = 0.3
	bodyHeight, stepHeight = 1.8, 0.4
	footRadius             = 0.25
)

const (
	jumpHeight          = 1.25  // metres, which is enough for a block
	bodyMass            = 70    // kilograms
	walkSpeed, runSpeed = 4, 8  // metres a second
	grip, airGrip       = 40, 8 // the greatest acceleration on the ground and in the air, in m/s²
	legStiffness        = 15    // metres a second, for each metre between the soles and the ground
)

// Character is a dynamic capsule that cannot fall over, with the camera for its eyes.
// Bullet slides it along walls and has it push crates. We only choose its velocity.
type Character struct {
	ID       entity.ID // entity.None while the camera flies; the entity's origin is at the eyes
	Grounded bool

	desired mgl64.Vec3 // the level velocity that the keys ask for
	jump    bool       // Space has been pressed since the last fixed step
}

// Walk puts the camera on foot, where it is. It begins play if the editor is stopped.
func (p *Physics) Walk() {
	s := p.scene
	if !s.Playing() {
		s.Document.Play()
	}
	capsule := Collider{ // with no friction, or it would cling to walls
		Shape:  "capsule",
		Size:   mgl32.Vec3{2 * BodyRadius, bodyHeight - stepHeight, 2 * BodyRadius},
		Center: mgl32.Vec3{0, (bodyHeight+stepHeight)/2 - EyeHeight, 0},
	}
	p.Fly()
	p.Character.ID = s.Spawn(entity.None, geom.At(s.Camera.Position), engine.With(edit.Transient{}),
		engine.With(capsule), engine.With(RigidBody{Motion: physics.Dynamic, Mass: bodyMass, Upright: true}))
	s.Controller.NoFlying = true
}

// Fly frees the camera again.
func (p *Physics) Fly() {
	if p.Character.ID != entity.None {
		p.scene.Remove(p.Character.ID)
		p.Character, p.scene.Controller.NoFlying = Character{}, false
	}
}

// walkKey switches between flying and walking when O is pressed.
func (p *Physics) walkKey(float32) {
	switch {
	case !p.scene.Input.Pressed(input.KeyO):
	case p.Character.ID == entity.None:
		p.Walk()
	default:
		p.Fly()
	}
}

// steer runs once a frame, after interpolation. It puts the camera at the eyes, and reads the keys.
func (p *Physics) steer(float32) {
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
	c.desired = physics.Widen(geom.Normalize(direction).Mul(speed))
	c.jump = c.jump || in.Pressed(input.KeySpace) // kept, since this frame may have no fixed step
}

// moveCharacter runs in each fixed step, before the physics.
func (p *Physics) moveCharacter(seconds float32) {
	c, dt := &p.Character, float64(seconds)
	l := p.links.Get(c.ID)
	if l == nil {
		return
	}
	velocity := l.body.Velocity()

	// The leg is a ball that is cast down from the eyes. The gap is the distance from the soles to the ground.
	const leg = EyeHeight - footRadius + stepHeight
	hit, found := p.Cast(l.now.Position, l.now.Position.Sub(mgl64.Vec3{0, leg, 0}), footRadius, l.body)
	gap := hit.Fraction*leg + footRadius - EyeHeight
	// A walker follows the ground down a step, but a jumper must come down to it.
	c.Grounded = found && (c.Grounded || gap <= 0 && velocity[1] <= 0)

	most := airGrip * dt
	if c.Grounded {
		most, velocity[1] = grip*dt, -gap*legStiffness+physics.Gravity*dt // The last term cancels this step's gravity.
	}
	if c.Grounded && c.jump {
		c.Grounded, velocity[1] = false, math.Sqrt(2*physics.Gravity*jumpHeight)
	}
	c.jump = false

	// Limiting the acceleration limits the force, so the character can shift a crate but not a boulder.
	change := c.desired.Sub(mgl64.Vec3{velocity[0], 0, velocity[2]})
	l.body.SetVelocity(velocity.Add(change.Mul(most / max(change.Len(), most))))
}
