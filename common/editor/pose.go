package editor

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// A gizmo never sees an entity's real matrix, which may be mirrored, sheared or
// flat. It moves a handle: a plain right-handed frame of unit size at the same
// place. What happened to the handle is then done to the local transforms, in gizmodrag.go.

// handleOf returns the handle of an entity, given its parent's matrix.
func handleOf(parent mgl32.Mat4, local geom.Transform) mgl32.Mat4 {
	handle := geom.At(pointIn(&parent, local.Position))
	frame := geom.Decompose(parent)
	handle.Rotation = frame.Rotation.Mul(mirrored(frame, local.Rotation)).Normalize()
	return handle.Matrix()
}

// mirrored returns a rotation as it looks from the other side of a frame's
// mirror, if it has one. Decompose puts any mirror in X.
func mirrored(frame geom.Transform, q mgl32.Quat) mgl32.Quat {
	if frame.Scale.X() < 0 {
		q.V[1], q.V[2] = -q.V[1], -q.V[2]
	}
	return q
}

// fromEuler turns by degrees about Z, then X, then Y: roll, pitch and yaw.
func fromEuler(degrees mgl32.Vec3) mgl32.Quat {
	about := func(axis int) mgl32.Quat {
		var direction mgl32.Vec3
		direction[axis] = 1
		return mgl32.QuatRotate(mgl32.DegToRad(float32(math.Mod(float64(degrees[axis]), 720))), direction)
	}
	return about(1).Mul(about(0)).Mul(about(2)).Normalize()
}

// toEuler undoes fromEuler. Of all the angles that give q, it returns those nearest to near.
func toEuler(q mgl32.Quat, near mgl32.Vec3) mgl32.Vec3 {
	m := q.Mat4()
	angle := func(sin, cos float32) float32 {
		return float32(math.Atan2(float64(sin), float64(cos)) * 180 / math.Pi)
	}
	level := mgl32.Vec2{m.At(1, 0), m.At(1, 1)}.Len()
	one := mgl32.Vec3{angle(-m.At(1, 2), level), angle(m.At(0, 2), m.At(2, 2)), angle(m.At(1, 0), m.At(1, 1))}
	if level < 1e-4 { // straight up or down, yaw and roll share an axis: roll stays as it was
		one[1], one[2] = angle(-m.At(2, 0), m.At(0, 0))-m.At(1, 2)*near.Z(), near.Z()
	}
	other := mgl32.Vec3{180 - one.X(), one.Y() + 180, one.Z() + 180}
	for axis := range 3 {
		for _, angles := range [...]*mgl32.Vec3{&one, &other} {
			turned := float64(near[axis]) + math.Remainder(float64(angles[axis]-near[axis]), 360)
			angles[axis] = float32(math.Round(turned*1000)/1000) + 0 // without noise, and never -0
		}
	}
	if other.Sub(near).LenSqr() < one.Sub(near).LenSqr() {
		return other
	}
	return one
}
