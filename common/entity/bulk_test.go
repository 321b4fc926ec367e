package entity

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/geom"
)

func TestAMoverDoesWhatSetLocalWould(t *testing.T) {
	w := NewWorld()
	ids := spawnMany(t, w, None, 5*entitiesPerShare)
	child, still := spawn(t, w, ids[0], at(1)), spawn(t, w, None, at(0))
	require.NoError(t, w.SetParent(ids[2], ids[1]))
	w.Update()
	steps := TableOf[float32](w)
	for i, id := range slices.Backward(ids) {
		steps.Set(id, float32(i))
	}
	follower, deaf := w.Follow(), w.Follow().IgnoreMoves()
	count(follower)
	count(deaf)
	seen := make([]float32, w.Len()+1)
	var refused []ID
	catchUp := w.WatchMoves("watch", func(index int, matrix *mgl32.Mat4) bool {
		seen[index] = matrix[12]
		return index != child.Index()
	}, func(id ID) { refused = append(refused[:0], id) })
	move := Mover(steps, "move", func(step *float32, local *geom.Transform) { local.Position[0] = *step + 10 })

	move()
	w.Update()
	catchUp()
	for i, id := range ids[3:] {
		require.Equal(t, float32(i+13), w.Matrix(id)[12])
		require.Equal(t, float32(i+13), seen[id.Index()])
	}
	assert.Equal(t, []float32{11, 11 + 12, 0}, []float32{seen[child.Index()], seen[ids[2].Index()], seen[still.Index()]})
	assert.Equal(t, []ID{child}, refused)
	assert.Equal(t, len(ids)+1, count(follower))
	assert.Zero(t, count(deaf))

	assert.Zero(t, testing.AllocsPerRun(5, func() {
		move()
		w.Update()
		catchUp()
	}))
	clear(seen)
	w.Update()
	catchUp()
	assert.Zero(t, slices.Max(seen), "nothing has moved since")
}

func TestRecheckAndSubtree(t *testing.T) {
	w := NewWorld()
	root := spawn(t, w, None, at(0))
	child, other := spawn(t, w, root, at(0)), spawn(t, w, None, at(0))
	grandchild := spawn(t, w, child, at(0))
	assert.Equal(t, []ID{root, child, grandchild}, slices.Collect(w.Subtree(root)))
	assert.Empty(t, slices.Collect(w.Subtree(None)))

	f := w.Follow()
	count(f)
	TableOf[int](w).OnChange(f.Recheck)
	TableOf[int](w).Set(other, 1)
	assert.Equal(t, []Change{{other, Moved}}, slices.Collect(f.Changes()))
}
