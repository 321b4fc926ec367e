package entity

import (
	"math/bits"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/parallel"
)

// When a hundred thousand things move, one core takes milliseconds just to read
// their memory. So here nothing is done for each of them but in a shared loop.

// entitiesPerShare is how many one core takes on at a time: some tens of microseconds' work.
const entitiesPerShare = 1024

// Mover returns a function that moves every entity in a table, as a loop over
// [World.SetLocal] would, but on all cores and without allocating. Name is for the profiler.
//
// Move is given an entity's component and its local transform, and may change
// both. It runs on many goroutines at once, so it must change nothing else. An
// entity with no parent and no children is the quickest, and has its new matrix at once.
func Mover[T any](t *Table[T], name string, move func(value *T, local *geom.Transform)) func() {
	w := t.world
	var loose, related []atomic.Uint64 // a bit for each slot
	job := parallel.NewJob(name, entitiesPerShare, func(from, to int) {
		var index uint32 // neighbouring rows tend to share a word, which is then stored once
		var word uint64
		for row := from; row < to; row++ {
			slot := t.ids[row].slot()
			move(&t.values[row], &w.locals[slot])
			if n := &w.nodes[slot]; n.parent != noSlot || n.firstChild != noSlot {
				related[slot/wordBits].Or(1 << (slot % wordBits))
				continue
			}
			setMatrix(&w.matrices[slot], &w.locals[slot])
			if slot/wordBits != index {
				loose[index].Or(word)
				index, word = slot/wordBits, 0
			}
			word |= 1 << (slot % wordBits)
		}
		loose[index].Or(word)
	})
	var dirty slotSet
	return func() {
		if len(t.ids) == 0 {
			return
		}
		if words := len(t.rows)/wordBits + 1; words > len(loose) {
			loose, related = make([]atomic.Uint64, 2*words), make([]atomic.Uint64, 2*words)
		}
		job.Run(len(t.ids))
		for i := range uint32(len(t.rows)/wordBits + 1) {
			w.movedInBulk.addWord(i, loose[i].Load())
			dirty.addWord(i, related[i].Load())
		}
		clear(loose)
		clear(related)
		dirty.drain(w.markDirty)
	}
}

// WatchMoves is a [Follower] for a reader who needs only matrices, and may need very
// many. The function that it returns calls follow for each entity that an Update has
// found moved since its last call, with the entity's [ID.Index], on all cores.
//
// Follow may also hear of an index whose entity has gone or is new. Where it returns
// false, refused is called afterwards with the living entity, on the caller's goroutine.
func (w *World) WatchMoves(name string, follow func(index int, matrix *mgl32.Mat4) bool, refused func(ID)) (catchUp func()) {
	moved := &slotSet{}
	w.watchers = append(w.watchers, moved)
	job := parallel.NewJob(name, entitiesPerShare/wordBits, func(from, to int) {
		for _, index := range moved.used[from:to] {
			var left uint64
			for word := moved.words[index]; word != 0; word &= word - 1 {
				bit := bits.TrailingZeros64(word)
				if slot := int(index)*wordBits + bit; !follow(slot, &w.matrices[slot]) {
					left |= 1 << bit
				}
			}
			moved.words[index] = left
		}
	})
	return func() {
		job.Run(len(moved.used))
		moved.drain(func(slot uint32) {
			if w.nodes[slot].state == alive {
				refused(w.id(slot))
			}
		})
	}
}

// report tells followers and watchers of the moves since the last Update.
func (w *World) report() {
	for _, f := range w.followers {
		if !f.ignoresMoves {
			f.enqueue(w.dirty...)
			f.movedInBulk.addAll(&w.movedInBulk)
		}
	}
	for _, moved := range w.watchers {
		for _, slot := range w.dirty {
			moved.add(slot)
		}
		moved.addAll(&w.movedInBulk)
	}
	w.dirty = w.dirty[:0]
	w.movedInBulk.clear()
}
