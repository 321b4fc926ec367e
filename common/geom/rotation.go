package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// LookRotation returns the rotation that turns -Z towards forward and keeps +Y
// as close to up as it can. If the two are parallel it picks another up, and if
// forward is zero it returns the identity.
func LookRotation(forward, up mgl32.Vec3) mgl32.Quat {
	back := Normalize(forward).Mul(-1)
	if back == (mgl32.Vec3{}) {
		return mgl32.QuatIdent()
	}
	const parallel = 1e-4 // sine of the angle below which the cross product is mostly rounding
	right := Normalize(up).Cross(back)
	if right.Len() < parallel {
		right = perpendicular(back)
	}
	right = Normalize(right.Sub(back.Mul(right.Dot(back))))
	return basisRotation(right, back.Cross(right), back)
}

// LookAt returns the view matrix of an eye that faces target. Unlike mathgl's,
// it copes with looking straight up or down.
func LookAt(eye, target, up mgl32.Vec3) mgl32.Mat4 {
	rotation := LookRotation(target.Sub(eye), up).Conjugate().Mat4()
	return rotation.Mul4(mgl32.Translate3D(-eye.X(), -eye.Y(), -eye.Z()))
}

// Slerp turns from a to b at a steady rate, the short way round. mathgl's takes
// the long way whenever the two quaternions have opposite signs.
func Slerp(a, b mgl32.Quat, t float32) mgl32.Quat {
	cosine := a.Dot(b)
	if cosine < 0 {
		b, cosine = b.Scale(-1), -cosine
	}
	weightA, weightB := 1-t, t
	const nearlyEqual = 0.9995 // above this the sine is too small to divide by, and a line is as good as an arc
	if cosine < nearlyEqual {
		angle := float32(math.Acos(float64(cosine)))
		weightA, weightB = Sin(weightA*angle)/Sin(angle), Sin(weightB*angle)/Sin(angle)
	}
	return a.Scale(weightA).Add(b.Scale(weightB)).Normalize()
}

// perpendicular returns a unit vector at right angles to the unit vector v.
func perpendicular(v mgl32.Vec3) mgl32.Vec3 {
	axis := mgl32.Vec3{1, 0, 0}
	if mgl32.Abs(v.X()) > 0.5 {
		axis = mgl32.Vec3{0, 0, 1}
	}
	return Normalize(axis.Sub(v.Mul(axis.Dot(v))))
}

// basisRotation returns the rotation onto three orthonormal, right-handed axes.
func basisRotation(x, y, z mgl32.Vec3) mgl32.Quat {
	return mgl32.Mat4ToQuat(mgl32.Mat3FromCols(x, y, z).Mat4()).Normalize()
}
