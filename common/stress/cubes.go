package stress

import "github.com/go-gl/mathgl/mgl32"

var cubeMesh = Part{"cube.obj", "cube/plain"}

// finishes are the cubes' materials, from the glossiest to the dullest.
var finishes = [...]string{"cobalt", "jade", "ivory", "terracotta"}

// cubesFar is the far plane, in metres, of the scenes that are made of cubes.
const cubesFar = 200

func cubeKinds() []Kind {
	kinds := make([]Kind, len(finishes))
	for i, finish := range finishes {
		kinds[i] = Kind{Mesh: cubeMesh, Material: Part{"finishes.obj", finish}, CastsShadow: true}
	}
	return kinds
}

// finishAt returns the kind for a level from 0 to 1. The dice blur the borders.
func finishAt(level float32, d *dice) int {
	const blur = 0.16
	return int(mgl32.Clamp((level+blur*d.bell())*float32(len(finishes)), 0, float32(len(finishes)-1)))
}
