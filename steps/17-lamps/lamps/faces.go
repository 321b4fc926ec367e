package lamps

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/render"
)

const (
	maxFaces  = 6
	nearPlane = 0.02 // metres
)

// face is one picture that a lamp takes of the casters round it.
type face struct {
	toClip    mgl32.Mat4
	halfWidth float32       // The view is twice this many metres wide. In perspective, that is measured one metre from the lamp.
	corners   [8]mgl32.Vec3 // These are the corners of its frustum.

	needed bool            // The camera may see something that this face lights.
	stale  image.Rectangle // These texels are out of date, counting from the corner of its tile.
}

// wholeFace covers a tile of any size.
var wholeFace = image.Rect(0, 0, 1<<15, 1<<15)

// aim gives a face its matrix. All of the face is stale if that has changed.
func (f *face) aim(toClip mgl32.Mat4, halfWidth float32) {
	if toClip != f.toClip {
		f.toClip, f.halfWidth, f.stale = toClip, halfWidth, wholeFace
	}
}

const (
	smallestTile = 64 // texels
	// A face sees a little more than its part of the scene, so that the filter never reads past its edge. Even the smallest has two texels to spare.
	overscan = smallestTile / (smallestTile - 4.0)
)

// aimFrom points a face from a lamp along a direction. The tangent is that of half its field of view.
func (f *face) aimFrom(lamp *render.Lamp, direction mgl32.Vec3, tangent float32) {
	tangent *= overscan
	far, rotation := max(lamp.Range, 2*nearPlane), geom.LookAt(mgl32.Vec3{}, direction, geom.Up())
	projection := geom.Perspective(2*float32(math.Atan(float64(tangent))), 1, nearPlane, far)
	f.aim(projection.Mul4(rotation).Mul4(mgl32.Translate3D(-lamp.Position[0], -lamp.Position[1], -lamp.Position[2])), tangent)
	for i := range f.corners {
		corner := mgl32.Vec3{float32(i&1*2-1) * tangent, float32(i&2-1) * tangent, -1}.Mul(float32(i/4) * far)
		f.corners[i] = lamp.Position.Add(rotation.Mat3().Transpose().Mul3x1(corner))
	}
}

const (
	// A directional light has three faces round the camera, each four times as wide as the one before. These must match lamp_shadow_hook.glsl.
	nestedFaces, nestedRatio = 3, 4
	tallestCaster            = 4000 // A directional light's faces reach this many metres towards it.
)

// aimAround makes a face a box that holds all points within some radius of the eye. The box moves only in
// steps of an eighth of its width. That is a whole number of texels, and the face is kept between the steps.
func (f *face) aimAround(eye, direction mgl32.Vec3, radius float32) {
	half, rotation := 1.25*radius, geom.LookAt(mgl32.Vec3{}, direction, geom.Up())
	center, step := rotation.Mat3().Mul3x1(eye), half/4
	for axis := range center {
		center[axis] = step * float32(math.Round(float64(center[axis]/step)))
	}
	projection := geom.Ortho(-half, half, -half, half, -half-tallestCaster, half)
	f.aim(projection.Mul4(mgl32.Translate3D(-center[0], -center[1], -center[2])).Mul4(rotation), half)
}

// cubeAxis returns the direction of a cube's face. The order is +X, -X, +Y, -Y, +Z, -Z.
func cubeAxis(face int) (axis mgl32.Vec3) {
	axis[face/2] = float32(1 - face%2*2)
	return axis
}

// outerCone returns the angle from a lamp's axis to the edge of its light, in radians.
func outerCone(lamp *render.Lamp) float64 { return math.Acos(float64(max(lamp.CosOuterCone, -1))) }

// A cone that is wider than this many degrees from its axis needs a cube.
const widestOneFace = 50

func faceCount(lamp *render.Lamp) int {
	switch {
	case lamp.Kind == render.Directional:
		return nestedFaces
	case lamp.CosOuterCone > geom.Cos(mgl32.DegToRad(widestOneFace)):
		return 1
	}
	return maxFaces
}

// aimFaces points each of a lamp's faces. Only a directional light uses the eye, and the distance at which shadows end.
func aimFaces(faces []face, lamp *render.Lamp, eye mgl32.Vec3, distance float32) {
	for i := len(faces) - 1; i >= 0; i-- {
		switch len(faces) {
		case nestedFaces:
			faces[i].aimAround(eye, lamp.Direction, distance)
			distance /= nestedRatio
		case 1:
			faces[i].aimFrom(lamp, lamp.Direction, max(float32(math.Tan(outerCone(lamp))), 0.01))
		default:
			faces[i].aimFrom(lamp, cubeAxis(i), 1)
		}
	}
}

// coneReaches reports whether a spot light's cone may light any part of a cube's face.
func coneReaches(lamp *render.Lamp, face int) bool {
	const toCorner = math.Pi / 3 // A face's corners are 55 degrees from its axis, and the normal bias adds a little.
	return float64(lamp.Direction.Dot(cubeAxis(face))) >= math.Cos(min(outerCone(lamp)+toCorner, math.Pi))
}

// touches reports whether the face's frustum may overlap the camera's. It cannot if all its corners are outside one of the camera's planes.
func (f *face) touches(camera *geom.Frustum) bool {
	for _, plane := range camera {
		inside := false
		for i := 0; i < len(f.corners) && !inside; i++ {
			inside = mgl32.Vec4(plane).Dot(f.corners[i].Vec4(1)) >= 0
		}
		if !inside {
			return false
		}
	}
	return true
}

// texelsOf returns the texels that a box may cover, in a tile of some size.
func (f *face) texelsOf(box *geom.Box, size int) image.Rectangle {
	center, half, m := box.Center(), box.Size().Mul(0.5), &f.toClip
	// Over the box, each clip coordinate stays within a range round its value at the centre.
	span := func(row int) (low, high float32) {
		middle := m[row]*center[0] + m[4+row]*center[1] + m[8+row]*center[2] + m[12+row]
		extent := geom.Abs(m[row])*half[0] + geom.Abs(m[4+row])*half[1] + geom.Abs(m[8+row])*half[2]
		return middle - extent, middle + extent
	}
	nearest, farthest := span(3)
	if farthest < nearPlane {
		return image.Rectangle{}
	}
	nearest = max(nearest, nearPlane)
	texel := func(coordinate float32) int { return int((mgl32.Clamp(coordinate, -2, 2) + 1) / 2 * float32(size)) }
	var from, to [2]int
	for axis := range from {
		low, high := span(axis)
		from[axis], to[axis] = texel(min(low/nearest, low/farthest))-1, texel(max(high/nearest, high/farthest))+2
	}
	return image.Rect(from[0], from[1], to[0], to[1]).Intersect(image.Rect(0, 0, size, size))
}
