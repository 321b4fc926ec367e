package sound

import (
	"math"
	"math/bits"
	"slices"
)

// position is the loudspeaker that a channel is meant for, numbered as the bits of a WAV file's channel mask.
type position int

const (
	left position = iota
	right
	center
	lowFrequency
	backLeft
	backRight
	leftOfCenter
	rightOfCenter
	backCenter
	sideLeft
	sideRight
	topCenter
	topLeft
	topFrontCenter
	topRight
	topBackLeft
	topBackCenter
	topBackRight
)

const halfPower = math.Sqrt2 / 2 // -3 dB

// levels returns how much of a channel each ear gets, in the usual downmix to stereo.
func (p position) levels() Levels {
	switch p {
	case left, leftOfCenter:
		return Levels{1, 0}
	case right, rightOfCenter:
		return Levels{0, 1}
	case backLeft, sideLeft, topLeft, topBackLeft:
		return Levels{halfPower, 0}
	case backRight, sideRight, topRight, topBackRight:
		return Levels{0, halfPower}
	case backCenter, topCenter, topFrontCenter, topBackCenter:
		return Levels{0.5, 0.5}
	case lowFrequency:
		return Levels{}
	default:
		return Levels{halfPower, halfPower}
	}
}

// A layout returns the positions of a file's channels, given their number.
type layout func(count int) []position

// The standard orders of three to eight channels. WAV without a mask has FLAC's order, and Opus has Vorbis's.
var (
	flacOrders = map[int][]position{
		3: {left, right, center},
		4: {left, right, backLeft, backRight},
		5: {left, right, center, backLeft, backRight},
		6: {left, right, center, lowFrequency, backLeft, backRight},
		7: {left, right, center, lowFrequency, backCenter, sideLeft, sideRight},
		8: {left, right, center, lowFrequency, backLeft, backRight, sideLeft, sideRight},
	}
	vorbisOrders = map[int][]position{
		3: {left, center, right},
		4: {left, right, backLeft, backRight},
		5: {left, center, right, backLeft, backRight},
		6: {left, center, right, backLeft, backRight, lowFrequency},
		7: {left, center, right, sideLeft, sideRight, backCenter, lowFrequency},
		8: {left, center, right, sideLeft, sideRight, backLeft, backRight, lowFrequency},
	}
)

// layoutOf follows a channel mask if that names every channel, and otherwise the standard orders.
func layoutOf(mask uint32, orders map[int][]position) layout {
	return func(count int) (channels []position) {
		switch {
		case count <= 2:
			return []position{left, right}[:count]
		case bits.OnesCount32(mask) >= count:
			for rest := mask; len(channels) < count; rest &= rest - 1 {
				channels = append(channels, position(bits.TrailingZeros32(rest)))
			}
			return channels
		case orders[count] != nil:
			return orders[count]
		}
		return append([]position{left, right}, slices.Repeat([]position{center}, count-2)...)
	}
}

// appendStereo mixes samples, in which the channels take turns, down to two channels. Mono goes to both at full level.
func appendStereo(stereo [][2]float32, samples []float32, channels []position) [][2]float32 {
	for frame := range slices.Chunk(samples, len(channels)) {
		sum := [2]float32{frame[0], frame[len(frame)-1]}
		if len(frame) > 2 {
			sum = [2]float32{}
			for i, sample := range frame {
				levels := channels[i].levels()
				sum[0] += sample * levels[0]
				sum[1] += sample * levels[1]
			}
		}
		stereo = append(stereo, sum)
	}
	return stereo
}

// limitPeak turns a whole downmix down if its channels have added up to more than full scale.
func limitPeak(stereo [][2]float32) {
	peak := float32(1)
	for _, sample := range stereo {
		peak = max(peak, sample[0], -sample[0], sample[1], -sample[1])
	}
	for i := range stereo {
		stereo[i][0] /= peak
		stereo[i][1] /= peak
	}
}
