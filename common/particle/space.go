package particle

import (
	"math/bits"

	"github.com/cairn/cairn/common/internal/suballoc"
)

const (
	// spaceSlots of 32 bytes make the largest buffer that every device can bind.
	spaceSlots = 1 << 22
	leastSlots = 1 << 14
)

// Slots are a run of places for particles in a [Space]. The zero value is none.
type Slots struct{ First, Count uint32 }

// Space shares out the places in one buffer of particles, up to 4,194,304 of them. Its zero value is empty.
type Space struct {
	free     *suballoc.Allocator
	capacity uint32
}

// Take returns count slots side by side, or none if there is no room.
func (s *Space) Take(count uint64) Slots {
	if s.free == nil {
		s.free = suballoc.New(spaceSlots)
	}
	taken, _ := s.free.Take(max(count, 1), 1)
	if end := uint32(taken.Offset + taken.Size); end > s.capacity {
		s.capacity = max(uint32(1)<<bits.Len32(end-1), leastSlots)
	}
	return Slots{uint32(taken.Offset), uint32(taken.Size)}
}

// Return gives back what came from Take.
func (s *Space) Return(slots Slots) {
	if slots.Count > 0 {
		s.free.Return(suballoc.Span{Offset: uint64(slots.First), Size: uint64(slots.Count)})
	}
}

// Capacity returns how many slots the buffer must have. It doubles as needed, and never shrinks.
func (s *Space) Capacity() uint32 { return s.capacity }
