package entity

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// Local returns the transform of id relative to its parent, or the identity if
// id is not alive.
func (w *World) Local(id ID) geom.Transform { return w.locals[w.livingSlot(id)] }

// SetLocal places id relative to its parent. The rotation must have length 1.
// Matrices and followers learn of it at the next [World.Update]. It counts
// as a move even if the transform is the same, and does nothing if id is not
// alive.
func (w *World) SetLocal(id ID, local geom.Transform) {
	if w.Alive(id) {
		w.locals[id.slot()] = local
		w.markDirty(id.slot())
	}
}

// Matrix returns the local-to-world matrix of id as of the last [World.Update],
// or the identity if id is not alive. An entity created since then has its
// parent's Matrix times the transform that it was created with.
func (w *World) Matrix(id ID) mgl32.Mat4 { return w.matrices[w.livingSlot(id)] }

// Update recomputes the matrices of the entities that have been moved or given
// a new parent, and of their descendants, and reports them to followers as
// [Moved]. It computes each once, and visits no others.
func (w *World) Update() {
	w.markDescendants()
	nodes, locals, matrices := w.nodes, w.locals, w.matrices
	for _, top := range w.dirty {
		if n := &nodes[top]; n.dirtyRank == 0 || nodes[n.parent].dirtyRank != 0 {
			continue // done, or to be done, as part of an ancestor's subtree
		}
		for slot := top; slot != noSlot; slot = w.after(slot, top) {
			n := &nodes[slot]
			n.dirtyRank = 0
			setMatrix(&matrices[slot], &locals[slot])
			if n.parent != noSlot {
				premultiply(&matrices[slot], &matrices[n.parent])
			}
		}
	}
	w.report()
}

// markDescendants spreads dirtiness downwards. After that, a look at its parent
// tells whether an entity tops a dirty subtree, with no climb to the root.
func (w *World) markDescendants() {
	for i := 0; i < len(w.dirty); i++ { // the list grows as it is read
		for child := w.nodes[w.dirty[i]].firstChild; child != noSlot; child = w.nodes[child].next {
			w.markDirty(child)
		}
	}
}

func (w *World) markDirty(slot uint32) {
	if n := &w.nodes[slot]; n.dirtyRank == 0 {
		w.dirty = append(w.dirty, slot)
		n.dirtyRank = uint32(len(w.dirty))
	}
}

// unmarkDirty takes slot off the dirty list by moving the last into its place.
func (w *World) unmarkDirty(slot uint32) {
	rank := w.nodes[slot].dirtyRank
	if rank == 0 {
		return
	}
	last := w.dirty[len(w.dirty)-1]
	w.dirty[rank-1], w.nodes[last].dirtyRank = last, rank
	w.dirty, w.nodes[slot].dirtyRank = w.dirty[:len(w.dirty)-1], 0
}

// currentMatrix returns the matrix that slot would have after an Update.
func (w *World) currentMatrix(slot uint32) mgl32.Mat4 {
	m := mgl32.Ident4()
	for ; slot != noSlot; slot = w.nodes[slot].parent {
		m = w.locals[slot].Matrix().Mul4(m)
	}
	return m
}

// flattened reports whether slot or an ancestor has a scale of zero. Once that
// is mixed with rotations, rounding can leave a matrix that seems invertible.
func (w *World) flattened(slot uint32) bool {
	for ; slot != noSlot; slot = w.nodes[slot].parent {
		if slices.Contains(w.locals[slot].Scale[:], 0) {
			return true
		}
	}
	return false
}
