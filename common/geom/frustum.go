package geom

import "github.com/go-gl/mathgl/mgl32"

// Plane divides space in two. A point is on the inner side if their dot product,
// with the point's w at 1, is not negative.
type Plane mgl32.Vec4

// Excludes reports whether all of a box is outside: even its innermost corner.
func (p *Plane) Excludes(b *Box) bool { return p.atCorner(&b.Max, &b.Min) < 0 }

// Holds reports whether all of a box is inside: even its outermost corner.
func (p *Plane) Holds(b *Box) bool { return p.atCorner(&b.Min, &b.Max) >= 0 }

// atCorner takes each coordinate from along where the normal is positive, and else from against.
func (p *Plane) atCorner(along, against *mgl32.Vec3) float32 {
	distance := p[3]
	for i := range 3 {
		if p[i] > 0 {
			distance += p[i] * along[i]
		} else {
			distance += p[i] * against[i]
		}
	}
	return distance
}

// Frustum is the volume that a camera sees.
type Frustum [6]Plane

const nearPlane = 5

// FrustumOf returns the volume that a matrix maps into clip space. Each plane is
// one of the clip tests, such as x ≤ w, written in the matrix's rows.
func FrustumOf(viewProjection mgl32.Mat4) Frustum {
	x, y, z, w := viewProjection.Rows()
	return Frustum{Plane(w.Add(x)), Plane(w.Sub(x)), Plane(w.Add(y)), Plane(w.Sub(y)), Plane(z), nearPlane: Plane(w.Sub(z))}
}

// WithoutNear returns the frustum with no limit on the side of its near plane.
func (f Frustum) WithoutNear() Frustum {
	f[nearPlane] = Plane{0, 0, 0, 1}
	return f
}

// Touches reports whether a box may be in the frustum. It errs towards true for
// a box just off a corner, which no single plane rules out.
func (f *Frustum) Touches(b *Box) bool {
	for p := range f {
		if f[p].Excludes(b) {
			return false
		}
	}
	return true
}

// TouchesSphere is [Frustum.Touches] for a sphere.
func (f *Frustum) TouchesSphere(center mgl32.Vec3, radius float32) bool {
	for i := range f {
		p := &f[i]
		// A plane's normal need not have length 1, so compare squares with that length allowed for.
		distance := p[0]*center[0] + p[1]*center[1] + p[2]*center[2] + p[3]
		if distance < 0 && distance*distance > radius*radius*(p[0]*p[0]+p[1]*p[1]+p[2]*p[2]) {
			return false
		}
	}
	return true
}
