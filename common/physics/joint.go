package physics

// #include "shim.h"
import "C"

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// JointType says which motion a joint allows.
type JointType string

// The types of joint.
const (
	Hinge  JointType = "hinge"  // turning about the axis
	Slider JointType = "slider" // sliding along the axis
	Ball   JointType = "ball"   // any turning about the anchor
	Fixed  JointType = "fixed"  // none
)

var jointTypes = map[JointType]C.int{Hinge: C.PhHinge, Slider: C.PhSlider, Ball: C.PhBall, Fixed: C.PhFixed}

// JointDesc describes a joint to [World.Join].
type JointDesc struct {
	Type        JointType
	Body, Other *Body // If Other is nil, the body is joined to the world.
	// Each frame is relative to its body. Its origin is the anchor and its X is the axis. At position zero the two frames coincide.
	Frame, OtherFrame Pose
	Collide           bool // The two bodies still collide with each other.
}

// Drive holds a joint's limits and motor, in radians or metres. A ball joint has only Max, the widest angle between its frames' axes.
type Drive struct {
	Limited  bool
	Min, Max float64
	Speed    float64
	Force    float64 // The motor uses at most this many newtons, or newton metres. With zero there is no motor.
}

// Joint ties a body to another, or to the world. It goes when either body is removed. One that is nil or has gone does nothing.
type Joint struct {
	c      *C.PhJoint
	kind   C.int
	bodies [2]*Body
	drive  Drive
}

// Join makes a joint at once, with no limits and no motor.
func (w *World) Join(desc JointDesc) (*Joint, error) {
	kind, known := jointTypes[desc.Type]
	switch {
	case !known:
		return nil, fmt.Errorf("its type is %q, and must be hinge, slider, ball or fixed", desc.Type)
	case !desc.Body.alive() || desc.Body.world != w || desc.Other != nil && (!desc.Other.alive() || desc.Other.world != w):
		return nil, errors.New("one of its bodies is not in the world")
	case desc.Body == desc.Other:
		return nil, errors.New("it joins a body to itself")
	case desc.Body.Mass() == 0 && desc.Other.Mass() == 0:
		return nil, errors.New("one of its bodies must be dynamic")
	case !desc.Frame.valid() || !desc.OtherFrame.valid():
		return nil, fmt.Errorf("it must have an axis, and an anchor within %g m", maxDistance)
	}
	j := &Joint{kind: kind, bodies: [2]*Body{desc.Body, desc.Other}}
	var other *C.PhBody
	if desc.Other != nil {
		other, desc.Other.joints = desc.Other.c, append(desc.Other.joints, j)
	}
	desc.Body.joints = append(desc.Body.joints, j)
	j.c = C.phJoin(w.c, kind, desc.Body.c, same[C.PhPose](desc.Frame), other, same[C.PhPose](desc.OtherFrame), flag(desc.Collide))
	C.phDrive(j.c, kind, C.PhDrive{})
	j.Wake()
	return j, nil
}

// Alive reports whether the joint still holds.
func (j *Joint) Alive() bool { return j != nil && j.c != nil && j.bodies[0].alive() }

// Remove frees the bodies at once.
func (j *Joint) Remove() {
	if !j.Alive() {
		return
	}
	j.Wake()
	C.phUnjoin(j.bodies[0].world.c, j.c)
	j.c = nil
	for _, body := range j.bodies {
		if body != nil {
			body.joints = slices.DeleteFunc(body.joints, func(other *Joint) bool { return other == j })
		}
	}
}

// Wake has both bodies begin the next step awake.
func (j *Joint) Wake() {
	if !j.Alive() {
		return
	}
	for _, body := range j.bodies {
		if body.Mass() > 0 {
			body.queue(C.PhCommand{verb: C.PhWake})
		}
	}
}

// SetDrive changes the limits and the motor. If a value is out of range, it changes nothing and says which.
func (j *Joint) SetDrive(d Drive) error {
	const maxForce = 1e15
	switch {
	case !j.Alive() || d == j.drive:
		return nil
	case !(math.Abs(d.Speed) <= maxSpeed && d.Force >= 0 && d.Force <= maxForce):
		return fmt.Errorf("its motor's force must be from 0 to %g, and its speed at most %g metres or radians a second", maxForce, maxSpeed)
	case !d.Limited || j.kind == C.PhFixed:
	case j.kind == C.PhBall && !(d.Max >= 0 && d.Max <= math.Pi):
		return errors.New("its max must be from 0 to 180 degrees")
	case j.kind != C.PhBall && !(-maxSize <= d.Min && d.Min <= d.Max && d.Max <= maxSize):
		return fmt.Errorf("its min must be at most its max, and both within %g of zero", maxSize)
	case j.kind == C.PhHinge && (d.Min < -math.Pi || d.Max > math.Pi):
		return errors.New("its limits must be from -180 to 180 degrees")
	}
	j.drive = d
	C.phDrive(j.c, j.kind, C.PhDrive{limited: flag(d.Limited), min: C.double(d.Min), max: C.double(d.Max), speed: C.double(d.Speed), force: C.double(d.Force)})
	j.Wake()
	return nil
}

// Position returns a hinge's angle, from -π to π and anticlockwise about its axis, or a slider's distance along its axis. For others it is zero.
func (j *Joint) Position() float64 {
	if !j.Alive() {
		return 0
	}
	return float64(C.phJointPosition(j.c, j.kind))
}
