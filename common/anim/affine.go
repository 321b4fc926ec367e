package anim

import "github.com/go-gl/mathgl/mgl32"

// Affine is a transform as the top three rows of its matrix: 48 bytes, and to a shader a
// mat3x4. Its methods take pointers, since copying one costs more than the arithmetic.
type Affine [3]mgl32.Vec4

func affineOf(m mgl32.Mat4) Affine { return Affine{m.Row(0), m.Row(1), m.Row(2)} }

// Mat4 returns the whole matrix.
func (m *Affine) Mat4() mgl32.Mat4 { return mgl32.Mat4FromRows(m[0], m[1], m[2], mgl32.Vec4{3: 1}) }

// SetProduct makes m the transform that does b and then a. It may be either of them.
func (m *Affine) SetProduct(a, b *Affine) { multiply(m, a, b) }

// Apply returns where m takes a point.
func (m *Affine) Apply(point mgl32.Vec3) mgl32.Vec3 {
	p := point.Vec4(1)
	return mgl32.Vec3{m[0].Dot(p), m[1].Dot(p), m[2].Dot(p)}
}

// compose makes m the transform that scales, then turns, then moves.
func (m *Affine) compose(move *mgl32.Vec3, turn *mgl32.Quat, scale *mgl32.Vec3) {
	w, x, y, z := turn.W, turn.V[0], turn.V[1], turn.V[2]
	x2, y2, z2 := x+x, y+y, z+z
	m[0][0], m[0][1], m[0][2], m[0][3] = scale[0]*(1-(y*y2+z*z2)), scale[1]*(x*y2-w*z2), scale[2]*(x*z2+w*y2), move[0]
	m[1][0], m[1][1], m[1][2], m[1][3] = scale[0]*(x*y2+w*z2), scale[1]*(1-(x*x2+z*z2)), scale[2]*(y*z2-w*x2), move[1]
	m[2][0], m[2][1], m[2][2], m[2][3] = scale[0]*(x*z2-w*y2), scale[1]*(y*z2+w*x2), scale[2]*(1-(x*x2+y*y2)), move[2]
}
