package meshopt

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"
)

// unfilter undoes a filter, which made the elements easier to compress.
func unfilter(out []byte, filter string, stride int) error {
	switch {
	case filter == "" || filter == "NONE":
	case filter == "OCTAHEDRAL" && (stride == 4 || stride == 8):
		eachVector(out, stride, octahedral)
	case filter == "QUATERNION" && stride == 8:
		eachVector(out, stride, quaternion)
	case filter == "COLOR" && (stride == 4 || stride == 8):
		eachVector(out, stride, color)
	case filter == "EXPONENTIAL" && stride%4 == 0:
		for number := range slices.Chunk(out, 4) {
			packed := int32(binary.LittleEndian.Uint32(number))
			exponent, mantissa := packed>>24, packed<<8>>8
			binary.LittleEndian.PutUint32(number, math.Float32bits(float32(math.Ldexp(float64(mantissa), int(exponent)))))
		}
	default:
		return fmt.Errorf("there is no filter %.16q for elements of %d bytes", filter, stride)
	}
	return nil
}

// eachVector replaces each element, which is four signed bytes or shorts. It
// tells convert the largest value that one of them can have.
func eachVector(out []byte, stride int, convert func(in [4]int, largest int) [4]float64) {
	for element := range slices.Chunk(out, stride) {
		var in [4]int
		if stride == 4 {
			for i := range in {
				in[i] = int(int8(element[i]))
			}
			for i, value := range convert(in, math.MaxInt8) {
				element[i] = byte(int(math.Round(value)))
			}
			continue
		}
		for i := range in {
			in[i] = int(int16(binary.LittleEndian.Uint16(element[2*i:])))
		}
		for i, value := range convert(in, math.MaxInt16) {
			binary.LittleEndian.PutUint16(element[2*i:], uint16(int(math.Round(value))))
		}
	}
}

// octahedral unfolds a point of a square into a unit vector. The third number says what stands for 1.
func octahedral(in [4]int, largest int) [4]float64 {
	x, y := float64(in[0]), float64(in[1])
	z := float64(in[2]) - math.Abs(x) - math.Abs(y)
	if z < 0 {
		x, y = x-math.Copysign(z, x), y-math.Copysign(z, y)
	}
	scale := float64(largest) / math.Sqrt(x*x+y*y+z*z)
	return [4]float64{x * scale, y * scale, z * scale, float64(in[3])}
}

// quaternion restores the largest component. The fourth number says which that is, and what stands for 1.
func quaternion(in [4]int, largest int) (out [4]float64) {
	omitted, one := in[3]&3, float64(in[3]|3)
	remainder := 1.0
	for i := range 3 {
		component := float64(in[i]) / one / math.Sqrt2
		out[(omitted+1+i)%4] = component * float64(largest)
		remainder -= component * component
	}
	out[omitted] = math.Sqrt(max(remainder, 0)) * float64(largest)
	return out
}

// color turns YCoCg into RGB. The highest bit that is set in alpha marks the precision.
func color(in [4]int, largest int) [4]float64 {
	unsigned := 2*largest + 1
	y, co, cg, alpha := in[0]&unsigned, in[1], in[2], in[3]&unsigned
	one := 1<<bits.Len(uint(alpha)) - 1
	alpha = alpha<<1&one | alpha&1
	scale := float64(unsigned) / float64(one)
	return [4]float64{float64(y+co-cg) * scale, float64(y+cg) * scale, float64(y-co-cg) * scale, float64(alpha) * scale}
}
