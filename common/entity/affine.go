package entity

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// affine is a matrix without its bottom row, which for a transform is always
// 0 0 0 1. That saves a quarter of the memory and nearly half of a product.
// Its elements are named, not indexed, so that Go keeps them in registers.
type affine struct{ x, y, z, origin column }

type column struct{ x, y, z float32 }

func identity() affine { return affine{x: column{x: 1}, y: column{y: 1}, z: column{z: 1}} }

// set makes a the matrix of t.
func (a *affine) set(t *geom.Transform) {
	m := t.Matrix()
	a.x = column{m[0], m[1], m[2]}
	a.y = column{m[4], m[5], m[6]}
	a.z = column{m[8], m[9], m[10]}
	a.origin = column{m[12], m[13], m[14]}
}

// premultiply replaces a with parent × a.
func (a *affine) premultiply(parent *affine) {
	a.x = parent.direction(a.x)
	a.y = parent.direction(a.y)
	a.z = parent.direction(a.z)
	offset := parent.direction(a.origin)
	a.origin = column{parent.origin.x + offset.x, parent.origin.y + offset.y, parent.origin.z + offset.z}
}

// direction transforms v without translating it.
func (a *affine) direction(v column) column {
	return column{
		a.x.x*v.x + a.y.x*v.y + a.z.x*v.z,
		a.x.y*v.x + a.y.y*v.y + a.z.y*v.z,
		a.x.z*v.x + a.y.z*v.y + a.z.z*v.z,
	}
}

func (a *affine) mat4() mgl32.Mat4 {
	return mgl32.Mat4{ // one column to a line
		a.x.x, a.x.y, a.x.z, 0,
		a.y.x, a.y.y, a.y.z, 0,
		a.z.x, a.z.y, a.z.z, 0,
		a.origin.x, a.origin.y, a.origin.z, 1,
	}
}
