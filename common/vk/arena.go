package vk

// #include <stdlib.h>
import "C"

import (
	"bytes"
	"sync"
	"unsafe"
)

// arena is the C memory that holds the arguments of one call.
type arena struct {
	block    []byte
	used     int
	overflow []unsafe.Pointer // allocations that did not fit in the block
	next     *arena
}

// arenaBytes is enough for any call but those that carry SPIR-V or long lists.
const arenaBytes = 16 << 10

// idleArenas has one arena for each call that was ever in progress at once. A
// sync.Pool would drop them, and their C memory with them.
var idleArenas struct {
	sync.Mutex
	first *arena
}

func takeArena() *arena {
	idleArenas.Lock()
	defer idleArenas.Unlock()
	a := idleArenas.first
	if a == nil {
		return &arena{block: unsafe.Slice((*byte)(C.malloc(arenaBytes)), arenaBytes)}
	}
	idleArenas.first = a.next
	return a
}

func (a *arena) release() {
	for _, memory := range a.overflow {
		C.free(memory)
	}
	a.overflow, a.used = a.overflow[:0], 0
	idleArenas.Lock()
	a.next, idleArenas.first = idleArenas.first, a
	idleArenas.Unlock()
}

// reserve returns zeroed memory, aligned for any Vulkan type.
func (a *arena) reserve(size int) unsafe.Pointer {
	const alignment = 8
	size = (size + alignment - 1) &^ (alignment - 1)
	var memory []byte
	if a.used+size <= len(a.block) {
		memory = a.block[a.used : a.used+size]
		a.used += size
	} else {
		memory = unsafe.Slice((*byte)(C.malloc(C.size_t(size))), size)
		a.overflow = append(a.overflow, address(memory))
	}
	clear(memory)
	return address(memory)
}

func place[T any](a *arena) *T { return &placeList[T](a, 1)[0] }

func placeList[T any](a *arena, n int) []T {
	if n == 0 {
		return nil
	}
	var element T
	return unsafe.Slice((*T)(a.reserve(n*int(unsafe.Sizeof(element)))), n)
}

func address[T any](list []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(list)) }

func copyList[T any](a *arena, from []T) unsafe.Pointer {
	list := placeList[T](a, len(from))
	copy(list, from)
	return address(list)
}

func copyOne[T any](a *arena, from *T) unsafe.Pointer {
	if from == nil {
		return nil
	}
	one := place[T](a)
	*one = *from
	return unsafe.Pointer(one)
}

// string returns a C string. An empty one is null, which Vulkan reads as absent.
func (a *arena) string(s string) unsafe.Pointer {
	if s == "" {
		return nil
	}
	text := placeList[byte](a, len(s)+1)
	copy(text, s)
	return address(text)
}

func (a *arena) strings(from []string) unsafe.Pointer {
	list := placeList[unsafe.Pointer](a, len(from))
	for i, s := range from {
		list[i] = a.string(s)
	}
	return address(list)
}

func goString(text []byte) string {
	text, _, _ = bytes.Cut(text, []byte{0})
	return string(text)
}

func bool32(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

// sharedCount returns the count of arrays that share one. Some may be absent;
// taking the shortest of the rest keeps the driver from reading past an end.
func sharedCount(lengths ...int) int {
	count := 0
	for _, length := range lengths {
		if length > 0 && (count == 0 || length < count) {
			count = length
		}
	}
	return count
}

// enumerate asks for a count and then for the items, and again if more appeared in between.
func enumerate[T any, Count uint32 | uint](a *arena, call func(count, items unsafe.Pointer) Result) ([]T, Result) {
	count := place[Count](a)
	for {
		if result := call(unsafe.Pointer(count), nil); result < 0 || *count == 0 {
			return nil, result
		}
		list := placeList[T](a, int(*count))
		if result := call(unsafe.Pointer(count), address(list)); result != Incomplete {
			return list[:min(len(list), int(*count))], result
		}
	}
}

// findInChain returns the struct of one type among those that hang from a pNext.
func findInChain(next unsafe.Pointer, sType StructureType) unsafe.Pointer {
	type header struct {
		sType StructureType
		pNext unsafe.Pointer
	}
	for (*header)(next).sType != sType {
		next = (*header)(next).pNext
	}
	return next
}
