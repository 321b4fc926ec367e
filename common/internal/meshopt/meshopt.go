// Package meshopt decodes the buffer views of glTF's EXT_meshopt_compression
// and KHR_meshopt_compression. The second adds to the first, and the appendices
// of its specification define every number used here.
package meshopt

import (
	"encoding/binary"
	"errors"
	"fmt"
)

var errDamaged = errors.New("the compressed data is damaged")

// MaxStride is the size in bytes of the largest element.
const MaxStride = 256

// Decode returns count elements of stride bytes. Mode and filter have the names
// that glTF gives them. The caller decides whether so much memory may be taken.
func Decode(data []byte, mode, filter string, count, stride int) ([]byte, error) {
	var decode func(out, data []byte, stride int) error
	fits := stride == 2 || stride == 4
	switch mode {
	case "ATTRIBUTES":
		decode, fits = decodeAttributes, stride > 0 && stride <= MaxStride && stride%4 == 0
	case "TRIANGLES":
		decode, fits = decodeTriangles, fits && count%3 == 0
	case "INDICES":
		decode = decodeIndices
	default:
		return nil, fmt.Errorf("the mode %.16q is unknown", mode)
	}
	if !fits {
		return nil, fmt.Errorf("the mode %s cannot hold %d elements of %d bytes", mode, count, stride)
	}
	out := make([]byte, count*stride)
	if err := decode(out, data, stride); err != nil {
		return nil, err
	}
	if err := unfilter(out, filter, stride); err != nil {
		return nil, err
	}
	return out, nil
}

// stream reads bytes in order. Past its end it gives zeros, and remembers that it did.
type stream struct {
	rest    []byte
	damaged bool
}

func (s *stream) take(count int) []byte {
	if count > len(s.rest) {
		s.damaged = true
		return make([]byte, count)
	}
	taken := s.rest[:count]
	s.rest = s.rest[count:]
	return taken
}

func (s *stream) byte() byte { return s.take(1)[0] }

func (s *stream) varint() uint32 {
	value, size := binary.Uvarint(s.rest)
	if size <= 0 {
		s.damaged = true
		return 0
	}
	s.rest = s.rest[size:]
	return uint32(value)
}

// finish checks that the stream held just what was read.
func (s *stream) finish() error {
	if s.damaged || len(s.rest) > 0 {
		return errDamaged
	}
	return nil
}

// unzigzag turns 0, 1, 2, 3, 4 into 0, -1, 1, -2, 2, in two's complement.
func unzigzag[T uint8 | uint16 | uint32](v T) T { return v>>1 ^ -(v & 1) }
