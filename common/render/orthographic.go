package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

const (
	// orthoHeadroom is how many metres an orthographic camera sees in front of its focus, at least.
	orthoHeadroom = 50
	// orthoDepth is how many metres it sees behind its focus, at most. Its depth is linear, so a longer range loses precision everywhere.
	orthoDepth = 2000
)

// Orthographic reports whether the camera's rays are parallel.
func (c *Camera) Orthographic() bool { return c.OrthoDistance > 0 }

// HalfHeight returns half the height, in metres, of what the camera sees at some metres ahead.
func (c *Camera) HalfHeight(depth float32) float32 {
	if c.Orthographic() {
		depth = c.OrthoDistance
	}
	return depth * float32(math.Tan(float64(mgl32.DegToRad(c.FieldOfView))/2))
}

// ForDrawing returns the camera to put in a [DrawList]. A perspective camera is returned as it is.
// An orthographic one steps back and narrows its angle, which keeps the picture's scale, so that zooming in does
// not cut off the tops of things. Whatever judges sizes by the angle and the distance is then right near the focus.
func (c Camera) ForDrawing() Camera {
	if !c.Orthographic() {
		return c
	}
	if c.OrthoDistance < orthoHeadroom {
		c.Position = c.Position.Sub(c.Forward().Mul(orthoHeadroom - c.OrthoDistance))
		c.FieldOfView = 2 * mgl32.RadToDeg(float32(math.Atan(float64(c.HalfHeight(0)/orthoHeadroom))))
		c.OrthoDistance = orthoHeadroom
	}
	c.Far = c.OrthoDistance + min(c.Far, orthoDepth)
	return c
}

func (c *Camera) orthoProjection(aspect float32) mgl32.Mat4 {
	half := c.HalfHeight(0)
	return geom.Ortho(-half*aspect, half*aspect, -half, half, c.Near, c.Far)
}

// lens returns how large things appear in a picture that is some pixels high.
func (c *Camera) lens(pixels uint32) Lens {
	if c.Orthographic() {
		return Lens{PixelsPerMetre: float32(pixels) / 2 / c.HalfHeight(0)}
	}
	return PerspectiveLens(c.Position, c.FieldOfView, pixels)
}

// sortOrigin returns the point from which blended objects are sorted by distance. Parallel rays seem to come from far behind.
func (c *Camera) sortOrigin() mgl32.Vec3 {
	const farBehind = 10_000 // metres
	if c.Orthographic() {
		return c.Position.Sub(c.Forward().Mul(farBehind))
	}
	return c.Position
}

// forCamera adapts the cascades to an orthographic camera. Near things are no larger
// than far ones there, so the splits are even, and the distance counts from the focus.
func (s ShadowSettings) forCamera(c *Camera) ShadowSettings {
	if c.Orthographic() {
		s.SplitWeight, s.Distance = 0, s.Distance+c.OrthoDistance
	}
	return s
}

// orthoSlice is [sliceSphere] and [sliceCorners] for an orthographic camera, whose slices are boxes.
func orthoSlice(c *Camera, aspect, start, end float32) (center mgl32.Vec3, radius float32, corners [8]mgl32.Vec3) {
	half := mgl32.Vec3{c.HalfHeight(0) * aspect, c.HalfHeight(0), (end - start) / 2}
	forward, right := c.Forward(), c.Right()
	center = c.Position.Add(forward.Mul((start + end) / 2))
	toCorner := mgl32.Mat3FromCols(right.Mul(half.X()), right.Cross(forward).Mul(half.Y()), forward.Mul(half.Z()))
	for i := range corners {
		corners[i] = center.Add(toCorner.Mul3x1(mgl32.Vec3{float32(i&1*2 - 1), float32(i&2 - 1), float32(i/4*2 - 1)}))
	}
	return center, half.Len(), corners
}
