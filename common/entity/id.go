package entity

import "fmt"

// ID names one entity of one [World]. It holds the index of a slot, which is
// reused, and that slot's generation, which tells its occupants apart.
type ID uint64

// None is the ID of no entity, and the parent of every root.
const None ID = 0

const indexBits = 32

func makeID(slot, generation uint32) ID { return ID(generation)<<indexBits | ID(slot) }

func (id ID) slot() uint32       { return uint32(id) }
func (id ID) generation() uint32 { return uint32(id >> indexBits) }

// Index returns a small number that no other living entity has, for keeping
// data about entities in an array. It is 0 only for [None], and passes to a
// new entity once this one is destroyed.
func (id ID) Index() int { return int(id.slot()) }

// String returns the index and the generation, as in "12v3", or "none".
func (id ID) String() string {
	if id == None {
		return "none"
	}
	return fmt.Sprintf("%dv%d", id.slot(), id.generation())
}
