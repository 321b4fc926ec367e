// Package suballoc hands out aligned pieces of a range of bytes and takes them back.
package suballoc

import (
	"cmp"
	"slices"
)

// Span is a piece of the range.
type Span struct{ Offset, Size uint64 }

func (s Span) end() uint64 { return s.Offset + s.Size }

// Allocator is a first-fit allocator that merges neighbouring gaps.
type Allocator struct {
	gaps []Span // in order of offset, never touching
	used uint64
}

// New returns an allocator with size bytes, all free.
func New(size uint64) *Allocator { return &Allocator{gaps: []Span{{0, size}}} }

// AlignUp rounds value up to a multiple of alignment.
func AlignUp(value, alignment uint64) uint64 { return (value + alignment - 1) / alignment * alignment }

// Take returns size bytes, at least one, at a multiple of alignment, or false if no gap holds them.
func (a *Allocator) Take(size, alignment uint64) (Span, bool) {
	for i, gap := range a.gaps {
		taken := Span{AlignUp(gap.Offset, alignment), size}
		if taken.end() > gap.end() {
			continue
		}
		rest := []Span{{gap.Offset, taken.Offset - gap.Offset}, {taken.end(), gap.end() - taken.end()}}
		a.gaps = slices.Replace(a.gaps, i, i+1, slices.DeleteFunc(rest, func(s Span) bool { return s.Size == 0 })...)
		a.used += size
		return taken, true
	}
	return Span{}, false
}

// Return frees a span that came from Take.
func (a *Allocator) Return(s Span) {
	a.used -= s.Size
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
		s = Span{a.gaps[first].Offset, a.gaps[first].Size + s.Size}
	}
	a.gaps = slices.Replace(a.gaps, first, last, s)
}

// Used returns the number of bytes that are taken.
func (a *Allocator) Used() uint64 { return a.used }
