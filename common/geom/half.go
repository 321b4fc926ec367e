package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Half4 is four 16-bit floats, which GLSL reads as a uvec2 and unpacks with
// unpackHalf2x16. Each has about three decimal digits.
type Half4 [4]uint16

// Halve rounds a vector to the nearest halves. What is beyond their range of 65,504 is clamped.
func Halve(v mgl32.Vec4) (h Half4) {
	const (
		largest, smallestNormal = 65504, 1.0 / (1 << 14)
		droppedBits             = 23 - 10
		biasChange              = (127 - 15) << 23
	)
	for i, f := range v {
		size := min(mgl32.Abs(f), largest)
		if size >= smallestNormal {
			h[i] = uint16((math.Float32bits(size) - biasChange + 1<<(droppedBits-1)) >> droppedBits)
		} else if size > 0 { // and so not NaN
			h[i] = uint16(size*(1<<24) + 0.5)
		}
		if f < 0 {
			h[i] |= 1 << 15
		}
	}
	return h
}
