// Package wav writes WAV files in memory.
package wav

import (
	"encoding/binary"
	"math"
	"math/bits"
)

const sampleBytes = 2

// AppendSample adds a sample from -1 to 1 to the data of a file. Channels take turns.
func AppendSample(data []byte, sample float64) []byte {
	return binary.LittleEndian.AppendUint16(data, uint16(int16(math.Round(min(max(sample, -1), 1)*math.MaxInt16))))
}

// File returns the data with a header before it.
func File(data []byte, channels, rate int) []byte {
	const pcm = 1
	return withHeader(data, pcm, sampleBytes, channels, rate)
}

// MuLawFile returns a file of one channel in the µ-law of G.711, which has a byte for each sample: a sign, 3 bits of exponent and 4 of mantissa, all inverted.
func MuLawFile(samples []float64, rate int) []byte {
	const muLaw, bias, largest = 7, 132, 32635
	data := make([]byte, len(samples))
	for i, sample := range samples {
		size := uint(min(math.Round(math.Abs(sample)*math.MaxInt16), largest)) + bias
		exponent := bits.Len(size) - 8
		data[i] = ^(byte(exponent<<4) | byte(size>>(exponent+3))&0x0f)
		if sample < 0 {
			data[i] &= 0x7f
		}
	}
	return withHeader(data, muLaw, 1, 1, rate)
}

func withHeader(data []byte, format uint16, sampleBytes, channels, rate int) []byte {
	const formatBytes, headerBytes = 16, 44
	order, file := binary.LittleEndian, make([]byte, 0, headerBytes+len(data))
	file = order.AppendUint32(append(file, "RIFF"...), uint32(headerBytes-8+len(data)))
	file = order.AppendUint32(append(file, "WAVEfmt "...), formatBytes)
	file = order.AppendUint16(order.AppendUint16(file, format), uint16(channels))
	file = order.AppendUint32(order.AppendUint32(file, uint32(rate)), uint32(rate*channels*sampleBytes))
	file = order.AppendUint16(order.AppendUint16(file, uint16(channels*sampleBytes)), uint16(8*sampleBytes))
	file = order.AppendUint32(append(file, "data"...), uint32(len(data)))
	return append(file, data...)
}
