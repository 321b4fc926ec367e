package procedural

import "math"

// The rock texture has one row of runes carved across it, and is blank elsewhere.
const (
	runeCount = 8
	runeRow   = 0.5 // the v of the row's middle
	blankRow  = 0   // the v furthest from it
)

// stroke is a curve, traced as t goes from 0 to 1, in a square from -1 to 1.
type stroke func(t float64) vec2

func line(from, to vec2) stroke {
	return func(t float64) vec2 { return from.Add(to.Sub(from).Mul(t)) }
}

// spiral winds anticlockwise, from start to end in turns, as its radius changes.
func spiral(center vec2, fromRadius, toRadius, start, end float64) stroke {
	return func(t float64) vec2 {
		sin, cos := math.Sincos(2 * math.Pi * lerp(start, end, t))
		return center.Add(vec2{cos, sin}.Mul(lerp(fromRadius, toRadius, t)))
	}
}

func arc(center vec2, radius, start, end float64) stroke {
	return spiral(center, radius, radius, start, end)
}

func dot(at vec2) stroke { return arc(at, 0.06, 0, 1) }

func wave(y float64) stroke {
	return func(t float64) vec2 { return vec2{1.7*t - 0.85, y + 0.17*math.Sin(3*math.Pi*t)} }
}

// runes are made-up signs after prehistoric rock carvings: a spiral, a mountain,
// water, the sun, a cairn, a rainbow, a star and the moon.
var runes = [runeCount][]stroke{
	{spiral(vec2{}, 0.05, 1, 0, 1.8)},
	{line(vec2{-0.85, -0.8}, vec2{0, 0.85}), line(vec2{0, 0.85}, vec2{0.85, -0.8}), dot(vec2{0, -0.55})},
	{wave(-0.7), wave(0), wave(0.7)},
	{arc(vec2{}, 0.8, 0, 1), dot(vec2{})},
	{line(vec2{-0.8, -0.75}, vec2{0.8, -0.75}), line(vec2{-0.45, 0}, vec2{0.45, 0}), dot(vec2{0, 0.72})},
	{arc(vec2{0, -0.1}, 0.85, -0.12, 0.62), arc(vec2{0, -0.1}, 0.3, -0.12, 0.62)},
	{arc(vec2{1, 1}, 1, 0.5, 0.75), arc(vec2{-1, 1}, 1, 0.75, 1), arc(vec2{-1, -1}, 1, 0, 0.25), arc(vec2{1, -1}, 1, 0.25, 0.5)},
	{arc(vec2{}, 0.8, 0.4, 1.1), dot(vec2{0, 0.1}), dot(vec2{0, 0.8})},
}

// runeDistance returns how far uv is from the nearest stroke, in letter widths,
// up to the reach of the glow.
func runeDistance(uv vec2) float64 {
	const halfSize, segments, reach = 0.36, 28, 0.2
	letter, across := split(uv[0] * runeCount)
	p := vec2{across - 0.5, (uv[1] - runeRow) * runeCount}
	nearest := reach
	if math.Abs(p[1]) > halfSize+nearest {
		return nearest
	}
	for _, trace := range runes[wrap(letter, runeCount)] {
		for i := range segments {
			from := trace(float64(i) / segments).Mul(halfSize)
			along := trace(float64(i+1) / segments).Mul(halfSize).Sub(from)
			t := saturate(p.Sub(from).Dot(along) / along.Dot(along))
			nearest = min(nearest, p.Sub(from.Add(along.Mul(t))).Len())
		}
	}
	return nearest
}

func rockTexel(uv vec2) float64 {
	level := 0.84 + 0.14*clouds(uv, 5, 6, 50) + 0.04*tilingNoise(wobble(uv, 0.03, 3, 51), 3, 22, 53) +
		0.06*tilingNoise(uv, 140, 140, 54) - 0.14*pits(uv, 70, 55) - 0.14*cracks(uv, 4, 56)
	distance, chance := spots(wobble(uv, 0.016, 24, 58), 13, 60)
	lichen := ramp(0.4*chance, 0.4*chance-0.08, distance) * ramp(-0.1, 0.3, tilingNoise(uv, 3, 3, 61))
	level = lerp(level, 0.97, 0.7*lichen)
	return level * (1 - 0.48*ramp(0.068, 0.03, runeDistance(uv)))
}

func runeGlowTexel(uv vec2) float64 {
	distance := runeDistance(uv)
	return max(ramp(0.055, 0.022, distance), 0.3*ramp(0.2, 0, distance))
}
