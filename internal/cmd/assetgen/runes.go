package main

import "math"

// The rock texture has one row of runes carved across it, and is blank elsewhere.
const (
	runeCount = 8
	runeRow   = 0.5 // the v of the row's middle
	blankRow  = 0   // the v furthest from it
)

// runeStrokes draws made-up letters. Each word is a line through keys of a
// numeric keypad, with 1 at the bottom left and 9 at the top right.
var runeStrokes = [runeCount][]string{
	{"28", "486"}, {"24862"}, {"17", "7651"}, {"7931", "45"},
	{"28", "759"}, {"183", "46"}, {"8462"}, {"17", "39", "753"},
}

// runeDistance returns how far uv is from the nearest stroke, in letter widths.
func runeDistance(uv vec2) float64 {
	const halfWidth, halfHeight = 0.24, 0.38
	letter, across := split(uv[0] * runeCount)
	p := vec2{across - 0.5, (uv[1] - runeRow) * runeCount}
	key := func(digit byte) vec2 {
		return vec2{halfWidth * (float64((digit-'1')%3) - 1), halfHeight * (float64((digit-'1')/3) - 1)}
	}
	nearest := math.Inf(1)
	for _, stroke := range runeStrokes[wrap(letter, runeCount)] {
		for i := range len(stroke) - 1 {
			from, along := key(stroke[i]), key(stroke[i+1]).Sub(key(stroke[i]))
			t := saturate(p.Sub(from).Dot(along) / along.Dot(along))
			nearest = min(nearest, p.Sub(from.Add(along.Mul(t))).Len())
		}
	}
	return nearest
}

func rockTexel(uv vec2) float64 {
	level := 0.8 + 0.12*clouds(uv, 5, 6, 50) + 0.04*tilingNoise(wobble(uv, 0.03, 3, 51), 3, 22, 53) +
		0.06*tilingNoise(uv, 140, 140, 54) - 0.2*pits(uv, 56, 55) - 0.25*cracks(uv, 4, 56)
	distance, chance := spots(wobble(uv, 0.016, 24, 58), 13, 60)
	lichen := ramp(0.4*chance, 0.4*chance-0.08, distance) * ramp(-0.1, 0.3, tilingNoise(uv, 3, 3, 61))
	level = lerp(level, 0.97, 0.7*lichen)
	return level * (1 - 0.52*ramp(0.075, 0.035, runeDistance(uv)))
}

func runeGlowTexel(uv vec2) float64 {
	distance := runeDistance(uv)
	return max(ramp(0.06, 0.025, distance), 0.3*ramp(0.24, 0, distance))
}
