package cooked

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"unsafe"
)

var errDamaged = errors.New("the cooked file is damaged")

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// codec moves values to a stream or from one. One description of each type
// serves both ways, so writing and reading cannot drift apart. After a failure
// it does nothing, and callers look at err once.
type codec struct {
	out  io.Writer // when writing
	in   io.Reader // when reading
	left int64     // bytes that in still holds
	sum  uint32    // CRC-32C of the bytes so far
	err  error
}

func (c *codec) reading() bool { return c.in != nil }

func (c *codec) require(ok bool) {
	if !ok && c.err == nil {
		c.err = errDamaged
	}
}

func (c *codec) bytes(data []byte) {
	const chunkBytes = 256 << 10 // still in the CPU's cache when it is summed
	for len(data) > 0 && c.err == nil {
		chunk := data[:min(len(data), chunkBytes)]
		if c.reading() {
			_, c.err = io.ReadFull(c.in, chunk)
			c.left -= int64(len(chunk))
		} else {
			_, c.err = c.out.Write(chunk)
		}
		c.sum = crc32.Update(c.sum, castagnoli, chunk)
		data = data[len(chunk):]
	}
}

// checksum covers everything before it.
func (c *codec) checksum() {
	want := c.sum
	stored := want
	plain(c, &stored)
	c.require(stored == want)
}

// constant is a value that a reader must find as it is.
func (c *codec) constant(want uint32) {
	stored := want
	plain(c, &stored)
	c.require(stored == want)
}

// count moves the length of a list, and refuses one that the rest of the stream
// is too short to hold, before anything is allocated for it.
func (c *codec) count(length int, itemBytes uintptr) int {
	var data [8]byte
	binary.LittleEndian.PutUint64(data[:], uint64(length))
	c.bytes(data[:])
	count := binary.LittleEndian.Uint64(data[:])
	if c.reading() {
		c.require(c.left >= 0 && count <= uint64(c.left)/uint64(itemBytes))
	}
	if c.err != nil {
		return 0
	}
	return int(count)
}

func (c *codec) text(s *string) {
	data := []byte(*s)
	if array(c, &data); c.reading() {
		*s = string(data)
	}
}

func (c *codec) flag(b *bool) {
	var stored uint8
	if *b {
		stored = 1
	}
	if plain(c, &stored); c.reading() {
		*b = stored != 0
	}
}

func integer[T ~int](c *codec, value *T) {
	stored := int32(*value)
	if plain(c, &stored); c.reading() {
		*value = T(stored)
	}
}

// plain moves a value as it lies in memory. T must hold only numbers of a fixed
// size, with no padding.
func plain[T any](c *codec, value *T) {
	c.bytes(unsafe.Slice((*byte)(unsafe.Pointer(value)), unsafe.Sizeof(*value)))
}

// array moves a list of plain values in one piece, which is what makes loading fast.
func array[T any](c *codec, values *[]T) {
	var item T
	count := c.count(len(*values), unsafe.Sizeof(item))
	if count == 0 {
		return
	}
	if c.reading() {
		*values = make([]T, count)
	}
	c.bytes(unsafe.Slice((*byte)(unsafe.Pointer(&(*values)[0])), uintptr(count)*unsafe.Sizeof(item)))
}

// list moves a list item by item. It grows as items are read, so a false count
// costs no memory.
func list[T any](c *codec, values *[]T, move func(*codec, *T)) {
	count := c.count(len(*values), 1)
	for i := 0; i < count && c.err == nil; i++ {
		if c.reading() {
			*values = append(*values, *new(T))
		}
		move(c, &(*values)[i])
	}
}
