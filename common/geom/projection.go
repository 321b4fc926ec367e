package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Perspective returns the projection of a camera that looks down -Z, with a
// vertical field of view in radians. Far may be infinite.
//
// Depth is reversed because floats are densest near 0 and a perspective divide
// spends most of its range near the camera: the two errors cancel.
func Perspective(fovY, aspect, near, far float32) mgl32.Mat4 {
	focal := 1 / nonZero(float32(math.Tan(float64(fovY)/2)))
	slope := near / nonZero(far-near) // 0 if far is infinite
	return flipY(mgl32.Mat4FromRows(
		mgl32.Vec4{focal / nonZero(aspect), 0, 0, 0},
		mgl32.Vec4{0, focal, 0, 0},
		mgl32.Vec4{0, 0, slope, near * (1 + slope)},
		mgl32.Vec4{0, 0, -1, 0},
	))
}

// Ortho returns a parallel projection that looks down -Z. Near and far are
// distances along the view, and may be negative.
func Ortho(left, right, bottom, top, near, far float32) mgl32.Mat4 {
	width, height, depth := nonZero(right-left), nonZero(top-bottom), nonZero(far-near)
	return flipY(mgl32.Mat4FromRows(
		mgl32.Vec4{2 / width, 0, 0, -(right + left) / width},
		mgl32.Vec4{0, 2 / height, 0, -(top + bottom) / height},
		mgl32.Vec4{0, 0, 1 / depth, far / depth},
		mgl32.Vec4{0, 0, 0, 1},
	))
}

// nonZero keeps a projection finite when its volume has no extent, as for a
// minimised window or the bounds of a flat floor.
func nonZero(extent float32) float32 {
	if extent == 0 {
		return 1
	}
	return extent
}

// flipY is the one place where the world's Y-up becomes Vulkan's Y-down.
func flipY(projection mgl32.Mat4) mgl32.Mat4 {
	projection.SetRow(1, projection.Row(1).Mul(-1))
	return projection
}

// Project returns where a world point lands: x and y from 0 to 1 across the
// picture, starting at its top left corner, and the depth in z. It reports
// false for a point that is not in front of the camera.
func Project(viewProjection mgl32.Mat4, point mgl32.Vec3) (mgl32.Vec3, bool) {
	clip := viewProjection.Mul4x1(point.Vec4(1))
	if clip.W() <= 0 {
		return mgl32.Vec3{}, false
	}
	ndc := clip.Vec3().Mul(1 / clip.W())
	return mgl32.Vec3{ndc.X()/2 + 0.5, ndc.Y()/2 + 0.5, ndc.Z()}, true
}

// Unproject undoes [Project], given the inverse of its matrix.
func Unproject(inverseViewProjection mgl32.Mat4, picture mgl32.Vec3) mgl32.Vec3 {
	point := inverseViewProjection.Mul4x1(mgl32.Vec4{picture.X()*2 - 1, picture.Y()*2 - 1, picture.Z(), 1})
	if point.W() == 0 {
		return point.Vec3()
	}
	return point.Vec3().Mul(1 / point.W())
}
