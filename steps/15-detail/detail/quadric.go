package detail

// quadric is a weighted sum of squared distances to planes (Garland and Heckbert, 1997). The squared
// distance from p to one plane is (n·p + d)², which expands to p·Ap + 2b·p + c with A = nnᵀ, b = dn
// and c = d². Any number of planes add up to the same form, so ten numbers hold them all.
type quadric struct {
	xx, yy, zz, xy, xz, yz float64 // A is symmetric.
	b                      vector
	c                      float64
	weight                 float64
}

// planeQuadric returns the quadric of the plane through point. The normal may have any length.
func planeQuadric(normal, point vector, weight float64) quadric {
	if normal.squared() == 0 {
		return quadric{}
	}
	n, d := normal, -normal.dot(point)
	w := weight / n.squared()
	return quadric{
		xx: w * n.x * n.x, yy: w * n.y * n.y, zz: w * n.z * n.z,
		xy: w * n.x * n.y, xz: w * n.x * n.z, yz: w * n.y * n.z,
		b: n.scale(w * d), c: w * d * d, weight: weight,
	}
}

func (q *quadric) add(r *quadric) {
	q.xx, q.yy, q.zz = q.xx+r.xx, q.yy+r.yy, q.zz+r.zz
	q.xy, q.xz, q.yz = q.xy+r.xy, q.xz+r.xz, q.yz+r.yz
	q.b, q.c, q.weight = q.b.add(r.b), q.c+r.c, q.weight+r.weight
}

// at returns the mean squared distance from p to the planes.
func (q *quadric) at(p vector) float64 {
	if q.weight == 0 {
		return 0
	}
	ap := vector{
		q.xx*p.x + q.xy*p.y + q.xz*p.z,
		q.xy*p.x + q.yy*p.y + q.yz*p.z,
		q.xz*p.x + q.yz*p.y + q.zz*p.z,
	}
	return (p.dot(ap) + 2*q.b.dot(p) + q.c) / q.weight
}
