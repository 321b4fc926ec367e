package geom_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cairn/cairn/common/geom"
)

func vectors(reach float32) *rapid.Generator[mgl32.Vec3] {
	return rapid.Custom(func(t *rapid.T) mgl32.Vec3 {
		number := rapid.Float32Range(-reach, reach)
		return mgl32.Vec3{number.Draw(t, "x"), number.Draw(t, "y"), number.Draw(t, "z")}
	})
}

var directions = rapid.Map(vectors(1).Filter(func(v mgl32.Vec3) bool { return v.Len() > 0.01 }), mgl32.Vec3.Normalize)

var rotations = rapid.Custom(func(t *rapid.T) mgl32.Quat {
	return mgl32.QuatRotate(rapid.Float32Range(-7, 7).Draw(t, "angle"), directions.Draw(t, "axis"))
})

// transforms are unevenly scaled, and may be mirrored on any axis.
var transforms = rapid.Custom(func(t *rapid.T) geom.Transform {
	out := geom.Transform{Position: vectors(100).Draw(t, "position"), Rotation: rotations.Draw(t, "rotation")}
	for i := range out.Scale {
		out.Scale[i] = rapid.Float32Range(0.1, 10).Draw(t, "scale") * rapid.SampledFrom([]float32{1, -1}).Draw(t, "sign")
	}
	return out
})

func near(t require.TestingT, want, got mgl32.Vec3, tolerance float64) {
	require.InDeltaSlice(t, want[:], got[:], tolerance, "want %v, got %v", want, got)
}

func nearMatrix(t require.TestingT, want, got mgl32.Mat4, tolerance float64) {
	require.InDeltaSlice(t, want[:], got[:], tolerance, "want\n%vgot\n%v", want, got)
}

func requireFinite(t require.TestingT, m mgl32.Mat4) {
	for _, value := range m {
		require.LessOrEqual(t, math.Abs(float64(value)), math.MaxFloat32, "%v", m)
		require.False(t, math.IsNaN(float64(value)), "%v", m)
	}
}

func TestNormalize(t *testing.T) {
	assert.Zero(t, geom.Normalize(mgl32.Vec3{}))
	for _, scale := range []float32{1e-30, 1, 1e30} {
		near(t, mgl32.Vec3{0.6, 0, -0.8}, geom.Normalize(mgl32.Vec3{3, 0, -4}.Mul(scale)), 1e-6)
	}
}

func TestBox(t *testing.T) {
	empty := geom.EmptyBox()
	assert.True(t, empty.Empty())
	assert.Zero(t, empty.Size())
	assert.Zero(t, empty.Center())
	assert.True(t, empty.Transformed(mgl32.Scale3D(2, 2, 2)).Empty())
	assert.False(t, empty.Extend(mgl32.Vec3{}).Empty(), "one point is not nothing")

	box := empty.Extend(mgl32.Vec3{1, 5, -2}).Extend(mgl32.Vec3{3, -1, 0})
	assert.Equal(t, mgl32.Vec3{2, 6, 2}, box.Size())
	assert.Equal(t, mgl32.Vec3{2, 2, -1}, box.Center())
	assert.Equal(t, box, box.Union(empty))
}

func TestTransformedBoxFitsItsCorners(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ends := [2]mgl32.Vec3{vectors(10).Draw(t, "a"), vectors(10).Draw(t, "b")}
		m := transforms.Draw(t, "transform").Matrix()
		want := geom.EmptyBox()
		for i := range 8 {
			want = want.Extend(mgl32.TransformCoordinate(mgl32.Vec3{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]}, m))
		}
		got := geom.EmptyBox().Extend(ends[0]).Extend(ends[1]).Transformed(m)
		near(t, want.Min, got.Min, 1e-3)
		near(t, want.Max, got.Max, 1e-3)
	})
}
