package physics

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/cairn/cairn/common/geom"
)

// The limits of what Bullet is given. Within them its arithmetic cannot overflow.
const (
	minSize, maxSize = 1e-3, 1e5 // metres
	minMass, maxMass = 1e-3, 1e9 // kilograms
	maxDistance      = 1e9       // metres from the origin
	maxSpeed         = 1e4       // metres or radians a second
	maxFriction      = 10
	minCast          = 1e-6 // metres
)

// Pose is where a body is, in doubles. It has no scale: that is part of a shape.
type Pose struct {
	Position mgl64.Vec3
	Rotation mgl64.Quat
}

// PoseOf returns the position and rotation of a transform.
func PoseOf(t geom.Transform) Pose {
	return Pose{Widen(t.Position), mgl64.Quat{W: float64(t.Rotation.W), V: Widen(t.Rotation.V)}}
}

// Transform rounds the pose to floats, and gives it a scale.
func (p Pose) Transform(scale mgl32.Vec3) geom.Transform {
	return geom.Transform{Position: Narrow(p.Position), Rotation: mgl32.Quat{W: float32(p.Rotation.W), V: Narrow(p.Rotation.V)}, Scale: scale}
}

// Towards returns the pose that is a fraction, from 0 to 1, of the way to another. It
// turns the short way round, and evenly enough for two poses that are a step apart.
func (p Pose) Towards(to Pose, fraction float64) Pose {
	if fraction >= 1 {
		return to
	}
	// Spelled out, since mathgl's methods copy their arrays, which here costs more than the arithmetic.
	a, b, from := &p.Rotation, &to.Rotation, 1-fraction
	if a.W*b.W+a.V[0]*b.V[0]+a.V[1]*b.V[1]+a.V[2]*b.V[2] < 0 { // q and -q are the same rotation
		from = -from
	}
	w, x, y, z := a.W*from+b.W*fraction, a.V[0]*from+b.V[0]*fraction, a.V[1]*from+b.V[1]*fraction, a.V[2]*from+b.V[2]*fraction
	unit := 1 / math.Sqrt(w*w+x*x+y*y+z*z)
	a.W, a.V[0], a.V[1], a.V[2] = w*unit, x*unit, y*unit, z*unit
	for axis := range p.Position {
		p.Position[axis] += (to.Position[axis] - p.Position[axis]) * fraction
	}
	return p
}

// Blend is [Pose.Towards] into a transform, whose scale it leaves alone. It is for
// thousands of bodies, so it copies nothing, and blends the rotations in floats.
func Blend(t *geom.Transform, from, to *Pose, fraction float32) {
	p, q, a, b, r := &from.Position, &to.Position, &from.Rotation, &to.Rotation, &t.Rotation
	w, x, y, z := float32(b.W), float32(b.V[0]), float32(b.V[1]), float32(b.V[2])
	if fraction >= 1 {
		t.Position[0], t.Position[1], t.Position[2] = float32(q[0]), float32(q[1]), float32(q[2])
		r.W, r.V[0], r.V[1], r.V[2] = w, x, y, z
		return
	}
	f, rest := float64(fraction), 1-fraction
	t.Position[0], t.Position[1], t.Position[2] = float32(p[0]+(q[0]-p[0])*f), float32(p[1]+(q[1]-p[1])*f), float32(p[2]+(q[2]-p[2])*f)
	if a.W*b.W+a.V[0]*b.V[0]+a.V[1]*b.V[1]+a.V[2]*b.V[2] < 0 { // q and -q are the same rotation.
		rest = -rest
	}
	w, x, y, z = float32(a.W)*rest+w*fraction, float32(a.V[0])*rest+x*fraction, float32(a.V[1])*rest+y*fraction, float32(a.V[2])*rest+z*fraction
	unit := 1 / float32(math.Sqrt(float64(w*w+x*x+y*y+z*z)))
	r.W, r.V[0], r.V[1], r.V[2] = w*unit, x*unit, y*unit, z*unit
}

// Widen returns a vector in doubles.
func Widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// Narrow rounds a vector to floats.
func Narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

// valid reports whether Bullet can be given the pose. It normalises the rotation itself.
func (p Pose) valid() bool {
	const slack = 1e3
	length := p.Rotation.Len()
	return within(p.Position, maxDistance) && length > 1/slack && length < slack
}

// within is false for a NaN too.
func within(v mgl64.Vec3, limit float64) bool {
	return math.Abs(v[0]) <= limit && math.Abs(v[1]) <= limit && math.Abs(v[2]) <= limit
}
