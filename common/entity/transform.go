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
// Matrices and followers learn of it at the next [World.Update]. It does
// nothing if id is not alive or has that transform already.
func (w *World) SetLocal(id ID, local geom.Transform) {
	if w.Alive(id) && w.locals[id.slot()] != local {
		w.locals[id.slot()] = local
		w.markDirty(id.slot())
	}
}

// Matrix returns the local-to-world matrix of id as of the last [World.Update],
// or the identity if id is not alive. An entity created since then has its
// parent's Matrix times the transform that it was created with.
func (w *World) Matrix(id ID) mgl32.Mat4 { return w.matrices[w.livingSlot(id)].mat4() }

// Update recomputes the matrices of the entities that have been moved or given
// a new parent, and of their descendants, and reports them to followers as
// [Moved]. It computes each once, and visits no others.
func (w *World) Update() {
	w.markDescendants()
	for _, top := range w.dirty {
		n := &w.nodes[top]
		switch {
		case n.state != alive:
			n.dirty = false
		case n.dirty && !w.nodes[n.parent].dirty:
			for slot := top; slot != noSlot; slot = w.after(slot, top) {
				w.nodes[slot].dirty = false
				w.recompute(slot)
				w.notify(slot)
			}
		}
	}
	w.dirty = w.dirty[:0]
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
	if n := &w.nodes[slot]; !n.dirty {
		n.dirty = true
		w.dirty = append(w.dirty, slot)
	}
}

// recompute derives a slot's matrix from its parent's.
func (w *World) recompute(slot uint32) {
	m := &w.matrices[slot]
	m.set(&w.locals[slot])
	if parent := w.nodes[slot].parent; parent != noSlot {
		m.premultiply(&w.matrices[parent])
	}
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
