// Package wav writes 16-bit WAV files in memory.
package wav

import (
	"encoding/binary"
	"math"
)

const sampleBytes = 2

// AppendSample adds a sample from -1 to 1 to the data of a file. Channels take turns.
func AppendSample(data []byte, sample float64) []byte {
	return binary.LittleEndian.AppendUint16(data, uint16(int16(math.Round(min(max(sample, -1), 1)*math.MaxInt16))))
}

// File returns the data with a header before it.
func File(data []byte, channels, rate int) []byte {
	const pcm, formatBytes, headerBytes = 1, 16, 44
	order, file := binary.LittleEndian, make([]byte, 0, headerBytes+len(data))
	file = order.AppendUint32(append(file, "RIFF"...), uint32(headerBytes-8+len(data)))
	file = order.AppendUint32(append(file, "WAVEfmt "...), formatBytes)
	file = order.AppendUint16(order.AppendUint16(file, pcm), uint16(channels))
	file = order.AppendUint32(order.AppendUint32(file, uint32(rate)), uint32(rate*channels*sampleBytes))
	file = order.AppendUint16(order.AppendUint16(file, uint16(channels*sampleBytes)), 8*sampleBytes)
	file = order.AppendUint32(append(file, "data"...), uint32(len(data)))
	return append(file, data...)
}
