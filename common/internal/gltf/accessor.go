package gltf

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
)

// The component types, which are OpenGL's numbers.
const (
	signedByte    = 5120
	unsignedByte  = 5121
	signedShort   = 5122
	unsignedShort = 5123
	unsignedInt   = 5125
	float         = 5126
)

const floatBytes = 4

var (
	componentBytes = map[integer]int{signedByte: 1, unsignedByte: 1, signedShort: 2, unsignedShort: 2, unsignedInt: 4, float: 4}
	// The only matrices that glTF itself uses are MAT4, which need no padding.
	typeWidths = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
)

// table is the content of an accessor: rows of width numbers. The zero table
// stands for an attribute that is left out.
type table struct {
	values []float32
	width  int
}

func (t table) rows() int { return len(t.values) / max(t.width, 1) }

// row returns nothing from the zero table, so copying it leaves a default in place.
func (t table) row(i int) []float32 { return t.values[i*t.width : (i+1)*t.width] }

// table reads an accessor of one of the given types. The values are shared
// between callers, and are all finite.
func (c *converter) table(index integer, types ...string) (table, error) {
	a, err := c.accessor(index, types...)
	if err != nil {
		return table{}, err
	}
	values, ok := c.floats[index]
	if !ok {
		if values, err = decode(c, a, floatReader(a)); err != nil {
			return table{}, fmt.Errorf("accessor %d: %w", index, err)
		}
		for i, value := range values {
			if !(math.Abs(float64(value)) <= maxCoordinate) { // also true of NaN
				values[i] = 0
				c.warn("accessor %d holds numbers that are not finite or are beyond %g; using 0", index, maxCoordinate)
			}
		}
		c.floats[index] = values
	}
	return table{values, typeWidths[a.Type]}, nil
}

// attribute reads the attribute called name, if there is one. Unless rows is 0, it must have as many.
func (c *converter) attribute(from attributes, name string, rows int, types ...string) (table, error) {
	if !from[name].given {
		return table{}, nil
	}
	t, err := c.table(from[name].index, types...)
	if err == nil && rows != 0 && t.rows() != rows {
		err = fmt.Errorf("its count is %d, but the other attributes have %d", t.rows(), rows)
	}
	if err != nil {
		return table{}, fmt.Errorf("%s: %w", name, err)
	}
	return t, nil
}

// indices reads an accessor of vertex numbers, which float32 could not hold exactly.
func (c *converter) indices(index integer) ([]uint32, error) {
	a, err := c.accessor(index, "SCALAR")
	if err != nil {
		return nil, err
	}
	read, err := indexReader(a.ComponentType)
	var values []uint32
	if err == nil {
		values, err = decode(c, a, read)
	}
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", index, err)
	}
	return values, nil
}

func (c *converter) accessor(index integer, types ...string) (*accessor, error) {
	a, err := item(c.doc.Accessors, "accessor", index)
	switch {
	case err != nil:
		return nil, err
	case !slices.Contains(types, a.Type):
		return nil, fmt.Errorf("accessor %d has the type %.16q, not %s", index, a.Type, types[0])
	case componentBytes[a.ComponentType] == 0:
		return nil, fmt.Errorf("accessor %d has the unknown component type %d", index, a.ComponentType)
	}
	return a, nil
}

// decode is the one place that knows how accessors are laid out.
func decode[T float32 | uint32](c *converter, a *accessor, read func([]byte) T) ([]T, error) {
	count, width, size := int(a.Count), typeWidths[a.Type], componentBytes[a.ComponentType]
	var stored elements
	var err error
	if a.BufferView.given {
		stored, err = c.elements(a.BufferView.index, a.ByteOffset, count, width*size)
	} else {
		err = c.checkUnstored(count)
	}
	if err == nil {
		err = c.spend(count, width*floatBytes)
	}
	if err != nil {
		return nil, err
	}

	values := make([]T, count*width)
	set := func(row int, element []byte) {
		for i := range width {
			values[row*width+i] = read(element[i*size:])
		}
	}
	if a.BufferView.given {
		for row := range count {
			set(row, stored.at(row))
		}
	}
	if a.Sparse != nil {
		if err := c.eachSparse(a, width*size, set); err != nil {
			return nil, fmt.Errorf("sparse data: %w", err)
		}
	}
	return values, nil
}

// checkUnstored bounds an accessor without a buffer view, which starts as
// zeros. A real one goes with others of its length, which the files do store.
func (c *converter) checkUnstored(count int) error {
	const alwaysAllowed = 1 << 16
	if limit := max(c.inputBytes, alwaysAllowed); count > limit {
		return fmt.Errorf("it has no buffer view, and %w", tooMany("elements", limit))
	}
	return nil
}

// eachSparse calls set for each element that a sparse accessor replaces.
func (c *converter) eachSparse(a *accessor, elementBytes int, set func(row int, element []byte)) error {
	s := a.Sparse
	if s.Count > a.Count {
		return fmt.Errorf("it replaces %d elements of %d", s.Count, a.Count)
	}
	readIndex, err := indexReader(s.Indices.ComponentType)
	if err != nil {
		return err
	}
	rows, err := c.elements(s.Indices.BufferView, s.Indices.ByteOffset, int(s.Count), componentBytes[s.Indices.ComponentType])
	if err != nil {
		return err
	}
	values, err := c.elements(s.Values.BufferView, s.Values.ByteOffset, int(s.Count), elementBytes)
	if err != nil {
		return err
	}
	for i := range int(s.Count) {
		row := int(readIndex(rows.at(i)))
		if row >= int(a.Count) {
			return fmt.Errorf("index %d is out of range: there are %d elements", row, a.Count)
		}
		set(row, values.at(i))
	}
	return nil
}

// elements are evenly spaced in a buffer view, and known to lie within it.
type elements struct {
	data   []byte
	stride int
}

func (e elements) at(i int) []byte { return e.data[i*e.stride:] }

func (c *converter) elements(view, offset integer, count, size int) (elements, error) {
	data, stride, err := c.view(view)
	if err != nil {
		return elements{}, err
	}
	if stride == 0 { // left out, or written as 0: both mean packed
		stride = size
	}
	if stride < size {
		return elements{}, fmt.Errorf("buffer view %d has a stride of %d, but an element takes %d bytes", view, stride, size)
	}
	if room := len(data) - int(offset); room < 0 || count > 0 && (room < size || count-1 > (room-size)/stride) {
		return elements{}, fmt.Errorf("a count of %d from byte %d does not fit the %d bytes of buffer view %d", count, offset, len(data), view)
	}
	return elements{data[offset:], stride}, nil
}

func indexReader(componentType integer) (func([]byte) uint32, error) {
	switch componentType {
	case unsignedByte:
		return func(b []byte) uint32 { return uint32(b[0]) }, nil
	case unsignedShort:
		return func(b []byte) uint32 { return uint32(binary.LittleEndian.Uint16(b)) }, nil
	case unsignedInt:
		return binary.LittleEndian.Uint32, nil
	}
	return nil, errors.New("indices must be unsigned integers")
}

func floatReader(a *accessor) func([]byte) float32 {
	var read func([]byte) float32
	var largest float32
	switch a.ComponentType {
	case signedByte:
		read, largest = func(b []byte) float32 { return float32(int8(b[0])) }, math.MaxInt8
	case unsignedByte:
		read, largest = func(b []byte) float32 { return float32(b[0]) }, math.MaxUint8
	case signedShort:
		read, largest = func(b []byte) float32 { return float32(int16(binary.LittleEndian.Uint16(b))) }, math.MaxInt16
	case unsignedShort:
		read, largest = func(b []byte) float32 { return float32(binary.LittleEndian.Uint16(b)) }, math.MaxUint16
	case unsignedInt:
		read, largest = func(b []byte) float32 { return float32(binary.LittleEndian.Uint32(b)) }, math.MaxUint32
	default:
		return func(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }
	}
	if !a.Normalized {
		return read
	}
	return func(b []byte) float32 { return max(read(b)/largest, -1) }
}
