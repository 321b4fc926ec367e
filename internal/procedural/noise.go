package procedural

import "math"

// random returns a number from 0 to 1 that depends only on its arguments.
func random(keys ...int) float64 {
	var h uint64
	for _, key := range keys { // the mixing step of SplitMix64
		h += uint64(key) + 0x9e3779b97f4a7c15
		h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
		h = (h ^ h>>27) * 0x94d049bb133111eb
		h ^= h >> 31
	}
	return float64(h>>11) / (1 << 53)
}

// jitter is random, from -1 to 1.
func jitter(keys ...int) float64 { return 2*random(keys...) - 1 }

func lerp(a, b, t float64) float64 { return a + (b-a)*t }

func saturate(x float64) float64 { return min(max(x, 0), 1) }

// ramp eases from 0 to 1 as x goes from one edge to the other, in either order.
func ramp(from, to, x float64) float64 {
	t := saturate((x - from) / (to - from))
	return t * t * (3 - 2*t)
}

// split returns the whole part of x, rounded down, and what is left.
func split(x float64) (int, float64) {
	whole := math.Floor(x)
	return int(whole), x - whole
}

func wrap(i, period int) int { return (i%period + period) % period }

// noise blends random values, from -1 to 1, between the points of a unit lattice.
func noise(p vec3, seed int) float64 {
	x, fx := split(p[0])
	y, fy := split(p[1])
	z, fz := split(p[2])
	row := func(y, z int) float64 { return lerp(jitter(seed, x, y, z), jitter(seed, x+1, y, z), ramp(0, 1, fx)) }
	layer := func(z int) float64 { return lerp(row(y, z), row(y+1, z), ramp(0, 1, fy)) }
	return lerp(layer(z), layer(z+1), ramp(0, 1, fz))
}

// zigzag joins random values, from -1 to 1, with straight lines. It has so many
// knots in each unit of x, and then repeats.
func zigzag(x float64, knots, seed int) float64 {
	i, t := split(x * float64(knots))
	return lerp(jitter(seed, wrap(i, knots)), jitter(seed, wrap(i+1, knots)), t)
}

// tilingNoise is gradient noise, from about -1 to 1, with the given number of
// cells across and up a texture. It repeats where the texture does.
func tilingNoise(uv vec2, across, up, seed int) float64 {
	x, fx := split(uv[0] * float64(across))
	y, fy := split(uv[1] * float64(up))
	slope := func(i, j int) float64 {
		cell := wrap(x+i, across) + across*wrap(y+j, up) + seed<<20
		return jitter(2*cell)*(fx-float64(i)) + jitter(2*cell+1)*(fy-float64(j))
	}
	sx := ramp(0, 1, fx)
	return 2 * lerp(lerp(slope(0, 0), slope(1, 0), sx), lerp(slope(0, 1), slope(1, 1), sx), ramp(0, 1, fy))
}

// clouds sums octaves of tilingNoise, each twice as fine as the last and weaker.
func clouds(uv vec2, cells, octaves, seed int) float64 {
	const falloff = 0.65
	sum, weight := 0.0, 0.7
	for octave := range octaves {
		sum += weight * tilingNoise(uv, cells<<octave, cells<<octave, seed+100*octave)
		weight *= falloff
	}
	return sum
}

// spots scatters one point in each cell of a repeating grid. It returns the
// distance to the nearest, in cells, and a random number for that point.
func spots(uv vec2, cells, seed int) (distance, chance float64) {
	x, fx := split(uv[0] * float64(cells))
	y, fy := split(uv[1] * float64(cells))
	distance = math.Inf(1)
	for j := -1; j <= 1; j++ {
		for i := -1; i <= 1; i++ {
			cell := 3*(wrap(x+i, cells)+cells*wrap(y+j, cells)) + seed<<20
			if d := (vec2{float64(i) + random(cell) - fx, float64(j) + random(cell+1) - fy}).Len(); d < distance {
				distance, chance = d, random(cell+2)
			}
		}
	}
	return distance, chance
}
