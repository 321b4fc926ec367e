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

func TestMatrixScalesThenRotatesThenMoves(t *testing.T) {
	assert.Equal(t, mgl32.Ident4(), geom.Identity().Matrix())
	rapid.Check(t, func(t *rapid.T) {
		x := transforms.Draw(t, "transform")
		want := mgl32.Translate3D(x.Position.Elem()).Mul4(x.Rotation.Mat4()).Mul4(mgl32.Scale3D(x.Scale.Elem()))
		nearMatrix(t, want, x.Matrix(), 1e-4)
	})
}

func TestDecomposeUndoesMatrix(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := transforms.Draw(t, "transform")
		for i := range x.Scale {
			x.Scale[i] *= rapid.SampledFrom([]float32{1, 1, 1, 0}).Draw(t, "flatten")
		}
		got := geom.Decompose(x.Matrix())
		nearMatrix(t, x.Matrix(), got.Matrix(), 1e-4)
		require.InDelta(t, 1, got.Rotation.Len(), 1e-5)
	})
}

func TestDecomposeOfShearGivesARotation(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parent := transforms.Draw(t, "parent")
		parent.Scale[1] *= rapid.SampledFrom([]float32{1, 0}).Draw(t, "flatten")
		got := geom.Decompose(parent.Matrix().Mul4(transforms.Draw(t, "child").Matrix()))
		requireFinite(t, got.Matrix())
		require.InDelta(t, 1, got.Rotation.Len(), 1e-5)
	})
}

func TestInverse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := transforms.Draw(t, "transform")
		size := rapid.SampledFrom([]float32{1, 1e-4, 1e-8, 1e6}).Draw(t, "size")
		x.Scale, x.Position = x.Scale.Mul(size), x.Position.Mul(size)
		inverse, ok := geom.Inverse(x.Matrix())
		require.True(t, ok)
		nearMatrix(t, mgl32.Ident4(), inverse.Mul4(x.Matrix()), 1e-3)
	})
}

func TestInverseOfAThinOrDistantThingExists(t *testing.T) {
	turned := mgl32.HomogRotate3D(0.7, mgl32.Vec3{1, 2, 3}.Normalize())
	for name, m := range map[string]mgl32.Mat4{
		"thin parent":    turned.Mul4(mgl32.Scale3D(1, 1e-4, 1)).Mul4(turned),
		"small and far":  mgl32.Translate3D(1e7, 1e7, 1e7).Mul4(turned).Mul4(mgl32.Scale3D(1e-4, 1e-4, 1e-4)),
		"distant camera": geom.Perspective(1, 2, 0.05, 1000).Mul4(turned).Mul4(mgl32.Translate3D(1e5, 1e3, 1e5)),
	} {
		_, ok := geom.Inverse(m)
		assert.True(t, ok, name)
	}
}

func TestInverseReportsFailure(t *testing.T) {
	turned := mgl32.HomogRotate3D(0.7, mgl32.Vec3{1, 2, 3}.Normalize())
	for name, m := range map[string]mgl32.Mat4{
		"zero":        {},
		"flat":        turned.Mul4(mgl32.Scale3D(1, 0, 1)),
		"flat parent": turned.Mul4(mgl32.Scale3D(1, 0, 1)).Mul4(turned),
		"too small":   mgl32.Scale3D(1e-40, 1, 1),
		"NaN":         mgl32.Scale3D(float32(math.NaN()), 1, 1),
	} {
		inverse, ok := geom.Inverse(m)
		assert.False(t, ok, name)
		assert.Equal(t, mgl32.Ident4(), inverse, name)
	}
}
