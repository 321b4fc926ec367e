package obj

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// narrowPositions converts the positions to 32 bits. Those have steps of half a metre at the
// 5,000 km of map coordinates, so a model that lies so far out is moved to the origin first.
func (p *parser) narrowPositions() {
	offset := farCentre(p.bounds())
	if offset != (mgl64.Vec3{}) {
		p.warnings.add(p.placeOf(p.parts[0].faces[0]), fmt.Sprintf(
			"the model is too far out to keep its precision, so the point %.0f, %.0f, %.0f is moved to the origin", offset[0], offset[1], offset[2]))
	}
	p.positions = make([]mgl32.Vec3, len(p.precise))
	for i, position := range p.precise {
		position = position.Sub(offset)
		p.positions[i] = mgl32.Vec3{float32(position[0]), float32(position[1]), float32(position[2])}
	}
	p.precise = nil // a large model needs the memory
}

// bounds returns the box around the vertices that faces use.
func (p *parser) bounds() (low, high mgl64.Vec3) {
	low = p.precise[p.parts[0].corners[0].position]
	high = low
	for _, part := range p.parts {
		for _, c := range part.corners {
			for axis, value := range &p.precise[c.position] {
				if value < low[axis] {
					low[axis] = value
				} else if value > high[axis] {
					high[axis] = value
				}
			}
		}
	}
	return low, high
}

// farCentre returns the centre of a box in whole units, or zero if the box may stay where it is.
func farCentre(low, high mgl64.Vec3) mgl64.Vec3 {
	const (
		farSizes = 10_000  // From here, one step of a float32 is a thousandth of the model.
		farUnits = 100_000 // From here, one step is a centimetre.
	)
	centre, size := low.Add(high).Mul(0.5), high.Sub(low).Len()
	if distance := centre.Len(); size == 0 || distance < size || distance < min(farSizes*size, farUnits) {
		return mgl64.Vec3{}
	}
	return mgl64.Vec3{math.Round(centre[0]), math.Round(centre[1]), math.Round(centre[2])}
}
