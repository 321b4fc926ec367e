package obj

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/cairn/cairn/common/internal/precision"
)

// narrowPositions converts the positions to 32 bits. Those have steps of half a metre at the
// 5,000 km of map coordinates, so a model that lies so far out is moved to the origin first.
func (p *parser) narrowPositions() {
	offset := precision.FarCentre(p.bounds())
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
