package mechanics

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/physics"
)

// Character is the component that lets an entity walk, as [World.Steer] directs. The entity's origin is at its feet, and it faces along
// its -Z. It needs no collider, and neither its scale nor its meshes change its size. Start from [NewCharacter].
type Character struct {
	Height     float32 `range:"0.01,100"` // metres
	Radius     float32 `range:"0.005,50"`
	StepHeight float32 `range:"0,100"`     // It walks up a ledge of this many metres.
	MaxSlope   float32 `range:"0,85"`      // It slides down a slope of more degrees than this.
	Mass       float32 `range:"0.001,1e9"` // kilograms
	WalkSpeed  float32 `range:"0,1000"`    // metres a second
	RunSpeed   float32 `range:"0,1000"`
	JumpHeight float32 `range:"0,1000"`
	TurnSpeed  float32 `range:"0,10000"` // It turns to face where it is steered, at this many degrees a second. With zero, the game turns it.
}

// NewCharacter returns a character of a person's size and speed.
func NewCharacter() Character {
	return Character{Height: 1.8, Radius: 0.3, StepHeight: 0.4, MaxSlope: 50, Mass: 70, WalkSpeed: 4, RunSpeed: 8, JumpHeight: 1.25, TurnSpeed: 720}
}

func (c *Character) check() error {
	within := func(value, limit float32) bool { return value >= 0 && value <= limit }
	switch {
	case !(c.Radius > 0 && c.StepHeight >= 0 && c.Height >= 2*c.Radius+c.StepHeight-1e-6):
		return fmt.Errorf("its height is %g, and must be at least its step height, %g, plus twice its radius, %g, which must be above 0", c.Height, c.StepHeight, c.Radius)
	case !within(c.MaxSlope, 85):
		return fmt.Errorf("its steepest slope is %g, and must be from 0 to 85 degrees", c.MaxSlope)
	case !within(c.WalkSpeed, 1000) || !within(c.RunSpeed, 1000) || !within(c.JumpHeight, 1000) || !within(c.TurnSpeed, 10000):
		return errors.New("its speeds and its jump height must be from 0 to 1000, and its turn speed from 0 to 10000")
	}
	return nil
}

// Steer has a character walk or run in a direction in the world, until the next call. A direction shorter than 1 is slower,
// and its Y is ignored. Pass true for jump in the one step in which the button is pressed. The jump still happens
// if the character left the ground up to 0.1 s before, or lands up to 0.15 s later.
func (w *World) Steer(id entity.ID, direction mgl32.Vec3, run, jump bool) {
	c := w.walker(id)
	if c == nil {
		return
	}
	if !finite(direction) {
		direction = mgl32.Vec3{}
	}
	c.direction, c.run = level(physics.Widen(direction)), run
	c.direction = c.direction.Mul(1 / max(c.direction.Len(), 1))
	if jump {
		c.jumpWanted = jumpBuffer
	}
}

// Ground returns what a character stands on, and false if it is in the air. The landscape is entity.None.
func (w *World) Ground(id entity.ID) (ground entity.ID, grounded bool) {
	if c := w.walkers.Get(id); c != nil && c.grounded {
		return c.ground, true
	}
	return entity.None, false
}

// Grounded reports whether a character stands on something.
func (w *World) Grounded(id entity.ID) bool {
	_, grounded := w.Ground(id)
	return grounded
}

// Jumped reports whether a character began a jump in the last step.
func (w *World) Jumped(id entity.ID) bool {
	c := w.walkers.Get(id)
	return c != nil && c.jumped
}

// Pace returns how fast a character moves over what it stands on, in metres a second. It is for choosing an animation.
func (w *World) Pace(id entity.ID) float32 {
	if c := w.walkers.Get(id); c != nil {
		return float32(level(c.body.Velocity().Sub(c.carried)).Len())
	}
	return 0
}

// walker is the component that holds a character's capsule and state.
type walker struct {
	Character               // The capsule was made from this.
	body      *physics.Body // It is nil if the character has a fault.
	filter    physics.Filter
	claim     physics.Claim
	said      warned

	feet   mgl64.Vec3
	local  mgl32.Vec3 // The entity was given this position. If it has another, other code has moved it.
	placed bool       // It is false until the capsule has been put at the entity.

	direction  mgl64.Vec3
	run        bool
	jumpWanted int // A jump is wanted for this many more steps.
	launch     mgl64.Vec3
	launched   bool

	footing
}

// walker returns the state of a character, which it makes if need be, or nil for another entity.
func (w *World) walker(id entity.ID) *walker {
	if w.walkers.Get(id) == nil && w.characters.Get(id) != nil {
		w.walkers.Set(id, walker{})
	}
	return w.walkers.Get(id)
}

// buildCharacters brings each capsule up to date with its entity and its component.
func (w *World) buildCharacters() {
	for id := range w.walkers.All() {
		if w.characters.Get(id) == nil {
			w.walkers.Remove(id)
		}
	}
	for id, wanted := range w.characters.All() {
		c := w.walker(id)
		err := w.build(id, c, wanted)
		if w.report(&c.said, "character", id, err); err != nil {
			c.body.Remove()
			c.body, c.footing = nil, footing{}
		}
	}
}

var errDynamic = errors.New("a character moves itself, so it must not have a dynamic rigid body")

func (w *World) build(id entity.ID, c *walker, wanted *Character) (err error) {
	if err := wanted.check(); err != nil {
		return err
	}
	if w.bodies.Body(id).Mass() > 0 {
		return errDynamic
	}
	moved := !c.placed || w.entities.Local(id).Position != c.local
	if moved {
		if !w.scene.HasEditor() {
			edit.Rest(w.entities, id) // Without Play there is no copy of the scene, so keep the starting pose for saving.
		}
		c.feet, c.placed, c.local, c.footing = physics.Widen(w.Position(id)), true, w.entities.Local(id).Position, footing{}
		w.tracks.Remove(id)
	}
	resized := wanted.Height != c.Height || wanted.Radius != c.Radius || wanted.StepHeight != c.StepHeight || wanted.Mass != c.Mass
	c.Character = *wanted
	if c.body == nil || moved || resized {
		var velocity mgl64.Vec3
		if !moved {
			velocity = c.body.Velocity()
		}
		c.body.Remove()
		// The capsule hovers, so that a stair passes under it. It has no friction, so that it does not cling to walls.
		c.body, err = w.simulation().Add(physics.BodyDesc{
			Owner: id, Shape: physics.Capsule(mgl32.Vec3{0, (c.Height + c.StepHeight) / 2, 0}, c.Radius, c.Height-c.StepHeight),
			Motion: physics.Dynamic, Pose: physics.Pose{Position: c.feet, Rotation: mgl64.QuatIdent()}, Velocity: velocity,
			Mass: float64(c.Mass), Upright: true, Unlisted: true, Legs: float64(c.StepHeight),
		})
	}
	reach := c.Height + 1 + float32(c.body.Velocity().Len())/30 // This covers two steps' travel.
	if w.camera.Target == id {
		reach += max(w.camera.Distance, 0) // The camera must find the landscape too.
	}
	simulation, ground := w.bodies.Simulation()
	ground.Keep(simulation, &c.claim, physics.Narrow(c.feet), reach)
	return err
}

// placeCharacters puts each entity where the step has left its capsule.
func (w *World) placeCharacters() {
	for id, c := range w.walkers.All() {
		if c.body != nil {
			c.feet = w.keepOutOfWalls(c)
			w.Move(id, physics.Narrow(c.feet))
			c.local = w.entities.Local(id).Position
		}
	}
}
