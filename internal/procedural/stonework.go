package procedural

import "math"

// The width in metres that one repeat of each texture covers.
const (
	pavingRepeat    = 5
	masonryRepeat   = 4
	limestoneRepeat = 2.2
)

// bond is a repeating pattern of stones laid in courses.
type bond struct {
	courses, stones int     // how many there are up and across one repeat
	unevenness      float64 // how far courses differ in height, from 0 to 0.5
	seed            int
}

// divide cuts each unit into count uneven pieces. It returns the piece that x
// lies in and the distance to its nearer end.
func divide(x float64, count int, unevenness float64, seed int) (piece int, margin float64) {
	cut := func(i int) float64 { return (float64(i) + unevenness*jitter(seed, wrap(i, count))) / float64(count) }
	piece, _ = split(x * float64(count))
	if x < cut(piece) {
		piece--
	} else if x >= cut(piece+1) {
		piece++
	}
	return wrap(piece, count), min(x-cut(piece), cut(piece+1)-x)
}

// stoneAt returns a number for the stone at uv, and the distance to its edge in
// repeats. Corners are rounded and edges chipped.
func (b bond) stoneAt(uv vec2) (stone int, margin float64) {
	const cornerRadius = 0.014
	uv = wobble(uv, 0.0035, 9, b.seed)
	course, up := divide(uv[1], b.courses, b.unevenness, b.seed)
	piece, across := divide(uv[0]+random(b.seed, course, 1), b.stones+course%2, 0.3, b.seed+course+1)
	margin = min(up, across)
	if up < cornerRadius && across < cornerRadius {
		margin = cornerRadius - math.Hypot(cornerRadius-up, cornerRadius-across)
	}
	return b.seed + course*b.stones*2 + piece, margin - 0.005*ramp(0.2, 0.8, clouds(uv, 20, 2, b.seed+2))
}

// color shades a stone in one of the given colours, with dirt or moss in its joints.
func (b bond) color(uv vec2, palette []rgb, joint rgb) rgb {
	stone, margin := b.stoneAt(uv)
	own := uv.Add(vec2{random(stone, 1), random(stone, 2)}) // so that no marking crosses a joint
	color := palette[int(random(stone, 3)*float64(len(palette)))].mix(palette[0], 0.3)
	flaked := ramp(0.1, 0.15, clouds(own, 7, 4, 41))
	color = color.times(1 + 0.06*jitter(stone, 4) + 0.08*clouds(own, 10, 5, 42) - 0.045*flaked +
		0.03*tilingNoise(uv, 190, 190, 43) - 0.14*pits(own, 80, 44) - 0.25*cracks(own, 5, 45))
	color = color.times(1 - 0.14*ramp(0.016, 0, margin))

	mossy := ramp(0, 0.45, clouds(uv, 4, 3, b.seed+3))
	width := 0.0016 + 0.002*mossy
	return color.mix(joint.mix(hex(0x66743e), mossy), ramp(width+0.002, width-0.001, margin))
}

var (
	pavingBond  = bond{courses: 9, stones: 6, unevenness: 0.22, seed: 1000}
	masonryBond = bond{courses: 14, stones: 6, unevenness: 0.15, seed: 2000}

	pavingColors  = []rgb{hex(0xe6d6ba), hex(0xeedebc), hex(0xd4ccbc), hex(0xe8cea6), hex(0xc8c0b2), hex(0xe0c8ac)}
	masonryColors = []rgb{hex(0xd2c3a8), hex(0xe0d0b0), hex(0xb8b0a2), hex(0xd0b48e), hex(0xaea390)}
)

func pavingTexel(uv vec2) rgb { return pavingBond.color(uv, pavingColors, hex(0x786a56)) }

func masonryTexel(uv vec2) rgb { return masonryBond.color(uv, masonryColors, hex(0x675d50)) }

// pavingSpecularTexel polishes the middle of each stone, where feet have worn it.
func pavingSpecularTexel(uv vec2) float64 {
	stone, margin := pavingBond.stoneAt(uv)
	return ramp(0.002, 0.016, margin) * (0.5 + 0.3*random(stone, 5) + 0.3*clouds(uv, 10, 4, 46))
}
