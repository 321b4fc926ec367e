package entity

import (
	"fmt"
	"iter"
	"slices"
)

// Kind says what happened to an entity.
type Kind uint8

const (
	// Appeared is the first report of a living entity.
	Appeared Kind = iota + 1
	// Moved means that an Update has recomputed the entity's matrix.
	Moved
	// Gone is the last report of an entity. Its ID is already stale, and its
	// components have been removed.
	Gone
)

// String returns the kind's name in lower case.
func (k Kind) String() string {
	switch k {
	case Appeared:
		return "appeared"
	case Moved:
		return "moved"
	case Gone:
		return "gone"
	}
	return fmt.Sprintf("Kind(%d)", uint8(k))
}

// Change is one report to a [Follower].
type Change struct {
	ID   ID
	Kind Kind
}

// Follower tells one reader how a world differs from what it last read. It
// keeps no history, only which slots to look at again, so its memory is bounded
// by the size of the world however seldom it is read.
type Follower struct {
	world *World

	// These two are indexed by slot.
	known  []uint32 // the generation that the reader thinks alive, or 0
	queued []bool

	queue []uint32 // slots to look at, from head on
	head  int

	movedInBulk  slotSet // slots to be queued at the next reading
	ignoresMoves bool
}

// Follow returns a new follower, to which every living entity has just
// appeared. It costs a little at every change until it is closed.
func (w *World) Follow() *Follower {
	f := &Follower{world: w}
	f.grow()
	for slot := range w.nodes {
		if w.nodes[slot].state == alive {
			f.enqueue(uint32(slot))
		}
	}
	w.followers = append(w.followers, f)
	return f
}

// IgnoreMoves spares a reader who only wants to know what comes and goes. It returns f.
func (f *Follower) IgnoreMoves() *Follower {
	f.ignoresMoves = true
	return f
}

// Close stops the reports and frees their memory. Closing twice is harmless.
func (f *Follower) Close() {
	w := f.world
	w.followers = slices.DeleteFunc(w.followers, func(other *Follower) bool { return other == f })
	*f = Follower{world: w}
}

// Changes yields what has happened since it was last read. Creation and
// destruction show at once, and movement after [World.Update]. Changes to
// components are not reported.
//
// Reports are merged: an entity that appeared and moved has only [Appeared], and
// one that came and went has none. Where two IDs share an index, the old one is
// [Gone] before the new one appears. Indices come in the order in which they
// first changed, those of a [Mover] last, so a child may come before its parent.
//
// What is unread when the loop breaks is kept. The loop may change the world in
// any way, and will hear of that now or at the next reading.
func (f *Follower) Changes() iter.Seq[Change] {
	return func(yield func(Change) bool) {
		f.movedInBulk.drain(func(slot uint32) { f.enqueue(slot) })
		// Counting the slots first lets a loop that causes changes end.
		for left := len(f.queue) - f.head; left > 0 && f.head < len(f.queue); {
			slot := f.queue[f.head]
			// A move is by far the commonest case, so it is spared a call.
			change, settled := Change{makeID(slot, f.known[slot]), Moved}, true
			if !f.world.Alive(change.ID) {
				change, settled = f.catchUp(slot)
			}
			if settled {
				f.queued[slot] = false
				f.head++
				left--
			}
			if change.ID != None && !yield(change) {
				break
			}
		}
		f.compact()
	}
}

// Recheck has a living entity reported as [Moved], unless there is more to say of it.
// Give it to [Table.OnChange] to hear of changes to a component too.
func (f *Follower) Recheck(id ID) {
	if f.known != nil && f.world.Alive(id) {
		f.enqueue(id.slot())
	}
}

// catchUp returns the next thing, if any, that the reader must learn about a
// slot whose occupant has changed, and whether that is all.
func (f *Follower) catchUp(slot uint32) (change Change, settled bool) {
	n, known := &f.world.nodes[slot], f.known[slot]
	switch {
	case known != 0:
		f.known[slot] = 0
		return Change{makeID(slot, known), Gone}, n.state != alive
	case n.state == alive:
		f.known[slot] = n.generation
		return Change{makeID(slot, n.generation), Appeared}, true
	}
	return Change{}, true
}

// compact drops the read part of the queue once that is the larger part, so
// that a reader who takes a little at a time does not pay to shift the rest.
func (f *Follower) compact() {
	if f.head >= len(f.queue)-f.head {
		f.queue, f.head = f.queue[:copy(f.queue, f.queue[f.head:])], 0
	}
}

func (f *Follower) enqueue(slots ...uint32) {
	queue, queued := f.queue, f.queued
	for _, slot := range slots {
		if !queued[slot] {
			queued[slot] = true
			queue = append(queue, slot)
		}
	}
	f.queue = queue
}

// grow makes room for every slot of the world.
func (f *Follower) grow() {
	missing := len(f.world.nodes) - len(f.known)
	f.known = append(f.known, make([]uint32, missing)...)
	f.queued = append(f.queued, make([]bool, missing)...)
}

// notify has every follower look at slot again.
func (w *World) notify(slot uint32) {
	for _, f := range w.followers {
		f.enqueue(slot)
	}
}
