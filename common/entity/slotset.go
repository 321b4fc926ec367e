package entity

import "math/bits"

const wordBits = 64

// slotSet holds a bit for each slot. It lists the words that are in use, so that
// going through a few slots is quick however many there could be.
type slotSet struct {
	words []uint64
	used  []uint32 // the indices of the words that are not zero
}

// addWord adds the slots of one word.
func (s *slotSet) addWord(index uint32, word uint64) {
	if missing := int(index) + 1 - len(s.words); missing > 0 {
		s.words = append(s.words, make([]uint64, missing)...)
	}
	if s.words[index] == 0 && word != 0 {
		s.used = append(s.used, index)
	}
	s.words[index] |= word
}

func (s *slotSet) add(slot uint32) { s.addWord(slot/wordBits, 1<<(slot%wordBits)) }

func (s *slotSet) addAll(other *slotSet) {
	for _, index := range other.used {
		s.addWord(index, other.words[index])
	}
}

func (s *slotSet) clear() {
	for _, index := range s.used {
		s.words[index] = 0
	}
	s.used = s.used[:0]
}

// drain visits each slot, and leaves the set empty.
func (s *slotSet) drain(visit func(slot uint32)) {
	for _, index := range s.used {
		for word := s.words[index]; word != 0; word &= word - 1 {
			visit(index*wordBits + uint32(bits.TrailingZeros64(word)))
		}
	}
	s.clear()
}
