package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Up is the world's vertical axis.
func Up() mgl32.Vec3 { return mgl32.Vec3{0, 1, 0} }

// Normalize returns v scaled to length 1, or the zero vector if v has no
// direction. mathgl's Normalize returns NaN for that.
func Normalize(v mgl32.Vec3) mgl32.Vec3 {
	l := length(v)
	if l == 0 {
		return mgl32.Vec3{}
	}
	return mgl32.Vec3{float32(float64(v[0]) / l), float32(float64(v[1]) / l), float32(float64(v[2]) / l)}
}

// length squares in float64, where no float32 overflows or underflows.
func length(v mgl32.Vec3) float64 {
	x, y, z := float64(v[0]), float64(v[1]), float64(v[2])
	return math.Sqrt(x*x + y*y + z*z)
}

// Sin returns the sine of an angle in radians.
func Sin(radians float32) float32 { return float32(math.Sin(float64(radians))) }

// Cos returns the cosine of an angle in radians.
func Cos(radians float32) float32 { return float32(math.Cos(float64(radians))) }

// Abs returns x without its sign. Unlike mathgl's it has no branch to mispredict.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
