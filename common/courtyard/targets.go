package courtyard

import "github.com/go-gl/mathgl/mgl32"

// Targets returns places on level ground for a game's cairns: four in the court, and then
// out through the gateway and along the path.
func Targets() []mgl32.Vec3 {
	const track = -0.04 // the path lies a little lower than the paving
	places := []mgl32.Vec3{{0.75, 0, 3.72}, {3.2, 0, -4.9}, {-5, 0, -2.9}, {-0.6, 0, -7.4}}
	for i, z := range []float32{-15, -22, -30, -40} {
		places = append(places, mgl32.Vec3{PathAt(z) + 1.1*float32(1-i%2*2), track, z})
	}
	return places
}
