package entity

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// These functions repeat geom.Transform.Matrix and mgl32.Mat4.Mul4 through
// pointers, because passing matrices by value costs more than the arithmetic.
// They leave alone the bottom row, which for a transform is always 0 0 0 1.

// setMatrix makes m the matrix of t.
func setMatrix(m *mgl32.Mat4, t *geom.Transform) {
	w, x, y, z := t.Rotation.W, t.Rotation.V[0], t.Rotation.V[1], t.Rotation.V[2]
	x2, y2, z2 := x+x, y+y, z+z
	sx, sy, sz := t.Scale[0], t.Scale[1], t.Scale[2]
	m[0], m[1], m[2] = sx*(1-(y*y2+z*z2)), sx*(x*y2+w*z2), sx*(x*z2-w*y2)
	m[4], m[5], m[6] = sy*(x*y2-w*z2), sy*(1-(x*x2+z*z2)), sy*(y*z2+w*x2)
	m[8], m[9], m[10] = sz*(x*z2+w*y2), sz*(y*z2-w*x2), sz*(1-(x*x2+y*y2))
	m[12], m[13], m[14] = t.Position[0], t.Position[1], t.Position[2]
}

// premultiply replaces m with parent × m.
func premultiply(m, parent *mgl32.Mat4) {
	for i := 0; i <= 12; i += 4 { // the start of each column
		x, y, z := m[i], m[i+1], m[i+2]
		m[i] = parent[0]*x + parent[4]*y + parent[8]*z
		m[i+1] = parent[1]*x + parent[5]*y + parent[9]*z
		m[i+2] = parent[2]*x + parent[6]*y + parent[10]*z
	}
	m[12] += parent[12]
	m[13] += parent[13]
	m[14] += parent[14]
}
