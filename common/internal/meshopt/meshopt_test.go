package meshopt

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The files in testdata are what meshoptimizer 1.3 made of elements and indices below.
var samples = []struct {
	name, mode    string
	count, stride int
}{
	{"attributes0", "ATTRIBUTES", 300, 12}, {"attributes1", "ATTRIBUTES", 300, 12},
	{"triangles", "TRIANGLES", 330, 4}, {"indices", "INDICES", 330, 4},
}

// elements fill two blocks, and suit each of the three kinds of difference in turn.
func elements() (data []byte) {
	le := binary.LittleEndian
	for i := range 300 {
		data = append(data, 7, byte(i/9), byte(i), byte(i*i*i>>5))
		data = le.AppendUint16(le.AppendUint16(data, uint16(i*97)), uint16(i*i))
		data = le.AppendUint32(data, uint32(byte(i*i*31>>2))<<13|0x40000155)
	}
	return data
}

// indices are a strip, a row of quads, scattered triangles, a new start from 0, a closed fan and a falling strip.
func indices() (list []uint32) {
	for i := range uint32(40) {
		list = append(list, i, i+1+i%2, i+2-i%2)
	}
	for i := uint32(100); i < 120; i++ {
		list = append(list, i, i+1, i+50, i+50, i+1, i+51)
	}
	for i := range uint32(60) {
		list = append(list, i*i*7%23+i%3*23)
	}
	list = append(list, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 7, 10, 11, 70000, 12)
	return append(list, 200, 201, 202, 200, 202, 203, 203, 202, 201, 300, 299, 298, 298, 299, 297)
}

func read(t testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name + ".bin")
	require.NoError(t, err)
	return data
}

func numbers[T int8 | uint8 | int16 | uint16 | uint32 | float32](t *testing.T, data []byte) []T {
	list := make([]T, len(data)/binary.Size(T(0)))
	_, err := binary.Decode(data, binary.LittleEndian, list)
	require.NoError(t, err)
	return list
}

func TestAttributes(t *testing.T) {
	for _, name := range []string{"attributes0", "attributes1"} {
		got, err := Decode(read(t, name), "ATTRIBUTES", "", 300, 12)
		require.NoError(t, err)
		assert.Equal(t, elements(), got, name)
	}
}

func TestIndices(t *testing.T) {
	want := indices()
	wide, err := Decode(read(t, "indices"), "INDICES", "NONE", len(want), 4)
	require.NoError(t, err)
	assert.Equal(t, want, numbers[uint32](t, wide))
	narrow, err := Decode(read(t, "indices"), "INDICES", "NONE", len(want), 2)
	require.NoError(t, err)
	assert.Equal(t, []uint16{0, 1, 2, 1, 3, 2}, numbers[uint16](t, narrow)[:6])
}

func TestTrianglesKeepTheirWinding(t *testing.T) {
	want := indices()
	data, err := Decode(read(t, "triangles"), "TRIANGLES", "", len(want), 4)
	require.NoError(t, err)
	got := numbers[uint32](t, data)
	for i := 0; i < len(want); i += 3 {
		a, b, c := want[i], want[i+1], want[i+2]
		require.Contains(t, [][]uint32{{a, b, c}, {b, c, a}, {c, a, b}}, got[i:i+3], "triangle %d", i/3)
	}
}

func TestFilters(t *testing.T) {
	apply := func(filter, element string) []byte {
		data, err := hex.DecodeString(element)
		require.NoError(t, err)
		require.NoError(t, unfilter(data, filter, len(data)))
		return data
	}
	times := func(one float64, v ...float64) []float64 {
		return []float64{one * v[0], one * v[1], one * v[2], one * v[3]}
	}
	// The shorts were made with 12 bits.
	assert.InDeltaSlice(t, times(math.MaxInt8, 0.48, -0.6, -0.64, -1), numbers[int8](t, apply("OCTAHEDRAL", "53a47f81")), 1.5)
	assert.InDeltaSlice(t, times(math.MaxInt16, 0.48, -0.6, 0.64, 1), numbers[int16](t, apply("OCTAHEDRAL", "3b0236fdff07ff7f")), 16)
	assert.InDeltaSlice(t, times(math.MaxInt16, 0.1, -0.5, 0.7, 0.5), numbers[int16](t, apply("QUATERNION", "a705210159fafe07")), 16)
	assert.InDeltaSlice(t, times(math.MaxUint8, 0.8, 0.4, 0.2, 0.6), numbers[uint8](t, apply("COLOR", "734cf4cc")), 1.5)
	assert.InDeltaSlice(t, times(math.MaxUint16, 0.2, 0.4, 0.8, 1), numbers[uint16](t, apply("COLOR", "330734fb33ffff0f")), 32)
	assert.Equal(t, []float32{-1.5, 1000}, numbers[float32](t, apply("EXPONENTIAL", "00d0fff3803e00fc")))
	assert.ErrorContains(t, unfilter(nil, "QUATERNION", 4), "no filter")
}

func TestDataOfTheWrongLengthIsRefused(t *testing.T) {
	for _, s := range samples {
		data := read(t, s.name)
		for _, wrong := range [][]byte{nil, data[:len(data)/2], data[:len(data)-1], slices.Concat(data, []byte{0})} {
			_, err := Decode(wrong, s.mode, "", s.count, s.stride)
			assert.ErrorIs(t, err, errDamaged, "%d bytes of %s", len(wrong), s.name)
		}
	}
}

// FuzzDecode checks that any bytes give an error or as many elements as were asked for.
func FuzzDecode(f *testing.F) {
	for _, s := range samples {
		for _, filter := range []string{"", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"} {
			f.Add(read(f, s.name), s.mode, filter, uint16(s.count), uint8(s.stride))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, mode, filter string, count uint16, stride uint8) {
		if out, err := Decode(data, mode, filter, int(count), int(stride)); err == nil {
			require.Len(t, out, int(count)*int(stride))
		}
		_ = unfilter(slices.Clone(data[:len(data)/8*8]), filter, 8)
	})
}
