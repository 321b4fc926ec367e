package draco

import (
	"encoding/binary"
	"errors"
	"fmt"
)

var errUnexpected = errors.New("draco_encoder wrote a form of Draco that is not known here; export the model without compression")

// reader reads Draco's sequential encoding. After its first error it gives only zeros.
type reader struct {
	rest []byte
	room int // bytes that the mesh may still take
	err  error
}

func parse(data []byte, maxBytes int) (*Mesh, error) {
	const header = "DRACO\x02\x02\x01\x00" // version 2.2, triangles, sequential
	const hasMetadata = 1 << 15
	r := reader{rest: data, room: maxBytes}
	r.expect(string(r.take(len(header))) == header)
	if flags := r.number(2); flags&hasMetadata != 0 {
		r.skipMetadata()
	}
	m := &Mesh{Attributes: map[int]Attribute{}}
	triangles := r.varint()
	m.Points = r.varint()
	m.Indices = r.indices(3*triangles, m.Points)
	r.attributes(m)
	if r.expect(len(r.rest) == 0); r.err != nil {
		return nil, r.err
	}
	return m, nil
}

// skipMetadata passes over a tree of names and values for some attributes, and one for the mesh.
func (r *reader) skipMetadata() {
	skipName := func() { r.take(r.number(1)) }
	skipTree := func() {
		for pending := 1; pending > 0 && r.err == nil; {
			for entries := r.varint(); entries > 0 && r.err == nil; entries-- {
				skipName()
				r.take(r.varint())
			}
			if pending += r.varint() - 1; pending > 0 {
				skipName() // of the next branch
			}
		}
	}
	for trees := r.varint(); trees > 0 && r.err == nil; trees-- {
		r.varint() // the attribute's ID
		skipTree()
	}
	skipTree()
}

func (r *reader) indices(count, points int) []byte {
	const uncompressed = 1
	r.expect(r.number(1) == uncompressed)
	out := r.allocate(4 * count)
	for at := 0; at < len(out); at += 4 {
		var index int
		switch {
		case points < 1<<8:
			index = r.number(1)
		case points < 1<<16:
			index = r.number(2)
		case points < 1<<21:
			index = r.varint()
		default:
			index = r.number(4)
		}
		binary.LittleEndian.PutUint32(out[at:], uint32(index))
	}
	return out
}

// attributes reads a description of each attribute, then how each is encoded, and then their values.
func (r *reader) attributes(m *Mesh) {
	const plain, integers = 0, 1
	r.expect(r.number(1) == 1) // all attributes are in one group
	var ids []int
	for count := r.varint(); count > 0 && r.err == nil; count-- {
		r.take(1) // the meaning, which glTF gives too
		a := Attribute{Type: DataType(r.number(1)), Components: r.number(1)}
		r.take(1) // whether it is normalized, likewise
		r.expect(typeBytes[a.Type] > 0 && a.Components > 0)
		id := r.varint()
		ids, m.Attributes[id] = append(ids, id), a
	}
	for i, encoding := range r.take(len(ids)) {
		a := m.Attributes[ids[i]]
		a.Data = r.allocate(m.Points * a.Components * typeBytes[a.Type])
		if encoding == integers {
			r.integers(a)
		} else if r.expect(encoding == plain) {
			copy(a.Data, r.take(len(a.Data)))
		}
		m.Attributes[ids[i]] = a
	}
}

// integers reads values that are each a difference from the point before, wrapped around within their range.
func (r *reader) integers(a Attribute) {
	const method = "\x00\x01\x01" // differences, wrapped, entropy coded
	if len(a.Data) == 0 || !r.expect(string(r.take(len(method))) == method) {
		return
	}
	size := typeBytes[a.Type]
	symbols := r.symbols(len(a.Data)/size, a.Components)
	lowest, highest := int(int32(r.number(4))), int(int32(r.number(4)))
	previous := make([]int, a.Components)
	for i, symbol := range symbols {
		zigzag := int(symbol)
		value := min(max(previous[i%a.Components], lowest), highest) + (zigzag>>1 ^ -(zigzag & 1))
		if value > highest {
			value -= highest - lowest + 1
		} else if value < lowest {
			value += highest - lowest + 1
		}
		previous[i%a.Components] = value
		for b := range size {
			a.Data[i*size+b] = byte(value >> (8 * b))
		}
	}
}

// expect notes an error unless ok, and reports whether there has been none.
func (r *reader) expect(ok bool) bool {
	if !ok && r.err == nil {
		r.err = errUnexpected
	}
	return r.err == nil
}

func (r *reader) allocate(size int) []byte {
	if r.err == nil && size > r.room {
		r.err = fmt.Errorf("the mesh would take more than the limit of %d MiB", r.room>>20)
	}
	if r.err != nil {
		return nil
	}
	r.room -= size
	return make([]byte, size)
}

func (r *reader) take(count int) []byte {
	if !r.expect(count <= len(r.rest)) {
		return nil
	}
	taken := r.rest[:count]
	r.rest = r.rest[count:]
	return taken
}

// number reads an unsigned number of size bytes.
func (r *reader) number(size int) int { return littleEndian(r.take(size)) }

func littleEndian(data []byte) (value int) {
	for i, b := range data {
		value |= int(b) << (8 * i)
	}
	return value
}

func (r *reader) varint() int {
	value, size := binary.Uvarint(r.rest)
	if !r.expect(size > 0 && value < 1<<32) {
		return 0
	}
	r.rest = r.rest[size:]
	return int(value)
}
