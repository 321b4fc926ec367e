package entity

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cairn/cairn/common/geom"
)

func turned(radians float32, scale mgl32.Vec3) geom.Transform {
	axis := mgl32.Vec3{1, 2, 3}.Normalize()
	return geom.Transform{Position: mgl32.Vec3{1, -2, 3}, Rotation: mgl32.QuatRotate(radians, axis), Scale: scale}
}

func TestReparentKeepsThePose(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		angle := rapid.Float32Range(-4, 4)
		size := rapid.SampledFrom([]float32{1, -1, 0.5, 3, 1e-4})
		uniform := func() geom.Transform {
			s := size.Draw(t, "size")
			return turned(angle.Draw(t, "angle"), mgl32.Vec3{s, s, s})
		}
		w := NewWorld()
		from := spawn(t, w, None, at(0))
		to := spawn(t, w, spawn(t, w, None, uniform()), at(0))
		scale := mgl32.Vec3{size.Draw(t, "x"), size.Draw(t, "y"), rapid.SampledFrom([]float32{0, -2, 1}).Draw(t, "z")}
		id := spawn(t, w, from, turned(angle.Draw(t, "angle"), scale))

		// No Update follows these moves, yet Reparent must count them.
		w.SetLocal(from, uniform())
		w.SetLocal(to, uniform())
		want := w.Local(from).Matrix().Mul4(w.Local(id).Matrix())
		require.NoError(t, w.Reparent(id, to))
		w.Update()

		got := w.Matrix(id)
		assert.Equal(t, to, w.Parent(id))
		assert.InDeltaSlice(t, want[:], got[:], 1e-4)
	})
}

func TestReparentUnderShearKeepsThePosition(t *testing.T) {
	w := NewWorld()
	parent := spawn(t, w, None, turned(1, mgl32.Vec3{1, 5, 0.2}))
	id := spawn(t, w, None, at(7))
	require.NoError(t, w.Reparent(id, parent))
	w.Update()
	got := w.Matrix(id)
	assert.InDeltaSlice(t, []float32{7, 0, 0}, got[12:15], 1e-4)
}

func TestReparentRefusesAParentWithNoInverse(t *testing.T) {
	w := NewWorld()
	flat := spawn(t, w, None, turned(1, mgl32.Vec3{1, 0, 1}))
	belowFlat := spawn(t, w, flat, turned(2, mgl32.Vec3{1, 1, 1}))
	speck := turned(1, mgl32.Vec3{1e-30, 1e-30, 1e-30})
	underflowed := spawn(t, w, spawn(t, w, None, speck), speck)
	id := spawn(t, w, None, at(7))

	for _, parent := range []ID{flat, belowFlat, underflowed} {
		assert.ErrorIs(t, w.Reparent(id, parent), errSingular)
		assert.Equal(t, None, w.Parent(id))
		assert.Equal(t, at(7), w.Local(id))
	}
	assert.NoError(t, w.SetParent(id, flat), "keeping the local transform needs no inverse")
}

func TestChildrenMayLeaveDuringTheLoop(t *testing.T) {
	w := NewWorld()
	parent := spawn(t, w, None, at(0))
	ids := spawnMany(t, w, parent, 4)
	var seen []ID
	for child := range w.Children(parent) {
		if seen = append(seen, child); len(seen)%2 == 0 {
			w.Destroy(child)
		} else {
			require.NoError(t, w.SetParent(child, None))
		}
	}
	assert.Equal(t, ids, seen)
	assert.Equal(t, []ID{parent, ids[0], ids[2]}, slices.Collect(w.Children(None)))
}

func TestChildrenNeverStraysIntoAnotherList(t *testing.T) {
	w := NewWorld()
	parent := spawn(t, w, None, at(0))
	ids := spawnMany(t, w, parent, 3)
	for child := range w.Children(parent) {
		assert.Equal(t, parent, w.Parent(child))
		require.NoError(t, w.SetParent(ids[1], None))
	}
}
