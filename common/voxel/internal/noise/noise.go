// Package noise gives numbers that look random but depend only on a seed and a
// place, so that any part of a world can be made without the rest.
package noise

import "math"

// Seed chooses one pattern out of many.
type Seed uint64

// Hash returns 64 well-mixed bits for a point of the whole-number lattice.
func (s Seed) Hash(x, z int) uint64 {
	h := uint64(s) + uint64(x)*0x9e3779b97f4a7c15 + uint64(z)*0xc2b2ae3d27d4eb4f
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	return h ^ h>>32
}

// Fork returns the nth of a family of seeds that have nothing in common.
func (s Seed) Fork(n int) Seed { return Seed(s.Hash(n, -n)) }

// Chance returns a number from 0 up to 1 for a point of the lattice.
func (s Seed) Chance(x, z int) float64 { return float64(s.Hash(x, z)>>11) / (1 << 53) }

// Smooth is gradient noise: rolling hills about one unit wide, mostly between -1 and 1.
func (s Seed) Smooth(x, z float64) float64 {
	left, back := math.Floor(x), math.Floor(z)
	i, j, u, v := int(left), int(back), x-left, z-back
	across := fade(u)
	return Mix(Mix(s.slope(i, j, u, v), s.slope(i+1, j, u-1, v), across),
		Mix(s.slope(i, j+1, u, v-1), s.slope(i+1, j+1, u-1, v-1), across), fade(v))
}

// slope is the height, at an offset, of a random plane through a point of the lattice.
func (s Seed) slope(i, j int, u, v float64) float64 {
	const steepest = 2.0 / (1 << 31)
	h := s.Hash(i, j)
	return (float64(int32(h))*u + float64(int32(h>>32))*v) * steepest
}

func fade(t float64) float64 { return t * t * t * (t*(t*6-15) + 10) }

// Fractal adds up octaves of Smooth, each about twice as fine as the last and half as high.
func (s Seed) Fractal(x, z float64, octaves int) (sum float64) {
	for height := 0.7; octaves > 0; octaves, height = octaves-1, height/2 {
		sum += height * (s+Seed(octaves)).Smooth(x, z)
		x, z = 1.6*x-1.2*z+0.3, 1.2*x+1.6*z+0.7 // turned too, so that the lattices do not line up
	}
	return sum
}

// Mix goes from a to b as t goes from 0 to 1.
func Mix(a, b, t float64) float64 { return a + (b-a)*t }

// Ramp eases from 0 to 1 as x goes from one edge to the other, in either order.
func Ramp(from, to, x float64) float64 {
	switch t := (x - from) / (to - from); {
	case t <= 0:
		return 0
	case t >= 1:
		return 1
	default:
		return t * t * (3 - 2*t)
	}
}
