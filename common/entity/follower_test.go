package entity

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestChangesAreMergedAndOrdered(t *testing.T) {
	w := NewWorld()
	old, mover := spawn(t, w, None, at(0)), spawn(t, w, None, at(0))
	f := w.Follow()
	assert.Equal(t, []Change{{old, Appeared}, {mover, Appeared}}, slices.Collect(f.Changes()))

	w.SetLocal(mover, at(1))
	assert.Zero(t, count(f), "movement shows only after Update")
	w.Update()
	w.Destroy(old)
	heir := spawn(t, w, None, at(0))
	w.SetLocal(heir, at(1))
	w.Destroy(spawn(t, w, None, at(0)))
	w.Update()
	assert.Equal(t, []Change{{mover, Moved}, {old, Gone}, {heir, Appeared}}, slices.Collect(f.Changes()))
}

func TestFollowerMemoryIsBounded(t *testing.T) {
	const entities = 10
	w := NewWorld()
	idle, nibbler := w.Follow(), w.Follow()
	ids := spawnMany(t, w, None, entities)
	for frame := range 10_000 {
		w.Destroy(ids[frame%entities])
		ids[frame%entities] = spawn(t, w, None, at(0))
		for _, id := range ids {
			w.SetLocal(id, at(float32(frame)))
		}
		w.Update()
		for range nibbler.Changes() {
			break
		}
	}
	assert.LessOrEqual(t, len(idle.queue), entities)
	assert.LessOrEqual(t, len(nibbler.queue), 2*entities)
	assert.Equal(t, entities, count(idle))
}

func TestLoopThatCausesChangesEnds(t *testing.T) {
	w := NewWorld()
	id := spawn(t, w, None, at(0))
	f := w.Follow()
	var child ID
	for range f.Changes() {
		w.SetLocal(id, at(1))
		w.Update()
		child = spawn(t, w, id, at(0))
	}
	assert.Equal(t, []Change{{id, Moved}, {child, Appeared}}, slices.Collect(f.Changes()))
}

func TestCloseStopsOnlyThatFollower(t *testing.T) {
	w := NewWorld()
	closed, open := w.Follow(), w.Follow()
	spawnMany(t, w, None, 3)
	seen := 0
	for range closed.Changes() {
		seen++
		closed.Close()
	}
	closed.Close()
	spawn(t, w, None, at(0))
	assert.Equal(t, 1, seen)
	assert.Zero(t, count(closed))
	assert.Equal(t, 4, count(open))
}

func TestHeirOfASlotDoesNotInheritItsMove(t *testing.T) {
	w := NewWorld()
	f := w.Follow()
	old := spawn(t, w, None, at(0))
	w.SetLocal(old, at(1))
	w.Destroy(old)
	heir := spawn(t, w, None, at(0))
	assert.Equal(t, []Change{{heir, Appeared}}, slices.Collect(f.Changes()))
	w.Update()
	assert.Zero(t, count(f))
}
