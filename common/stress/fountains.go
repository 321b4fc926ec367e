package stress

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

const (
	fountainParticles = 10_000 // alive at once in fountain.effect
	fountainGap       = 4      // metres
)

// Fountains returns a square of as many spouts as it takes to keep count particles in the air.
// Each has 10,000, and all are in view.
func Fountains(count int) Scene {
	spouts := (count + fountainParticles - 1) / fountainParticles
	side := int(math.Ceil(math.Sqrt(float64(spouts))))
	half := fountainGap * float32(side-1) / 2
	return Scene{
		Kinds:  []Kind{{cubeMesh, Part{"cube.obj", "plain"}, false}},
		Effect: "fountain.effect",
		Objects: func(yield func(Object) bool) {
			for i := range spouts {
				at := mgl32.Vec3{fountainGap*float32(i%side) - half, 0, half - fountainGap*float32(i/side)}
				if !yield(Object{Transform: geom.At(at), Tint: mgl32.Vec4{0.2, 0.2, 0.25, 1}}) {
					return
				}
			}
		},
		Eye: mgl32.Vec3{0, 0.8*half + 5, 2.1*half + 7}, Pitch: -22, Far: cubesFar,
		Sun:  sunAt(30, -60),
		Area: geom.Box{Min: mgl32.Vec3{-half, 0.5, -half}, Max: mgl32.Vec3{half, 2.5, half}},
	}
}
