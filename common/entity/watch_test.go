package entity

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/geom"
)

func TestChangesSeesAWriteThroughAPointer(t *testing.T) {
	w := NewWorld()
	table := TableOf[int](w)
	id, _ := w.Spawn(None, geom.Identity())
	table.Set(id, 1)
	first := table.Changes()
	assert.Equal(t, first, table.Changes())
	*table.Get(id) = 2
	assert.Equal(t, first+1, table.Changes())
	w.Destroy(id)
	assert.Equal(t, first+2, table.Changes())
}
