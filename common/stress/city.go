package stress

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// The city's measures, in metres.
const (
	blockWidth   = 20
	streetWidth  = 10
	blockSpacing = blockWidth + streetWidth
	eyeHeight    = 1.7
	outskirts    = 600 // of bare ground, beyond the last block
	litDistance  = 120 // from the middle to the edge of the area for lights
)

// City returns count objects in a square grid of 20 m blocks and 10 m streets,
// and before them one more, the ground, which casts no shadow. The camera stands
// on the crossing in the middle and looks down a street. The sun is 45 degrees up.
//
// Each block is a building, 10 to 60 m tall and of 252 to 412 triangles, and these
// 99 props, which have 97 on average. The last block may lack some.
//
//	prop         in a block  triangles
//	cabinet      16          12
//	bollard      40          30
//	bin          7           56
//	bench        8           84
//	street lamp  4           104
//	crate        6           108
//	planter      6           150
//	cypress      4           244
//	street tree  8           498
func City(count int) Scene {
	blocks := (count + objectsPerBlock - 1) / objectsPerBlock
	rings := int(math.Ceil(math.Sqrt(float64(blocks)) / 2))
	edge := float32(rings * blockSpacing)
	lit := min(edge, litDistance)
	return Scene{
		Kinds: cityKinds(),
		Objects: func(yield func(Object) bool) {
			if yield(ground(edge + outskirts)) {
				city(count, yield)
			}
		},
		Eye: mgl32.Vec3{0, eyeHeight, 0}, Pitch: 8, Far: 1.5 * (edge + outskirts), // past the ground's corners
		Sky:  true,
		Sun:  sunAt(45, -20),
		Area: geom.Box{Min: mgl32.Vec3{-lit, 0.5, -lit}, Max: mgl32.Vec3{lit, 5, lit}},
	}
}

// ground is a slab whose top is at y = 0.
func ground(halfWidth float32) Object {
	at := geom.At(mgl32.Vec3{0, -0.5, 0})
	at.Scale = mgl32.Vec3{2 * halfWidth, 1, 2 * halfWidth}
	return Object{groundKind, at, white.Vec4(1), Act{}}
}

// city lays square rings of blocks round the middle, so a small city is the heart of a large one.
func city(count int, yield func(Object) bool) {
	var (
		d     dice
		block [objectsPerBlock]Object
	)
	for ring := 1; count > 0; ring++ {
		length := 2*ring - 1 // of a side, in blocks, with one of its two corners
		for i := 0; i < 4*length && count > 0; i++ {
			along, out := float32(i%length)-float32(length)/2, float32(length)/2
			fillBlock(&block, onSide(i/length, along*blockSpacing, out*blockSpacing), &d)
			for _, object := range block[:min(count, objectsPerBlock)] {
				if !yield(object) {
					return
				}
			}
			count -= objectsPerBlock
		}
	}
}

// onSide returns a point on one of the four sides of a square round the origin.
// Side 0 faces -Z, and each next one is a quarter turn on about Y.
func onSide(side int, along, out float32) mgl32.Vec3 {
	return [4]mgl32.Vec3{{along, 0, -out}, {-out, 0, -along}, {-along, 0, out}, {out, 0, along}}[side]
}
