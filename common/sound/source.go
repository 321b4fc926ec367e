package sound

// #include <stdint.h>
import "C"

import (
	"io"
	"runtime/cgo"
	"unsafe"
)

// readBytes is how much of a file is read at a time.
const readBytes = 16 << 10

// source is a file, or a part of one, that is read piece by piece. A read that fails counts as the end of the file.
type source struct{ *io.SectionReader }

// fill returns as much of buffer as the bytes from an offset fill.
func (s source) fill(buffer []byte, at int64) []byte {
	n, _ := s.ReadAt(buffer, at)
	return buffer[:n]
}

// peek returns count bytes from an offset, or fewer at the end.
func (s source) peek(at int64, count int) []byte { return s.fill(make([]byte, count), at) }

func (s source) has(at int64, text string) bool { return string(s.peek(at, len(text))) == text }

// slice returns the part between two offsets, which may lie beyond the end.
func (s source) slice(from, to int64) source {
	from, to = min(from, s.Size()), min(to, s.Size())
	return source{io.NewSectionReader(s, from, to-from)}
}

// cairnSoundRead is how the C code in sndfile.go reads a source.
//
//export cairnSoundRead
func cairnSoundRead(handle C.uintptr_t, to unsafe.Pointer, count, at C.int64_t) C.int64_t {
	return C.int64_t(len(cgo.Handle(handle).Value().(source).fill(unsafe.Slice((*byte)(to), count), int64(at))))
}
