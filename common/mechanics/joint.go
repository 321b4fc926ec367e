package mechanics

import (
	"cmp"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/physics"
)

// Joint is the component that ties an entity's body to another, or to the world. One of the two must be dynamic.
// Its position is zero as the bodies stand when it is made. The limits and the motor may be changed at any time.
type Joint struct {
	Type    physics.JointType `choices:"hinge,slider,ball,fixed"`
	Other   entity.ID         // With entity.None the body is joined to the world.
	Anchor  mgl32.Vec3        // The anchor is in the entity's own space, before its scale.
	Axis    mgl32.Vec3        // The axis is in the entity's own space. Zero means Y.
	Collide bool              // The two bodies still collide with each other.

	// A hinge's limits are in degrees, anticlockwise about the axis, and a slider's in metres. A ball joint's axis tilts by at most Max degrees.
	Limited  bool
	Min, Max float32

	// A hinge's or a slider's motor tries to keep this speed, in degrees or metres a second.
	Speed float32
	Force float32 `range:"0,inf"` // The motor uses at most this many newton metres, or newtons. With zero there is no motor.
}

// Joint returns an entity's joint, whose fields may be written to. Do not keep the pointer. For an entity without one, writes are lost.
func (w *World) Joint(id entity.ID) *Joint {
	if joint := w.joints.Get(id); joint != nil {
		return joint
	}
	return &Joint{}
}

// JointPosition returns a hinge's angle, from -180 to 180 degrees, or how many metres a slider has moved.
func (w *World) JointPosition(id entity.ID) float32 {
	t := w.ties.Get(id)
	if t == nil {
		return 0
	}
	return float32(t.joint.Position() / unitOf(t.made.kind))
}

// tie is the component that holds an entity's joint in Bullet.
type tie struct {
	joint  *physics.Joint
	made   layout
	framed bool // The frames have been measured. They outlast the bodies, so a rebuilt body keeps its zero.
	desc   physics.JointDesc
	waited int // This many steps have passed without the bodies.
	said   warned
}

// layout holds the fields of a Joint from which its frames are measured.
type layout struct {
	kind         physics.JointType
	other        entity.ID
	anchor, axis mgl32.Vec3
}

func unitOf(kind physics.JointType) float64 {
	if kind == physics.Slider {
		return 1
	}
	return math.Pi / 180
}

func (w *World) applyJoints() {
	for id := range w.ties.All() {
		if w.joints.Get(id) == nil {
			w.ties.Remove(id)
		}
	}
	for id, joint := range w.joints.All() {
		if w.ties.Get(id) == nil {
			w.ties.Set(id, tie{})
		}
		t := w.ties.Get(id)
		w.report(&t.said, "joint", id, w.applyJoint(id, joint, t))
	}
}

var errNoBody = errors.New("its entity, and the other one if there is one, must have a collider")

func (w *World) applyJoint(id entity.ID, j *Joint, t *tie) error {
	if wanted := (layout{j.Type, j.Other, j.Anchor, j.Axis}); wanted != t.made || j.Collide != t.desc.Collide {
		t.joint.Remove()
		t.framed, t.made, t.desc.Collide = t.framed && wanted == t.made, wanted, j.Collide
	}
	if !t.joint.Alive() {
		t.desc.Type, t.desc.Body, t.desc.Other = cmp.Or(j.Type, physics.Hinge), w.body(id), w.body(j.Other)
		if j.Other != entity.None && !w.entities.Alive(j.Other) {
			return nil // Removing the other entity is a fair way to break a joint.
		}
		if t.desc.Body == nil || j.Other != entity.None && t.desc.Other == nil {
			const patience = 60 // A body may be some steps late, because its mesh is loading.
			if t.waited++; t.waited > patience && (t.said || w.scene.Assets.Library.Progress().Total == 0) {
				return errNoBody
			}
			return nil
		}
		if !t.framed {
			frame := w.frameOf(id, j)
			t.desc.Frame, t.desc.OtherFrame = relative(frame, w.poseOf(id)), relative(frame, w.poseOf(j.Other))
		}
		var err error
		if t.joint, err = w.simulation().Join(t.desc); err != nil {
			return err
		}
		t.framed, t.waited = true, 0
	}
	if j.Force > 0 && j.Speed != 0 {
		t.joint.Wake() // Bullet would let a slow motor fall asleep.
	}
	unit := unitOf(j.Type)
	return t.joint.SetDrive(physics.Drive{Limited: j.Limited, Min: float64(j.Min) * unit, Max: float64(j.Max) * unit, Speed: float64(j.Speed) * unit, Force: float64(j.Force)})
}

// poseOf returns the pose that an entity's body has at the start of this step.
func (w *World) poseOf(id entity.ID) physics.Pose {
	pose := physics.PoseOf(w.inWorld(id))
	if w.walkers.Get(id) != nil { // A capsule does not turn with its entity.
		pose.Rotation = mgl64.QuatIdent()
	}
	pose.Rotation = pose.Rotation.Normalize()
	return pose
}

// frameOf returns the pose in the world whose origin is a joint's anchor, whose X is its axis, and whose Y points at the entity if it can.
func (w *World) frameOf(id entity.ID, j *Joint) physics.Pose {
	m := w.matrix(id)
	x := physics.Widen(m.Mat3().Mul3x1(cmp.Or(j.Axis, geom.Up()))).Normalize()
	var z mgl64.Vec3
	for _, y := range [...]mgl32.Vec3{m.Mat3().Mul3x1(j.Anchor).Mul(-1), {0, 1, 0}, {1, 0, 0}} {
		if z = x.Cross(physics.Widen(y)); z.Len() > 1e-3 {
			break
		}
	}
	z = z.Normalize()
	return physics.Pose{Position: physics.Widen(mgl32.TransformCoordinate(j.Anchor, m)), Rotation: mgl64.Mat4ToQuat(mgl64.Mat3FromCols(x, z.Cross(x), z).Mat4())}
}

func relative(pose, to physics.Pose) physics.Pose {
	back := to.Rotation.Conjugate()
	return physics.Pose{Position: back.Rotate(pose.Position.Sub(to.Position)), Rotation: back.Mul(pose.Rotation)}
}
