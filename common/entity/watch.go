package entity

import (
	"bytes"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// Changes returns a count that rises when a call finds the table different from the last call, even after a write through a pointer.
// It keeps a copy of the table and compares the memory, which is many times quicker than comparing each component.
// So it may count a string that was replaced by an equal one, and it cannot see into a slice, a map or a pointer.
func (t *Table[T]) Changes() uint64 {
	seen := &t.seen
	if !bytes.Equal(memoryOf(seen.ids), memoryOf(t.ids)) || !bytes.Equal(memoryOf(seen.values), memoryOf(t.values)) {
		seen.ids, seen.values = append(seen.ids[:0], t.ids...), append(seen.values[:0], t.values...)
		seen.changes++
	}
	return seen.changes
}

// snapshot is a table as Changes last saw it.
type snapshot[T any] struct {
	ids     []ID
	values  []T
	changes uint64
}

func memoryOf[T any](list []T) []byte {
	var element T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(list))), uintptr(len(list))*unsafe.Sizeof(element))
}

// IsAt reports whether an entity's local transform has the same bits as another. It is several times quicker than comparing with [World.Local].
func (w *World) IsAt(id ID, local *geom.Transform) bool {
	type words = [unsafe.Sizeof(geom.Transform{}) / 4]uint32
	return *(*words)(unsafe.Pointer(&w.locals[w.livingSlot(id)])) == *(*words)(unsafe.Pointer(local))
}

// IsUnder is [World.IsAt] for the matrix of an entity's parent, which for a root is the identity.
func (w *World) IsUnder(id ID, parent *mgl32.Mat4) bool {
	type words = [len(mgl32.Mat4{})]uint32
	return *(*words)(unsafe.Pointer(&w.matrices[w.nodes[w.livingSlot(id)].parent])) == *(*words)(unsafe.Pointer(parent))
}
