package engine

import (
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
)

// highlight knows which entities glow: the selected ones and their descendants.
type highlight struct {
	revision        uint64 // of the selection
	glowing, before []entity.ID
	marks           []glowMark // marks is indexed by entity.ID.Index.
}

// glowMark says which entity of an index glowed last, and at which revision of the selection.
type glowMark struct {
	id       entity.ID
	revision uint64
}

func (h *highlight) has(id entity.ID) bool {
	return id.Index() < len(h.marks) && h.marks[id.Index()] == glowMark{id, h.revision}
}

// update calls changed for each entity that has started or stopped glowing.
func (h *highlight) update(doc *edit.Document, changed func(entity.ID)) {
	previous, world := h.revision, doc.World()
	if h.revision = doc.SelectionRevision(); h.revision == previous {
		return
	}
	h.before, h.glowing = h.glowing, h.before[:0]
	add := func(top entity.ID) {
		for id := range world.Subtree(top) {
			if missing := id.Index() + 1 - len(h.marks); missing > 0 {
				h.marks = append(h.marks, make([]glowMark, missing)...)
			}
			if h.marks[id.Index()] != (glowMark{id, previous}) {
				changed(id)
			}
			h.marks[id.Index()], h.glowing = glowMark{id, h.revision}, append(h.glowing, id)
		}
	}
	for _, top := range doc.TopmostSelected() {
		add(top)
	}
	if active := doc.Selected(); !h.has(active) { // A transient entity can be selected, though it is not among the topmost.
		add(active)
	}
	for _, id := range h.before {
		if !h.has(id) && world.Alive(id) {
			changed(id)
		}
	}
}
