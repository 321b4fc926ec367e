package meshopt

import (
	"encoding/binary"
	"math/bits"
)

// Elements are stored as differences from the element before, in blocks. A block
// holds the first byte of each of its elements, then the second, and so on. Each
// such plane is cut into groups, which take as few bits as their differences need.
const (
	blockBytes    = 8192
	maxBlockCount = 256 // elements
	groupCount    = 16  // elements
	channelBytes  = 4   // of an element, which share one kind of difference
)

func decodeAttributes(out, data []byte, stride int) error {
	const version0, version1 = 0xa0, 0xa1
	if len(data) == 0 || data[0] != version0 && data[0] != version1 {
		return errDamaged
	}
	// The tail holds the element before the first, and in version 1 a mode for each channel.
	isVersion1, modes := data[0] == version1, make([]byte, stride/channelBytes)
	tail, paddedTail := stride, max(stride, 32)
	if isVersion1 {
		tail += len(modes)
		paddedTail = max(tail, 24)
	}
	if len(data) < 1+paddedTail {
		return errDamaged
	}
	baseline := data[len(data)-tail:][:stride]
	copy(modes, data[len(data)-tail+stride:])

	s := stream{rest: data[1 : len(data)-paddedTail]}
	blockCount := min(blockBytes/stride/groupCount*groupCount, maxBlockCount)
	for rest := out; len(rest) > 0 && !s.damaged; {
		count := min(blockCount, len(rest)/stride)
		s.block(rest, count, stride, isVersion1)
		rest = rest[count*stride:]
	}
	if err := s.finish(); err != nil {
		return err
	}
	return addDifferences(out, baseline, modes)
}

// block reads the differences of count elements into out.
func (s *stream) block(out []byte, count, stride int, isVersion1 bool) {
	var controls []byte
	if isVersion1 {
		controls = s.take(stride / channelBytes)
	}
	for b := range stride {
		var plane [maxBlockCount]byte
		switch {
		case !isVersion1:
			s.groups(plane[:], count, [4]int{0, 2, 4, 8})
		case twoBits(controls, b) == 0:
			s.groups(plane[:], count, [4]int{0, 1, 2, 4})
		case twoBits(controls, b) == 1:
			s.groups(plane[:], count, [4]int{1, 2, 4, 8})
		case twoBits(controls, b) == 3: // 2 leaves the plane zero
			copy(plane[:], s.take(count))
		}
		for i, difference := range plane[:count] {
			out[i*stride+b] = difference
		}
	}
}

func twoBits(packed []byte, i int) byte { return packed[i/4] >> (i % 4 * 2) & 3 }

// groups reads a plane, each of whose groups chooses one of four widths in bits.
func (s *stream) groups(plane []byte, count int, widths [4]int) {
	groups := (count + groupCount - 1) / groupCount
	choices := s.take((groups + 3) / 4)
	for g := range groups {
		group, width := plane[g*groupCount:][:groupCount], widths[twoBits(choices, g)]
		packed := s.take(groupCount * width / 8)
		if width == 0 || width == 8 {
			copy(group, packed)
			continue
		}
		escape := byte(1<<width - 1) // stands for a whole byte that follows the group
		for i := range group {
			shift := 8 - width - i*width%8
			if width == 1 { // only single bits start at the low end
				shift = i % 8
			}
			if group[i] = packed[i*width/8] >> shift & escape; group[i] == escape {
				group[i] = s.byte()
			}
		}
	}
}

// addDifferences turns differences into elements, in place.
func addDifferences(out, previous, modes []byte) error {
	const ofBytes, ofShorts, ofBits = 0, 1, 2
	le, stride := binary.LittleEndian, len(previous)
	for ; len(out) > 0; previous, out = out, out[stride:] {
		for channel, mode := range modes {
			now, before := out[channel*channelBytes:], previous[channel*channelBytes:]
			switch {
			case mode == ofBytes:
				for i := range channelBytes {
					now[i] = before[i] + unzigzag(now[i])
				}
			case mode == ofShorts:
				for i := 0; i < channelBytes; i += 2 {
					le.PutUint16(now[i:], le.Uint16(before[i:])+unzigzag(le.Uint16(now[i:])))
				}
			case mode&15 == ofBits: // the rest of the mode says how far they were rotated
				le.PutUint32(now, le.Uint32(before)^bits.RotateLeft32(le.Uint32(now), -int(mode>>4)))
			default:
				return errDamaged
			}
		}
	}
	return nil
}
