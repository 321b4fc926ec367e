package physics

// #include "shim.h"
import "C"

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/cairn/cairn/common/entity"
)

// Motion says who moves a body.
type Motion string

// The kinds of motion.
const (
	Static    Motion = "static"    // nobody, or seldom
	Kinematic Motion = "kinematic" // the program, and it pushes what is in its way
	Dynamic   Motion = "dynamic"   // gravity and contacts
)

var motions = map[Motion]C.int{Static: C.PhStatic, Kinematic: C.PhKinematic, Dynamic: C.PhDynamic}

// BodyDesc describes a body to [World.Add].
type BodyDesc struct {
	Owner  entity.ID // what moves, contacts and hits call it; it may be None
	Shape  Shape
	Motion Motion
	Pose   Pose

	// A contact has the product of its two bodies' values.
	Friction float64 // from 0, for ice, to 10
	Bounce   float64 // the share of speed that a collision gives back, from 0 to 1

	// These matter only to a dynamic body.
	Mass           float64
	Velocity, Spin mgl64.Vec3 // at the start, in the world's axes
	Upright        bool       // nothing can turn it
}

func (d *BodyDesc) check() error {
	_, known := motions[d.Motion]
	switch {
	case !known:
		return fmt.Errorf("its motion is %q, and must be static, kinematic or dynamic", d.Motion)
	case !d.Pose.valid():
		return fmt.Errorf("it must have a rotation, and be within %g m of the origin", maxDistance)
	case !(d.Friction >= 0 && d.Friction <= maxFriction):
		return fmt.Errorf("its friction is %.6g, and must be from 0 to %d", d.Friction, maxFriction)
	case !(d.Bounce >= 0 && d.Bounce <= 1):
		return fmt.Errorf("its bounce is %.6g, and must be from 0 to 1", d.Bounce)
	case d.Motion != Dynamic:
	case !d.Shape.convex():
		return errors.New("a mesh has no inside, so it cannot be dynamic: use a hull")
	case !(d.Mass >= minMass && d.Mass <= maxMass):
		return fmt.Errorf("its mass is %.6g, and must be from %g to %g kg", d.Mass, minMass, maxMass)
	case !within(d.Velocity, maxSpeed) || !within(d.Spin, maxSpeed):
		return fmt.Errorf("its velocity and spin must be at most %g each way", maxSpeed)
	}
	return d.Shape.check()
}

// Body is one solid thing in a world. One that is nil or has been removed does nothing.
type Body struct {
	world *World
	c     *C.PhBody
	mass  float64 // zero unless it is dynamic
}

// Add puts a body in the world at once. The error says which value is out of range.
func (w *World) Add(desc BodyDesc) (*Body, error) {
	if w.c == nil {
		return nil, errors.New("the physics world is closed")
	}
	if err := desc.check(); err != nil {
		return nil, err
	}
	shape, body := desc.Shape, &Body{world: w}
	if shape.form == C.PhHull && len(shape.points) > maxHullPoints {
		shape.points = shape.outermost()
	}
	d := C.PhDesc{
		form: shape.form, center: same[C.PhVec](Widen(shape.center)), half: same[C.PhVec](Widen(shape.size).Mul(0.5)),
		motion: motions[desc.Motion], owner: C.uint64_t(desc.Owner), pose: same[C.PhPose](desc.Pose),
		velocity: same[C.PhVec](desc.Velocity), spin: same[C.PhVec](desc.Spin),
		mass: C.double(desc.Mass), friction: C.double(desc.Friction), bounce: C.double(desc.Bounce),
	}
	if desc.Upright {
		d.upright = 1
	}
	if desc.Motion == Dynamic {
		body.mass = desc.Mass
	}
	body.c = C.phAdd(w.c, d, (*C.float)(unsafe.Pointer(unsafe.SliceData(shape.points))), C.int(len(shape.points)),
		(*C.uint32_t)(unsafe.SliceData(shape.indices)), C.int(len(shape.indices)))
	return body, nil
}

func (b *Body) alive() bool { return b != nil && b.c != nil && b.world.c != nil }

// Remove takes the body out of its world at once, and wakes what rested on it.
func (b *Body) Remove() {
	if b.alive() {
		C.phRemove(b.world.c, b.c)
		b.c = nil
	}
}

// Velocity returns how fast the body was going at the end of the last step.
func (b *Body) Velocity() mgl64.Vec3 {
	if !b.alive() {
		return mgl64.Vec3{}
	}
	return same[mgl64.Vec3](C.phVelocity(b.c))
}

// Place has the next step put the body somewhere. A kinematic body gets the velocity
// of that move, and any other jumps. A pose that Add would refuse is ignored.
func (b *Body) Place(pose Pose) {
	if b.alive() && pose.valid() {
		b.queue(C.PhCommand{verb: C.PhPlace, pose: same[C.PhPose](pose)})
	}
}

// SetVelocity has a dynamic body begin the next step awake, at this velocity, unless Add would refuse that.
func (b *Body) SetVelocity(velocity mgl64.Vec3) {
	if b.alive() && b.mass > 0 && within(velocity, maxSpeed) {
		b.queue(C.PhCommand{verb: C.PhSetVelocity, vector: same[C.PhVec](velocity)})
	}
}

// Push has the next step strike a dynamic body at a point of the world, with an impulse
// in newton seconds. One that would give it a velocity that Add would refuse is ignored.
func (b *Body) Push(impulse, at mgl64.Vec3) {
	if b.alive() && b.mass > 0 && within(impulse, maxSpeed*b.mass) && within(at, maxDistance) {
		b.queue(C.PhCommand{verb: C.PhPush, vector: same[C.PhVec](impulse), pose: C.PhPose{position: same[C.PhVec](at)}})
	}
}

func (b *Body) queue(command C.PhCommand) {
	command.body = b.c
	b.world.commands, b.world.targets = append(b.world.commands, command), append(b.world.targets, b)
}
