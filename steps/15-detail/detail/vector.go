package detail

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// vector has 64-bit floats, because a quadric finds a small number as the difference of large ones. It is a
// struct for speed: Go can keep a struct in registers, but keeps an array, such as mgl64.Vec3, in memory.
type vector struct{ x, y, z float64 }

func toVector(v mgl32.Vec3) vector { return vector{float64(v[0]), float64(v[1]), float64(v[2])} }

func (a vector) add(b vector) vector    { return vector{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vector) sub(b vector) vector    { return vector{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vector) scale(s float64) vector { return vector{a.x * s, a.y * s, a.z * s} }
func (a vector) dot(b vector) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vector) squared() float64       { return a.dot(a) }
func (a vector) length() float64        { return math.Sqrt(a.dot(a)) }

func (a vector) cross(b vector) vector {
	return vector{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// squaredDistanceToSegment returns the squared distance from the origin to the segment from a to b.
func squaredDistanceToSegment(a, b vector) float64 {
	along := b.sub(a)
	switch t := -a.dot(along); {
	case t <= 0:
		return a.squared()
	case t >= along.squared():
		return b.squared()
	default:
		return a.add(along.scale(t / along.squared())).squared()
	}
}
