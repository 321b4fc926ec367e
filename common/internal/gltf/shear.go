package gltf

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/cairn/cairn/common/geom"
)

// isSheared reports whether the axes of a matrix are further from right angles than rounding explains.
func isSheared(m mgl32.Mat4) bool {
	const rounding = 1e-3 // of a cosine, in a matrix that was written with few digits
	x, y, z := geom.Normalize(m.Col(0).Vec3()), geom.Normalize(m.Col(1).Vec3()), geom.Normalize(m.Col(2).Vec3())
	return max(mgl32.Abs(x.Dot(y)), mgl32.Abs(y.Dot(z)), mgl32.Abs(z.Dot(x))) > rounding
}

// appendSheared adds a node with a sheared matrix, which takes two transforms: the node gets a parent of its own.
func (c *converter) appendSheared(name, key string, parent int, m mgl32.Mat4) (int, error) {
	outer, inner := splitShear(m)
	parent, err := c.appendNode(key+"/shear", key+"/shear", parent, outer)
	if err != nil {
		return 0, err
	}
	return c.appendNode(name, key, parent, inner)
}

// splitShear returns two transforms whose product is m. By the singular value
// decomposition, any linear map is a rotation, a scale and another rotation.
// The one-sided Jacobi method finds it, by turning pairs of axes until they are at right angles.
func splitShear(m mgl32.Mat4) (outer, inner geom.Transform) {
	const sweeps = 8 // each about doubles the correct digits
	var axes mgl64.Mat3
	for i, value := range m.Mat3() {
		axes[i] = float64(value)
	}
	turned := mgl64.Ident3()
	for step := range 3 * sweeps {
		i, j := step%3, (step+1)%3
		a, b := axes.Col(i), axes.Col(j)
		if a.Dot(b) == 0 {
			continue
		}
		sin, cos := math.Sincos(math.Atan(2*a.Dot(b)/(a.Dot(a)-b.Dot(b))) / 2)
		for _, matrix := range []*mgl64.Mat3{&axes, &turned} {
			a, b := matrix.Col(i), matrix.Col(j)
			matrix.SetCol(i, a.Mul(cos).Add(b.Mul(sin)))
			matrix.SetCol(j, b.Mul(cos).Sub(a.Mul(sin)))
		}
	}
	outer, inner = geom.Decompose(narrow(axes)), geom.Identity()
	outer.Position, inner.Rotation = m.Col(3).Vec3(), geom.Decompose(narrow(turned.Transpose())).Rotation
	return outer, inner
}

func narrow(wide mgl64.Mat3) mgl32.Mat4 {
	var m mgl32.Mat3
	for i, value := range wide {
		m[i] = float32(value)
	}
	return m.Mat4()
}
