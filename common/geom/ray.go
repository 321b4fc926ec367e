package geom

import "github.com/go-gl/mathgl/mgl32"

// Ray is the points Origin + t × Direction, for t from 0 to 1. Measuring it in
// t rather than metres lets hits found in different spaces be compared.
type Ray struct {
	Origin, Direction mgl32.Vec3
}

// At returns the point at t.
func (r Ray) At(t float32) mgl32.Vec3 { return r.Origin.Add(r.Direction.Mul(t)) }

// Transformed returns the ray after the affine transform m. Every point keeps its t.
func (r Ray) Transformed(m mgl32.Mat4) Ray {
	return Ray{m.Mul4x1(r.Origin.Vec4(1)).Vec3(), m.Mul4x1(r.Direction.Vec4(0)).Vec3()}
}

// HitBox returns where the ray enters a box, which is 0 if it starts inside.
func (r Ray) HitBox(b Box) (t float32, hit bool) {
	enter, leave := float32(0), float32(1)
	for i := range 3 {
		if r.Direction[i] == 0 {
			if r.Origin[i] < b.Min[i] || r.Origin[i] > b.Max[i] {
				return 0, false
			}
			continue
		}
		low, high := (b.Min[i]-r.Origin[i])/r.Direction[i], (b.Max[i]-r.Origin[i])/r.Direction[i]
		enter, leave = max(enter, min(low, high)), min(leave, max(low, high))
	}
	return enter, enter <= leave && !b.Empty()
}

// HitTriangle returns where the ray meets a triangle's counter-clockwise side,
// or with twoSided either side. The method is Möller and Trumbore's.
func (r Ray) HitTriangle(a, b, c mgl32.Vec3, twoSided bool) (t float32, hit bool) {
	ab, ac := b.Sub(a), c.Sub(a)
	p := r.Direction.Cross(ac)
	determinant := ab.Dot(p)
	if determinant == 0 || determinant < 0 && !twoSided {
		return 0, false
	}
	offset := r.Origin.Sub(a)
	q := offset.Cross(ab)
	u, v, t := offset.Dot(p)/determinant, r.Direction.Dot(q)/determinant, ac.Dot(q)/determinant
	return t, u >= 0 && v >= 0 && u+v <= 1 && t >= 0 && t <= 1
}
