package noise

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSmoothIsSmoothAndCentred(t *testing.T) {
	const samples, step = 20_000, 0.001
	var mean, square, alike float64
	one, other := Seed(1).Fork(1), Seed(1).Fork(2)
	for i := range samples {
		x, z := float64(i%200)*0.5-50-step/2, float64(i/200)*0.73-40 // every other step crosses a line of the lattice
		value := one.Smooth(x, z)
		assert.Less(t, math.Abs(one.Smooth(x+step, z)-value), 8*step)
		mean, square, alike = mean+value/samples, square+value*value/samples, alike+value*other.Smooth(x, z)/samples
	}
	assert.InDelta(t, 0, mean, 0.02)
	assert.InDelta(t, 0.35, math.Sqrt(square), 0.05)
	assert.InDelta(t, 0, alike, 0.02, "forks have nothing in common")
}
