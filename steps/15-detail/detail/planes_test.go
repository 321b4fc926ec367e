package detail

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPlanesChargeForLeavingTheSurfaceOrABorder(t *testing.T) {
	m := newWorkingMesh(sheet(2, flat)) // Point 1 is in the middle of the lower border, and point 4 in the middle of the square.
	cost := func(point int, move vector) float64 { return m.planes[point].at(m.positions[point].add(move)) }
	assert.InDelta(t, 0, cost(4, vector{0.3, 0.2, 0}), 1e-12, "Moving within a flat surface should be free.")
	assert.InDelta(t, 0.01, cost(4, vector{0, 0, 0.1}), 1e-12, "Leaving the surface should cost the squared distance.")
	assert.InDelta(t, 0, cost(1, vector{0.3, 0, 0}), 1e-12, "Moving along a border should be free.")
	assert.InDelta(t, 0.04, cost(1, vector{0, 0.2, 0}), 1e-12, "Moving across a border should cost the squared distance.")
}
