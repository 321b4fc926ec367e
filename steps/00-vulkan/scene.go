package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Vertex is one corner of one face of the cube.
type Vertex struct {
	position mgl32.Vec3
	normal   mgl32.Vec3 // This is the direction in which the face looks.
	uv       mgl32.Vec2 // This is a place in the texture, from 0, 0 at the top left to 1, 1 at the bottom right.
}

// buildCube returns a cube from -1 to 1. Seen from outside, each triangle's corners run counter-clockwise.
func buildCube() (vertices []Vertex, indices []uint16) {
	x, y, z := mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}
	for _, face := range []struct{ normal, up mgl32.Vec3 }{
		{x, y}, {x.Mul(-1), y}, {z, y}, {z.Mul(-1), y}, {y, z.Mul(-1)}, {y.Mul(-1), z},
	} {
		right, first := face.up.Cross(face.normal), uint16(len(vertices))
		for _, uv := range []mgl32.Vec2{{0, 0}, {0, 1}, {1, 1}, {1, 0}} {
			position := face.normal.Add(right.Mul(2*uv.X() - 1)).Add(face.up.Mul(1 - 2*uv.Y()))
			vertices = append(vertices, Vertex{position, face.normal, uv})
		}
		indices = append(indices, first, first+1, first+2, first, first+2, first+3)
	}
	return vertices, indices
}

// placeCubes returns the model matrix of each cube at a moment: a large one that spins, and a ring of small ones around it.
func placeCubes(seconds float32) []mgl32.Mat4 {
	const (
		smallCubes, smallScale = 10, 0.24
		ringRadius, ringTilt   = 2.5, 0.16 // These are in metres and radians.
		spinSpeed, ringSpeed   = 0.5, -0.3 // These are in radians a second.
		startAngle             = 0.6
	)
	models := []mgl32.Mat4{mgl32.HomogRotate3DY(startAngle + spinSpeed*seconds)}
	for i := range smallCubes {
		angle := 2*math.Pi*float32(i)/smallCubes + ringSpeed*seconds
		onRing := mgl32.HomogRotate3DZ(ringTilt).Mul4(mgl32.HomogRotate3DY(angle)).Mul4(mgl32.Translate3D(ringRadius, 0, 0))
		tumble := mgl32.HomogRotate3DX(float32(i) + seconds)
		models = append(models, onRing.Mul4(tumble).Mul4(mgl32.Scale3D(smallScale, smallScale, smallScale)))
	}
	return models
}

// viewProjection returns the matrix from the world to clip space, for a picture whose width over its height is aspect.
func viewProjection(aspect float32) mgl32.Mat4 {
	const (
		focal = 3 // The picture is 2 metres high at this distance.
		near  = 1 // Anything closer is cut off.
	)
	view := mgl32.LookAtV(mgl32.Vec3{0, 2.8, 6}, mgl32.Vec3{0, -0.35, 0}, mgl32.Vec3{0, 1, 0})
	projection := mgl32.Mat4FromRows(
		mgl32.Vec4{focal / aspect, 0, 0, 0},
		mgl32.Vec4{0, -focal, 0, 0}, // Y points up in the world, and down in Vulkan's clip space.
		mgl32.Vec4{0, 0, 0, near},
		mgl32.Vec4{0, 0, -1, 0},
	)
	return projection.Mul4(view)
}
