package hdr

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// Encode returns a Radiance file of the colours that a function gives. Row 0 is the top.
func Encode(width, height int, colorAt func(x, y int) mgl32.Vec3) []byte {
	data := fmt.Appendf(nil, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n", height, width)
	var channels [len(rgbe{})][]byte
	for y := range height {
		for x := range width {
			pixel := toRGBE(colorAt(x, y))
			if width < 8 { // The format cannot compress so short a row.
				data = append(data, pixel[:]...)
				continue
			}
			for i := range channels {
				channels[i] = append(channels[i][:x], pixel[i])
			}
		}
		if width >= 8 {
			data = append(data, 2, 2, byte(width>>8), byte(width))
			for _, values := range channels {
				data = appendRuns(data, values)
			}
		}
	}
	return data
}

// appendRuns writes what readChannel reads.
func appendRuns(data, values []byte) []byte {
	const shortestRun, longest = 3, 127
	runAt := func(start int) (length int) {
		for start+length < len(values) && length < longest && values[start+length] == values[start] {
			length++
		}
		return length
	}
	for len(values) > 0 {
		count := runAt(0)
		if count >= shortestRun {
			data = append(data, byte(128+count), values[0])
		} else {
			for count < min(len(values), longest) && runAt(count) < shortestRun {
				count++
			}
			data = append(append(data, byte(count)), values[:count]...)
		}
		values = values[count:]
	}
	return data
}
