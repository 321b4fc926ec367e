package entity

import (
	"errors"
	"fmt"
	"iter"

	"github.com/cairn/cairn/common/geom"
)

// ErrCycle is wrapped by the error for a parent that is the entity itself or
// one of its descendants.
var ErrCycle = errors.New("an entity cannot be its own ancestor")

var errSingular = errors.New("the parent's matrix has no inverse")

// Parent returns the parent of id, or [None] if id is a root or is not alive.
func (w *World) Parent(id ID) ID { return w.id(w.nodes[w.livingSlot(id)].parent) }

// Children yields the children of id in order, which is that of their arrival
// unless [World.MoveBefore] has changed it. For [None] it yields the roots, and
// for any other ID that is not alive, nothing.
//
// The loop may destroy or reparent the child that it has just been given.
// After any other change to the same list it still yields only living children
// of id, but perhaps not all of them.
func (w *World) Children(id ID) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		if id != None && !w.Alive(id) {
			return
		}
		child := w.id(w.nodes[id.slot()].firstChild)
		for w.Alive(child) && w.Parent(child) == id {
			next := w.id(w.nodes[child.slot()].next)
			if !yield(child) {
				return
			}
			child = next
		}
	}
}

// Subtree yields id and its descendants, parents before their children, or nothing
// if id is not alive. The loop must not change the hierarchy.
func (w *World) Subtree(id ID) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for slot := w.livingSlot(id); slot != noSlot && yield(w.id(slot)); {
			slot = w.after(slot, id.slot())
		}
	}
}

// FirstChild returns the first child of id, or the first root if id is [None].
// It returns None if there is no such entity.
func (w *World) FirstChild(id ID) ID {
	if id != None && !w.Alive(id) {
		return None
	}
	return w.id(w.nodes[id.slot()].firstChild)
}

// NextSibling returns the entity that follows id among the children of its
// parent, or [None] if id is the last or is not alive.
func (w *World) NextSibling(id ID) ID { return w.id(w.nodes[w.livingSlot(id)].next) }

// Revision returns a number that changes whenever an entity is created,
// destroyed or moved within the hierarchy. Transforms and components do not count.
func (w *World) Revision() uint64 { return w.revision }

// MoveBefore puts id just ahead of one of its siblings. Given [None], or
// anything else that is not a child of the same parent, it puts id last.
func (w *World) MoveBefore(id, sibling ID) {
	if !w.Alive(id) || id == sibling {
		return
	}
	slot, parent := id.slot(), w.nodes[id.slot()].parent
	w.unlink(slot)
	if !w.Alive(sibling) || w.nodes[sibling.slot()].parent != parent {
		w.link(slot, parent)
		return
	}
	n, next := &w.nodes[slot], &w.nodes[sibling.slot()]
	n.previous, n.next, next.previous = next.previous, sibling.slot(), slot
	if p := &w.nodes[parent]; p.firstChild == sibling.slot() {
		p.firstChild = slot
	} else {
		w.nodes[n.previous].next = slot
	}
}

// SetParent makes id the last child of parent, or the last root if parent is
// [None]. The local transform is kept, so the entity jumps to the same place
// relative to its new parent. Naming the present parent changes nothing.
//
// It fails, and changes nothing, if id is not alive, if parent is neither None
// nor alive, or with [ErrCycle].
func (w *World) SetParent(id, parent ID) error {
	if err := w.checkMove(id, parent); err != nil {
		return fmt.Errorf("set parent of entity %v: %w", id, err)
	}
	if w.Parent(id) != parent {
		w.move(id.slot(), parent.slot())
	}
	return nil
}

// Reparent is like [World.SetParent], but rewrites the local transform so that
// the entity stays where it is, counting moves made since the last Update. It
// takes time in proportion to the depth of id and parent, and also fails if the
// parent's matrix has no inverse, as after a scale of zero.
//
// A transform cannot hold shear. Where either parent is stretched along other
// axes than the entity's own, the position is kept but the shape may change.
func (w *World) Reparent(id, parent ID) error {
	if err := w.checkMove(id, parent); err != nil {
		return fmt.Errorf("reparent entity %v: %w", id, err)
	}
	if w.Parent(id) == parent {
		return nil
	}
	inverse, ok := geom.Inverse(w.currentMatrix(parent.slot()))
	if !ok || w.flattened(parent.slot()) {
		return fmt.Errorf("reparent entity %v: %w", id, errSingular)
	}
	w.locals[id.slot()] = geom.Decompose(inverse.Mul4(w.currentMatrix(id.slot())))
	w.move(id.slot(), parent.slot())
	return nil
}

func (w *World) checkMove(id, parent ID) error {
	if !w.Alive(id) {
		return errNotAlive
	}
	if w.Alive(parent) && w.contains(id.slot(), parent.slot()) {
		return ErrCycle
	}
	return w.checkParent(parent)
}

// contains reports whether slot is top or lies below it, by climbing from slot.
// A climb to top cannot be longer than top's subtree is large, so the subtree
// is counted alongside. That makes hanging a leaf on a long chain cheap.
func (w *World) contains(top, slot uint32) bool {
	for counted := top; counted != noSlot && slot != noSlot; counted = w.after(counted, top) {
		if slot == top {
			return true
		}
		slot = w.nodes[slot].parent
	}
	return false
}

// after steps through the subtree of top, parents before their children. It
// returns the slot that follows slot, or noSlot at the end.
func (w *World) after(slot, top uint32) uint32 {
	if child := w.nodes[slot].firstChild; child != noSlot {
		return child
	}
	for ; slot != top; slot = w.nodes[slot].parent {
		if sibling := w.nodes[slot].next; sibling != noSlot {
			return sibling
		}
	}
	return noSlot
}

func (w *World) move(slot, parent uint32) {
	w.unlink(slot)
	w.link(slot, parent)
	w.markDirty(slot)
}

// link appends slot to the children of parent.
func (w *World) link(slot, parent uint32) {
	w.revision++
	n, p := &w.nodes[slot], &w.nodes[parent]
	n.parent, n.next = parent, noSlot
	if p.firstChild == noSlot {
		p.firstChild, n.previous = slot, slot
		return
	}
	first := &w.nodes[p.firstChild]
	last := first.previous
	w.nodes[last].next, n.previous, first.previous = slot, last, slot
}

// unlink takes slot out of its parent's children.
func (w *World) unlink(slot uint32) {
	w.revision++
	n := w.nodes[slot]
	p := &w.nodes[n.parent]
	if n.next == noSlot {
		w.nodes[p.firstChild].previous = n.previous
	} else {
		w.nodes[n.next].previous = n.previous
	}
	if p.firstChild == slot {
		p.firstChild = n.next
	} else {
		w.nodes[n.previous].next = n.next
	}
}
