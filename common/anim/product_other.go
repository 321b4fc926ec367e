//go:build !amd64

package anim

// multiply makes m the product of a and b. It reads all of b first, and each row of a before it writes that row.
func multiply(m, a, b *Affine) {
	x0, x1, x2, x3 := b[0][0], b[0][1], b[0][2], b[0][3]
	y0, y1, y2, y3 := b[1][0], b[1][1], b[1][2], b[1][3]
	z0, z1, z2, z3 := b[2][0], b[2][1], b[2][2], b[2][3]
	for i := range m {
		x, y, z, w, row := a[i][0], a[i][1], a[i][2], a[i][3], &m[i]
		row[0] = x*x0 + y*y0 + z*z0
		row[1] = x*x1 + y*y1 + z*z1
		row[2] = x*x2 + y*y2 + z*z2
		row[3] = x*x3 + y*y3 + z*z3 + w
	}
}
