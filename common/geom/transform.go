package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Transform places an object: it is scaled, then rotated, then moved. The zero
// value has no size, so start from [Identity] or [At].
type Transform struct {
	Position mgl32.Vec3
	Rotation mgl32.Quat
	Scale    mgl32.Vec3
}

// Identity returns the transform that changes nothing.
func Identity() Transform { return At(mgl32.Vec3{}) }

// At returns a transform that only moves.
func At(position mgl32.Vec3) Transform {
	return Transform{Position: position, Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}
}

// Matrix returns translation × rotation × scale.
func (t Transform) Matrix() mgl32.Mat4 {
	w, x, y, z := t.Rotation.W, t.Rotation.V[0], t.Rotation.V[1], t.Rotation.V[2]
	sx, sy, sz := t.Scale[0], t.Scale[1], t.Scale[2]
	return mgl32.Mat4{ // one column to a line
		sx * (1 - 2*(y*y+z*z)), sx * 2 * (x*y + w*z), sx * 2 * (x*z - w*y), 0,
		sy * 2 * (x*y - w*z), sy * (1 - 2*(x*x+z*z)), sy * 2 * (y*z + w*x), 0,
		sz * 2 * (x*z + w*y), sz * 2 * (y*z - w*x), sz * (1 - 2*(x*x+y*y)), 0,
		t.Position[0], t.Position[1], t.Position[2], 1,
	}
}

// Decompose undoes [Transform.Matrix]. A mirror comes back as a negative X
// scale. Shear, which a Transform cannot hold, is dropped.
func Decompose(m mgl32.Mat4) Transform {
	var t Transform
	var axes [3]mgl32.Vec3
	for i := range axes {
		column := m.Col(i).Vec3()
		t.Scale[i], axes[i] = float32(length(column)), Normalize(column)
	}
	if axes[0].Cross(axes[1]).Dot(axes[2]) < 0 {
		t.Scale[0], axes[0] = -t.Scale[0], axes[0].Mul(-1)
	}
	t.Position, t.Rotation = m.Col(3).Vec3(), nearestRotation(axes)
	return t
}

// nearestRotation makes a rotation of unit axes that may be sheared, or zero
// where a scale was zero. The first usable axis is kept exactly.
func nearestRotation(axes [3]mgl32.Vec3) mgl32.Quat {
	for i, first := range axes {
		if first == (mgl32.Vec3{}) {
			continue
		}
		j, k := (i+1)%3, (i+2)%3
		second := Normalize(first.Cross(axes[j]).Cross(first))
		if second == (mgl32.Vec3{}) {
			second = Normalize(axes[k].Cross(first))
		}
		if second == (mgl32.Vec3{}) {
			second = perpendicular(first)
		}
		axes[j], axes[k] = second, first.Cross(second)
		return basisRotation(axes[0], axes[1], axes[2])
	}
	return mgl32.QuatIdent()
}

// Inverse returns the inverse of m, or the identity and false if it has none
// that fits in float32. mathgl's Inv returns zeros without a word.
func Inverse(m mgl32.Mat4) (mgl32.Mat4, bool) {
	// Gauss-Jordan elimination turns the rows of [m | I] into [I | inverse].
	var rows [4][8]float64
	// noise is how far rounding to float32 may have moved each entry. A pivot
	// within it is a zero in disguise, as under a parent with a zero scale.
	var noise [4][4]float64
	const rounding = 0x1p-22 // of a few float32 operations, relative
	for r := range rows {
		for c := range 4 {
			rows[r][c] = float64(m.At(r, c))
			noise[r][c] = math.Abs(rows[r][c]) * rounding
		}
		rows[r][4+r] = 1
	}
	for c := range 4 {
		pivot := c
		for r := c + 1; r < 4; r++ {
			if math.Abs(rows[r][c]) > math.Abs(rows[pivot][c]) {
				pivot = r
			}
		}
		rows[c], rows[pivot] = rows[pivot], rows[c]
		noise[c], noise[pivot] = noise[pivot], noise[c]
		if math.Abs(rows[c][c]) <= noise[c][c] {
			return mgl32.Ident4(), false
		}
		for r := range rows {
			if r == c {
				continue
			}
			factor := rows[r][c] / rows[c][c]
			for k := range rows[r] {
				rows[r][k] -= factor * rows[c][k]
			}
			for k := range noise[r] {
				noise[r][k] += math.Abs(factor) * noise[c][k]
			}
		}
	}
	var inverse mgl32.Mat4
	for r := range rows {
		for c := range 4 {
			value := rows[r][4+c] / rows[r][r]
			if !(math.Abs(value) <= math.MaxFloat32) { // also true of NaN
				return mgl32.Ident4(), false
			}
			inverse.Set(r, c, float32(value))
		}
	}
	return inverse, true
}

// Facing returns a transform at a position whose -Z points along a direction, as a light's or a camera's does.
func Facing(position, direction mgl32.Vec3) Transform {
	t := At(position)
	t.Rotation = LookRotation(direction, Up())
	return t
}
