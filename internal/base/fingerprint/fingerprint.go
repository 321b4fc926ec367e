// Package fingerprint recognises the content of a file about as fast as it can be read.
//
// A fingerprint is the length and two different 32-bit CRCs, which CPUs compute
// several times faster than SHA-256. Two files of one length agree by accident
// once in 2^64 times. It is no defence against someone who wants them to agree.
package fingerprint

import (
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Sum is a fingerprint. The zero Sum stands for a file that cannot be read.
type Sum struct {
	Size int64
	CRC  [2]uint32
}

// Of returns the fingerprint of data, to which more can be written.
func Of(data []byte) Sum {
	sum := Sum{CRC: [2]uint32{1, 1}} // so that an empty file differs from a missing one
	_, _ = sum.Write(data)
	return sum
}

// OfFile takes the results of an Open, and reads and closes the file.
func OfFile(file fs.File, err error) Sum {
	if err != nil {
		return Sum{}
	}
	defer func() { _ = file.Close() }() // only read from
	const chunkBytes = 128 << 10        // stays in the CPU's cache for both CRCs
	sum := Of(nil)
	// The wrapper hides the file's WriteTo, which would use a smaller buffer.
	if _, err := io.CopyBuffer(&sum, struct{ io.Reader }{file}, make([]byte, chunkBytes)); err != nil {
		return Sum{}
	}
	return sum
}

// Write adds data to what s covers. It never fails.
func (s *Sum) Write(data []byte) (int, error) {
	s.Size += int64(len(data))
	s.CRC[0] = crc32.Update(s.CRC[0], crc32.IEEETable, data)
	s.CRC[1] = crc32.Update(s.CRC[1], castagnoli, data)
	return len(data), nil
}

// String returns the size, a hyphen and the CRCs in hexadecimal.
func (s Sum) String() string { return fmt.Sprintf("%d-%08x%08x", s.Size, s.CRC[0], s.CRC[1]) }
