// Package suballoc hands out aligned pieces of a range of bytes and takes them back.
package suballoc

import (
	"cmp"
	"slices"
)

// Span is a piece of the range.
type Span struct {
	Offset, Size uint64
	padding      uint64 // before Offset; as gaps, these slivers would slow every search
}

func (s Span) end() uint64 { return s.Offset + s.Size }

// Allocator is a first-fit allocator that merges neighbouring gaps.
type Allocator struct {
	gaps []Span // in order of offset, never touching
	size uint64
	used uint64
}

// New returns an allocator with size bytes, all free.
func New(size uint64) *Allocator {
	a := &Allocator{}
	a.Grow(size)
	return a
}

// Grow extends the range to a larger size.
func (a *Allocator) Grow(size uint64) {
	added := Span{Offset: a.size, Size: size - a.size}
	a.size, a.used = size, a.used+added.Size
	a.Return(added)
}

// Size returns the number of bytes in the range.
func (a *Allocator) Size() uint64 { return a.size }

// AlignUp rounds value up to a multiple of alignment.
func AlignUp(value, alignment uint64) uint64 { return (value + alignment - 1) / alignment * alignment }

// Take returns size bytes, at least one, at a multiple of alignment, or false if no gap holds them.
func (a *Allocator) Take(size, alignment uint64) (Span, bool) {
	for i, gap := range a.gaps {
		offset := AlignUp(gap.Offset, alignment)
		taken := Span{offset, size, offset - gap.Offset}
		if taken.end() > gap.end() {
			continue
		}
		if taken.end() == gap.end() {
			a.gaps = slices.Delete(a.gaps, i, i+1)
		} else {
			a.gaps[i] = Span{Offset: taken.end(), Size: gap.end() - taken.end()}
		}
		a.used += size
		return taken, true
	}
	return Span{}, false
}

// Return frees a span that came from Take. It ignores the zero span.
func (a *Allocator) Return(s Span) {
	if s.Size == 0 {
		return
	}
	a.used -= s.Size
	s = Span{Offset: s.Offset - s.padding, Size: s.Size + s.padding}
	first, _ := slices.BinarySearchFunc(a.gaps, s.Offset, func(gap Span, offset uint64) int {
		return cmp.Compare(gap.Offset, offset)
	})
	last := first // the gaps from first up to last are merged into s
	if last < len(a.gaps) && a.gaps[last].Offset == s.end() {
		s.Size += a.gaps[last].Size
		last++
	}
	if first > 0 && a.gaps[first-1].end() == s.Offset {
		first--
		s = Span{Offset: a.gaps[first].Offset, Size: a.gaps[first].Size + s.Size}
	}
	a.gaps = slices.Replace(a.gaps, first, last, s)
}

// Used returns the number of bytes that are taken.
func (a *Allocator) Used() uint64 { return a.used }
