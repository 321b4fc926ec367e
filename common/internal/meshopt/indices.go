package meshopt

import "encoding/binary"

// decodeIndices reads indices that are each a difference from one of two earlier ones.
func decodeIndices(out, data []byte, stride int) error {
	const header, tailBytes = 0xd1, 4
	if len(data) < 1+tailBytes || data[0] != header {
		return errDamaged
	}
	s := stream{rest: data[1 : len(data)-tailBytes]}
	var last [2]uint32
	for len(out) > 0 && !s.damaged {
		code := s.varint()
		last[code&1] += unzigzag(code >> 1)
		out = putIndex(out, last[code&1], stride)
	}
	return s.finish()
}

// putIndex writes an index at the start of out, and returns the rest.
func putIndex(out []byte, index uint32, stride int) []byte {
	if stride == 2 {
		binary.LittleEndian.PutUint16(out, uint16(index))
	} else {
		binary.LittleEndian.PutUint32(out, index)
	}
	return out[stride:]
}

// decodeTriangles reads a byte of code for each triangle. Most triangles share an
// edge with a recent one, and their third vertex is recent or is the next unused.
func decodeTriangles(out, data []byte, stride int) error {
	const header, tableBytes = 0xe1, 16
	count := len(out) / stride / 3
	if len(data) < 1+count+tableBytes || data[0] != header {
		return errDamaged
	}
	codes, table := data[1:][:count], data[len(data)-tableBytes:]
	d := triangleDecoder{stream: stream{rest: data[1+count : len(data)-tableBytes]}}
	for _, code := range codes {
		var a, b, c uint32
		if code < 0xf0 {
			edge := d.edges.get(code >> 4)
			a, b, c = edge[0], edge[1], d.thirdVertex(code&15)
		} else {
			a, b, c = d.loneTriangle(code, table)
			d.edges.push([2]uint32{b, a})
		}
		d.edges.push([2]uint32{c, b})
		d.edges.push([2]uint32{a, c})
		for _, index := range [...]uint32{a, b, c} {
			out = putIndex(out, index, stride)
		}
	}
	return d.finish()
}

type triangleDecoder struct {
	stream
	next     uint32 // the lowest vertex that has not been used
	last     uint32 // the vertex that was last written out in full
	edges    recent[[2]uint32]
	vertices recent[uint32]
}

// Two codes for a vertex mean the same everywhere. Most others name a recent vertex.
const nextVertex, writtenVertex = 0, 15

func (d *triangleDecoder) newVertex(code byte) uint32 {
	if code == nextVertex {
		d.next++
		return d.next - 1
	}
	d.last += unzigzag(d.varint())
	return d.last
}

// thirdVertex completes a triangle that starts with a recent edge.
func (d *triangleDecoder) thirdVertex(code byte) (vertex uint32) {
	const beforeLast, afterLast = 13, 14
	switch code {
	case nextVertex, writtenVertex:
		vertex = d.newVertex(code)
	case beforeLast:
		d.last--
		vertex = d.last
	case afterLast:
		d.last++
		vertex = d.last
	default:
		return d.vertices.get(code)
	}
	d.vertices.push(vertex)
	return vertex
}

// loneTriangle reads a triangle that shares no recent edge.
func (d *triangleDecoder) loneTriangle(code byte, table []byte) (a, b, c uint32) {
	first, others := byte(nextVertex), table[code&15]
	if code >= 0xfe {
		if others = d.byte(); others == 0 {
			d.next = 0
		}
	}
	if code == 0xff {
		first = writtenVertex
	}
	var corners [3]uint32
	before := d.vertices // ages count from the start of the triangle
	for i, code := range [...]byte{first, others >> 4, others & 15} {
		if code == nextVertex || code == writtenVertex {
			corners[i] = d.newVertex(code)
			d.vertices.push(corners[i])
		} else {
			corners[i] = before.get(code - 1)
		}
	}
	return corners[0], corners[1], corners[2]
}

// recent holds the last 16 items that were pushed.
type recent[T any] struct {
	items  [16]T
	newest byte
}

func (r *recent[T]) push(item T) {
	r.newest++
	r.items[r.newest%16] = item
}

func (r *recent[T]) get(age byte) T { return r.items[(r.newest-age)%16] }
