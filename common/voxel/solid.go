package voxel

import (
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/block"
	"github.com/cairn/cairn/common/geom"
)

// Solids is the landscape as something to collide with: every block but air and water. It does
// not depend on what has been streamed. The zero value has none, and two that are equal have the same.
type Solids struct {
	source *source
	probe  *grid
}

// Solids returns those of some settings, which must be the ones that Update is given.
func (w *World) Solids(settings *Settings) Solids {
	if !settings.Enabled {
		return Solids{}
	}
	w.follow(settings)
	return Solids{w.source, &w.probe}
}

// Cell returns the chunk that holds a point, counted in chunks. It is part of [geom.Terrain].
func (Solids) Cell(point mgl32.Vec3) [3]int {
	at := blockAt(point)
	return [3]int{floorDiv(at[0], Size), floorDiv(at[1], Size), floorDiv(at[2], Size)}
}

// CellBounds returns the space that a chunk fills.
func (Solids) CellBounds(cell [3]int) geom.Box {
	corner := lowestBlock(cell).Corner()
	return geom.Box{Min: corner, Max: corner.Add(mgl32.Vec3{Size, Size, Size})}
}

func lowestBlock(cell [3]int) Position {
	return Position{cell[0] * Size, cell[1] * Size, cell[2] * Size}
}

// CellBoxes returns a few boxes that fill what is solid in a chunk, in metres from its lowest corner.
func (s Solids) CellBoxes(cell [3]int) (boxes []geom.Box) {
	chunk := lowestBlock(cell)
	if s.source == nil || chunk[1] < bottom || chunk[1]+Size > top || !(Position{chunk[0], 0, chunk[2]}).Editable() {
		return nil
	}
	s.source.fill(s.probe, chunk[0], chunk[2], Size, Size, 1)
	var left [Size][Size]uint // by y and z, a bit for each x that is solid and in no box yet
	for x := range Size {
		for z := range Size {
			p, _, _ := s.probe.post(x, z)
			for y, id := range p.cells[chunk[1]-bottom:][:Size] {
				if id != block.Air && id != s.source.terrain.water {
					left[y][z] |= 1 << x
				}
			}
		}
	}
	for y := range Size {
		for z := range Size {
			for left[y][z] != 0 {
				boxes = append(boxes, takeBox(&left, y, z))
			}
		}
	}
	return boxes
}

// takeBox grows a box from the first run of a row, along Z and then Y, and clears its bits.
func takeBox(left *[Size][Size]uint, y, z int) geom.Box {
	x := bits.TrailingZeros(left[y][z])
	endX, endY, endZ := x+bits.TrailingZeros(^(left[y][z]>>x)), y, z
	run := uint(1)<<endX - uint(1)<<x
	lacks := func(row uint) bool { return row&run != run }
	for endZ < Size && !lacks(left[y][endZ]) {
		endZ++
	}
	for ; endY < Size && !slices.ContainsFunc(left[endY][z:endZ], lacks); endY++ {
		for k := z; k < endZ; k++ {
			left[endY][k] &^= run
		}
	}
	return geom.Box{Min: mgl32.Vec3{float32(x), float32(y), float32(z)}, Max: mgl32.Vec3{float32(endX), float32(endY), float32(endZ)}}
}
