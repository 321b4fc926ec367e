package entity

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/geom"
)

func TestOneTableForEachTypeAndWorld(t *testing.T) {
	type health int
	w := NewWorld()
	id := spawn(t, w, None, at(0))
	TableOf[health](w).Set(id, 3)
	assert.Equal(t, new(health(3)), TableOf[health](w).Get(id))
	assert.Zero(t, TableOf[int](w).Len())
	assert.Zero(t, TableOf[health](NewWorld()).Len())
}

func TestLoopMayRemoveItsComponentAndAddOthers(t *testing.T) {
	w := NewWorld()
	table := TableOf[int](w)
	for i, id := range spawnMany(t, w, None, 6) {
		table.Set(id, i)
	}
	var seen []int
	for id, value := range table.All() {
		seen = append(seen, *value)
		switch *value {
		case 0, 5, 6:
			table.Remove(id)
		case 1:
			table.Set(spawn(t, w, None, at(0)), 6)
		case 2:
			w.Destroy(id)
		}
	}
	assert.ElementsMatch(t, []int{0, 1, 2, 3, 4, 5, 6}, seen)
	assert.Equal(t, 3, table.Len())
}

func TestRemovedValueIsNotKeptAlive(t *testing.T) {
	w := NewWorld()
	table := TableOf[*int](w)
	id := spawn(t, w, None, at(0))
	table.Set(id, new(1))
	w.Destroy(id)
	assert.Nil(t, table.values[:1][0])
}

func TestHooksSeeEveryChange(t *testing.T) {
	w := NewWorld()
	table := TableOf[int](w)
	var dropped []int
	var changed []ID
	table.OnChange(func(id ID) { changed = append(changed, id) })
	table.OnDrop(func(value *int) { dropped = append(dropped, *value) })
	parent, _ := w.Spawn(None, geom.Identity())
	child, _ := w.Spawn(parent, geom.Identity())
	table.Set(parent, 1)
	table.Set(parent, 2)
	table.Remove(parent)
	table.Set(child, 3)
	w.Destroy(parent)
	assert.Equal(t, []int{1, 2, 3}, dropped)
	assert.Equal(t, []ID{parent, parent, parent, child, child}, changed)
}
