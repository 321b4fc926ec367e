package entity

import (
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

var (
	errNotAlive    = errors.New("not alive")
	errNotReserved = errors.New("not reserved")
)

// noSlot is the slot of None, and ends every list. It holds no entity, but its
// node is the parent of the roots and its transform is the identity, which
// spares roots and stale IDs most special cases.
const noSlot = 0

type state uint8

const (
	vacant state = iota
	reserved
	alive
)

// node is a slot's bookkeeping. Its links are slots, not pointers, so the
// garbage collector has nothing to scan however large the world grows.
type node struct {
	parent, firstChild uint32
	// The first child's previous is the last child, for appending in one step.
	// In a vacant slot, next is the next vacant slot.
	previous, next uint32
	generation     uint32
	dirtyRank      uint32 // the slot's place in World.dirty, counting from 1, or 0
	state          state
}

// World holds entities, their hierarchy and their components. Make one with
// [NewWorld].
type World struct {
	// These three are indexed by slot.
	nodes    []node
	locals   []geom.Transform
	matrices []mgl32.Mat4

	living      int
	revision    uint64
	firstVacant uint32
	dirty       []uint32 // living slots that have moved since the last Update
	movedInBulk slotSet  // others, whose matrices are up to date already
	followers   []*Follower
	watchers    []*slotSet
	tables      []anyTable
	tableIndex  map[reflect.Type]int
}

// NewWorld returns a world with no entities.
func NewWorld() *World {
	return &World{
		nodes:      []node{noSlot: {}},
		locals:     []geom.Transform{noSlot: geom.Identity()},
		matrices:   []mgl32.Mat4{noSlot: mgl32.Ident4()},
		tableIndex: map[reflect.Type]int{},
	}
}

// Len returns the number of living entities.
func (w *World) Len() int { return w.living }

// Alive reports whether id has been created and not yet destroyed.
func (w *World) Alive(id ID) bool { return w.is(id, alive) }

// Reserve returns an ID that is not alive yet, so that a queue can name an
// entity before it exists. Pass it to [World.Create], or give it back with
// [World.Destroy]. Reserve disturbs no loop over the world or its tables.
func (w *World) Reserve() ID {
	slot := w.firstVacant
	if slot == noSlot {
		slot = uint32(len(w.nodes))
		w.nodes = append(w.nodes, node{})
		w.locals = append(w.locals, geom.Transform{})
		w.matrices = append(w.matrices, mgl32.Mat4{})
		for _, f := range w.followers {
			f.grow()
		}
	}
	n := &w.nodes[slot]
	w.firstVacant = n.next
	n.generation++
	n.state = reserved
	return w.id(slot)
}

// Create brings a reserved ID to life as the last child of parent, or as the
// last root if parent is [None]. It fails, and changes nothing, if id is not
// reserved or if parent is neither None nor alive.
func (w *World) Create(id, parent ID, local geom.Transform) error {
	if !w.is(id, reserved) {
		return fmt.Errorf("create entity %v: %w", id, errNotReserved)
	}
	if err := w.checkParent(parent); err != nil {
		return fmt.Errorf("create entity %v: %w", id, err)
	}
	slot := id.slot()
	w.nodes[slot].state = alive
	w.living++
	w.link(slot, parent.slot())
	w.locals[slot] = local
	// If an ancestor is dirty this matrix is out of date, but then Update
	// will come down to it.
	w.matrices[slot] = local.Matrix()
	premultiply(&w.matrices[slot], &w.matrices[parent.slot()])
	w.notify(slot)
	return nil
}

// Spawn is [World.Reserve] and [World.Create] in one. It returns [None] and an
// error if parent is neither None nor alive.
func (w *World) Spawn(parent ID, local geom.Transform) (ID, error) {
	if err := w.checkParent(parent); err != nil {
		return None, fmt.Errorf("spawn entity: %w", err)
	}
	id := w.Reserve()
	return id, w.Create(id, parent, local)
}

// Destroy removes an entity, its descendants and all their components. It
// releases an ID that is only reserved, and ignores [None] and stale IDs.
func (w *World) Destroy(id ID) {
	if w.is(id, reserved) {
		w.release(id.slot())
	}
	// Pluck leaves until id is one itself. No link is followed more than once
	// in each direction.
	for slot := id.slot(); w.Alive(id); {
		n := w.nodes[slot]
		if n.firstChild != noSlot {
			slot = n.firstChild
			continue
		}
		w.destroyLeaf(slot)
		slot = n.parent
	}
}

func (w *World) destroyLeaf(slot uint32) {
	for _, table := range w.tables {
		table.Remove(w.id(slot))
	}
	w.unmarkDirty(slot)
	w.unlink(slot)
	w.release(slot)
	w.living--
	w.notify(slot)
}

// release offers a slot for reuse, unless it has run out of generations: to
// start again from the first would bring stale IDs back to life.
func (w *World) release(slot uint32) {
	n := &w.nodes[slot]
	n.state = vacant
	if n.generation < math.MaxUint32 {
		n.next, w.firstVacant = w.firstVacant, slot
	}
}

func (w *World) checkParent(parent ID) error {
	if parent != None && !w.Alive(parent) {
		return fmt.Errorf("parent %v is %w", parent, errNotAlive)
	}
	return nil
}

func (w *World) is(id ID, s state) bool {
	if uint(id.slot()) >= uint(len(w.nodes)) {
		return false
	}
	n := &w.nodes[id.slot()]
	return n.generation == id.generation() && n.state == s
}

// id names a slot's latest occupant. For noSlot that is None.
func (w *World) id(slot uint32) ID { return makeID(slot, w.nodes[slot].generation) }

// livingSlot returns the slot of id, or noSlot if it is not alive.
func (w *World) livingSlot(id ID) uint32 {
	if !w.Alive(id) {
		return noSlot
	}
	return id.slot()
}
