package entity

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/geom"
)

const million = 1_000_000

func at(x float32) geom.Transform { return geom.At(mgl32.Vec3{x, 0, 0}) }

// failer is what tests, benchmarks and properties have in common.
type failer interface{ Fatal(...any) }

func spawn(t failer, w *World, parent ID, local geom.Transform) ID {
	id, err := w.Spawn(parent, local)
	if err != nil { // testify is too slow to call a million times
		t.Fatal(err)
	}
	return id
}

func spawnMany(t failer, w *World, parent ID, n int) []ID {
	ids := make([]ID, n)
	for i := range ids {
		ids[i] = spawn(t, w, parent, geom.Identity())
	}
	return ids
}

// count reads a follower to the end.
func count(f *Follower) (n int) {
	for range f.Changes() {
		n++
	}
	return n
}

func TestNames(t *testing.T) {
	assert.Equal(t, "none", None.String())
	assert.Equal(t, "12v3", makeID(12, 3).String())
	assert.Equal(t, 12, makeID(12, 3).Index())
	for kind, want := range map[Kind]string{Appeared: "appeared", Moved: "moved", Gone: "gone", 0: "Kind(0)"} {
		assert.Equal(t, want, kind.String())
	}
}

func TestCreateUnderMissingParentKeepsTheReservation(t *testing.T) {
	w := NewWorld()
	parent, child := w.Reserve(), w.Reserve()
	require.EqualError(t, w.Create(child, parent, at(1)), "create entity 2v1: parent 1v1 is not alive")
	require.NoError(t, w.Create(parent, None, at(2)))
	require.NoError(t, w.Create(child, parent, at(1)))
	assert.Equal(t, at(3).Matrix(), w.Matrix(child))
	assert.EqualError(t, w.Create(child, parent, at(1)), "create entity 2v1: not reserved")
}

func TestIDsThatAreNotAliveAreHarmless(t *testing.T) {
	w := NewWorld()
	stale := spawn(t, w, None, at(1))
	w.Destroy(stale)
	heir := spawn(t, w, None, at(2))
	child := spawn(t, w, heir, at(3))
	require.Equal(t, stale.Index(), heir.Index())
	names := TableOf[string](w)
	names.Set(heir, "heir")

	for _, id := range []ID{stale, w.Reserve(), makeID(noSlot, 1), makeID(99, 1), math.MaxUint64} {
		w.SetLocal(id, at(9))
		assert.False(t, w.Alive(id))
		assert.Equal(t, geom.Identity(), w.Local(id))
		assert.Equal(t, mgl32.Ident4(), w.Matrix(id))
		assert.Equal(t, None, w.Parent(id))
		assert.Empty(t, slices.Collect(w.Children(id)))
		assert.ErrorIs(t, w.SetParent(id, None), errNotAlive)
		assert.ErrorIs(t, w.Reparent(child, id), errNotAlive)
		assert.False(t, names.Set(id, "ghost"))
		assert.Nil(t, names.Get(id))
		names.Remove(id)
		w.Destroy(id)
	}
	w.Update()
	assert.Equal(t, 2, w.Len())
	assert.Equal(t, at(5).Matrix(), w.Matrix(child))
	assert.Equal(t, new("heir"), names.Get(heir))
}

func TestSlotIsRetiredBeforeItsGenerationWraps(t *testing.T) {
	w := NewWorld()
	first := w.Reserve()
	w.Destroy(first)
	w.nodes[first.slot()].generation = math.MaxUint32 - 1
	last := spawn(t, w, None, at(1))
	require.Equal(t, first.Index(), last.Index())
	w.Destroy(last)

	assert.NotEqual(t, first.Index(), spawn(t, w, None, at(1)).Index())
	assert.False(t, w.Alive(first))
	assert.False(t, w.Alive(last))
}

func TestMillionChildren(t *testing.T) {
	before := liveHeapBytes()
	w := NewWorld()
	f := w.Follow()
	parent := spawn(t, w, None, at(1))
	ids := spawnMany(t, w, parent, million)
	require.Equal(t, million+1, count(f))
	require.True(t, slices.Equal(ids, slices.Collect(w.Children(parent))))
	last := ids[million-1]

	w.SetLocal(parent, at(2))
	w.Update()
	assert.Equal(t, million+1, count(f))
	assert.Equal(t, at(2).Matrix(), w.Matrix(last))
	assert.Less(t, (liveHeapBytes()-before)/million, 170.0, "bytes an entity")

	w.Destroy(parent)
	assert.Equal(t, million+1, count(f))
	assert.Zero(t, w.Len())
}

// Each stage would take hours if it climbed or descended the chain at every step.
func TestChainAMillionDeep(t *testing.T) {
	w := NewWorld()
	ids := spawnMany(t, w, None, million)
	root, tip := ids[0], ids[million-1]
	for i := 1; i < million; i++ {
		if err := w.SetParent(ids[i], ids[i-1]); err != nil {
			t.Fatal(err)
		}
	}
	w.Update()
	require.ErrorIs(t, w.SetParent(root, tip), ErrCycle)

	for _, id := range slices.Backward(ids) {
		w.SetLocal(id, at(1))
	}
	w.Update()
	assert.Equal(t, at(million).Matrix(), w.Matrix(tip))

	for i := range million {
		w.SetLocal(tip, at(float32(i+1)))
		w.Update()
	}
	require.NoError(t, w.Reparent(tip, None))
	assert.Equal(t, at(2*million-1), w.Local(tip))

	w.Destroy(root)
	assert.Equal(t, 1, w.Len())
}

func TestSteadyFrameDoesNotAllocate(t *testing.T) {
	type speed float32
	w := NewWorld()
	f := w.Follow()
	parent := spawn(t, w, None, at(0))
	for _, id := range spawnMany(t, w, parent, 100) {
		TableOf[speed](w).Set(id, 1)
	}
	var travelled float32
	frame := func() {
		for id, s := range TableOf[speed](w).All() {
			local := w.Local(id)
			local.Position[0] += float32(*s)
			w.SetLocal(id, local)
		}
		spark := spawn(t, w, None, at(0))
		TableOf[speed](w).Set(spark, 0)
		w.Update()
		for change := range f.Changes() {
			if TableOf[speed](w).Get(change.ID) != nil {
				travelled = max(travelled, w.Matrix(change.ID).At(0, 3))
			}
		}
		for child := range w.Children(parent) {
			*TableOf[speed](w).Get(child) = 1
		}
		w.Destroy(spark)
	}
	// One run of many frames, because AllocsPerRun rounds its average down.
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for range 100 {
			frame()
		}
	}))
	assert.EqualValues(t, 200, travelled)
}
