package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Box is an axis-aligned bounding box.
type Box struct {
	Min, Max mgl32.Vec3
}

// EmptyBox returns the box that holds nothing, to be grown with [Box.Extend].
func EmptyBox() Box {
	const huge = math.MaxFloat32
	return Box{Min: mgl32.Vec3{huge, huge, huge}, Max: mgl32.Vec3{-huge, -huge, -huge}}
}

// Empty reports whether b holds no point.
func (b Box) Empty() bool { return b.Min[0] > b.Max[0] }

// Extend returns the smallest box that holds b and point.
func (b Box) Extend(point mgl32.Vec3) Box { return b.Union(Box{point, point}) }

// Union returns the smallest box that holds b and other.
func (b Box) Union(other Box) Box {
	for i := range 3 {
		b.Min[i], b.Max[i] = min(b.Min[i], other.Min[i]), max(b.Max[i], other.Max[i])
	}
	return b
}

// Center returns the middle of b.
func (b Box) Center() mgl32.Vec3 { return b.Min.Mul(0.5).Add(b.Max.Mul(0.5)) }

// Size returns the width, height and depth of b, which are zero if it is empty.
func (b Box) Size() mgl32.Vec3 {
	if b.Empty() {
		return mgl32.Vec3{}
	}
	return b.Max.Sub(b.Min)
}

// Transformed returns the smallest box that holds b after the affine transform m.
func (b Box) Transformed(m mgl32.Mat4) Box {
	if b.Empty() {
		return b
	}
	out := Box{m.Col(3).Vec3(), m.Col(3).Vec3()}
	for row := range 3 {
		for column := range 3 {
			low, high := m.At(row, column)*b.Min[column], m.At(row, column)*b.Max[column]
			out.Min[row] += min(low, high)
			out.Max[row] += max(low, high)
		}
	}
	return out
}
