package editor

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cairn/cairn/common/geom"
)

func drawVector(t *rapid.T, reach int) (v mgl32.Vec3) {
	for i := range v {
		v[i] = float32(rapid.IntRange(-reach, reach).Draw(t, "part"))
	}
	return v
}

// drawTransform mirrors any of the axes, and unless even is set stretches them differently.
func drawTransform(t *rapid.T, even bool) geom.Transform {
	result := geom.Transform{Position: drawVector(t, 9), Rotation: fromEuler(drawVector(t, 180))}
	size := rapid.Float32Range(0.3, 3)
	for i, same := 0, size.Draw(t, "size"); i < 3; i++ {
		if result.Scale[i] = same; !even {
			result.Scale[i] = size.Draw(t, "size")
		}
		result.Scale[i] *= rapid.SampledFrom([]float32{1, -1}).Draw(t, "sign")
	}
	return result
}

func requireNear(t require.TestingT, want, got mgl32.Mat4) {
	require.InDeltaSlice(t, want[:], got[:], 2e-3)
}

// follow drags the handle of one entity.
func follow(with tool, parent mgl32.Mat4, start geom.Transform, handle mgl32.Mat4) (geom.Transform, bool) {
	m := motionOf(with, handleOf(parent, start), handle)
	return m.follow(new(memberOf(spaceOf(parent), start)))
}

// The handle is anywhere and has any axes, as that of a selection does. A stretch is rigid only along the entity's own axes.
func TestAnEntityFollowsAHandleThatIsElsewhere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parent, start := drawTransform(t, true).Matrix(), drawTransform(t, false)
		from := handleOf(mgl32.Ident4(), drawTransform(t, true))
		aligned := handleOf(parent, start)
		aligned.SetCol(3, from.Col(3))
		check := func(with tool, from, change mgl32.Mat4) {
			m := motionOf(with, from, from.Mul4(change))
			local, ok := m.follow(new(memberOf(spaceOf(parent), start)))
			require.True(t, ok)
			requireNear(t, from.Mul4(change).Mul4(from.Inv()).Mul4(parent).Mul4(start.Matrix()), parent.Mul4(local.Matrix()))
		}
		check(moveTool, from, mgl32.Translate3D(drawVector(t, 5).Elem()))
		check(rotateTool, from, fromEuler(drawVector(t, 180)).Mat4())
		check(scaleTool, from, mgl32.Scale3D(1.5, 1.5, 1.5))
		check(scaleTool, aligned, mgl32.Scale3D(1, 2, 1))
	})
}

func TestMovingAHandleMovesTheEntityAsFarInTheWorld(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parent := drawTransform(t, false).Matrix().Mul4(drawTransform(t, false).Matrix()) // sheared too
		start, shift := drawTransform(t, false), mgl32.Translate3D(drawVector(t, 5).Elem())
		local, ok := follow(moveTool, parent, start, shift.Mul4(handleOf(parent, start)))
		require.True(t, ok)
		requireNear(t, shift.Mul4(parent).Mul4(start.Matrix()), parent.Mul4(local.Matrix()))
		require.Equal(t, start.Scale, local.Scale)
	})
}

func TestTurningAHandleTurnsTheEntityTheSameWayInTheWorld(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parent, start := drawTransform(t, true).Matrix(), drawTransform(t, false)
		handle := handleOf(parent, start)
		pivot := handle.Col(3).Vec3()
		turn := mgl32.Translate3D(pivot.Elem()).Mul4(fromEuler(drawVector(t, 180)).Mat4()).Mul4(mgl32.Translate3D(pivot.Mul(-1).Elem()))
		local, ok := follow(rotateTool, parent, start, turn.Mul4(handle))
		require.True(t, ok)
		requireNear(t, turn.Mul4(parent).Mul4(start.Matrix()), parent.Mul4(local.Matrix()))
	})
}

// Under a stretched parent no rotation is rigid. A ring must still turn about its own axis, and nothing else change.
func TestLocalRingsUnderAStretchedParent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parent, start := drawTransform(t, false).Matrix(), drawTransform(t, false)
		local, ok := follow(rotateTool, parent, start, handleOf(parent, start).Mul4(mgl32.HomogRotate3DY(0.5)))
		require.True(t, ok)
		turn := start.Rotation.Conjugate().Mul(local.Rotation)
		require.InDelta(t, math.Sin(0.25), mgl32.Abs(turn.V.Y()), 1e-3)
		require.InDelta(t, 0, mgl32.Abs(turn.V.X())+mgl32.Abs(turn.V.Z()), 1e-3)
		require.Equal(t, [2]mgl32.Vec3{start.Position, start.Scale}, [2]mgl32.Vec3{local.Position, local.Scale})
	})
}

func TestScalingKeepsMirrorsAndTheOtherAxes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parent, start := drawTransform(t, false).Matrix(), drawTransform(t, false)
		local, ok := follow(scaleTool, parent, start, handleOf(parent, start).Mul4(mgl32.Scale3D(1, 2, 1)))
		require.True(t, ok)
		require.InDelta(t, 2*start.Scale.Y(), local.Scale.Y(), 1e-4)
		local.Scale[1] = start.Scale.Y()
		require.Equal(t, start, local)
	})
}

func TestAHandleThatCannotBeFollowed(t *testing.T) {
	_, ok := follow(moveTool, mgl32.Scale3D(1, 0, 1), geom.Identity(), mgl32.Translate3D(0, 1, 0))
	assert.False(t, ok, "a flat parent")
	assert.False(t, new(Editor).dragTo(mgl32.Mat4{float32(math.NaN())}, false))
}

func TestEulerAnglesComeBackAsTheyWere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		degrees := drawVector(t, 400)
		if rapid.Bool().Draw(t, "locked") {
			degrees[0] = rapid.SampledFrom([]float32{90, -90}).Draw(t, "pitch")
		}
		q := fromEuler(degrees)
		near := toEuler(q, degrees)
		require.InDeltaSlice(t, degrees[:], near[:], 0.02)
		requireNear(t, q.Mat4(), fromEuler(toEuler(q, drawVector(t, 180))).Mat4())
	})
}

func TestStand(t *testing.T) {
	for _, unit := range []float32{1e-4, 1, 1e3} {
		box := geom.Box{Min: mgl32.Vec3{4, 5, 6}.Mul(unit), Max: mgl32.Vec3{5, 7, 8}.Mul(unit)}
		got := box.Transformed(Stand(box).Matrix())
		assert.InDeltaSlice(t, []float32{0, 0, 0}, []float32{got.Center().X(), got.Min.Y(), got.Center().Z()}, 1e-4)
		assert.InDelta(t, map[bool]float32{true: 3, false: 2}[unit == 1], got.Size().Len(), 1e-4)
	}
}
