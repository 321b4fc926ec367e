package polygon

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// grid sorts the corners of a face into cells, so that an ear is tested against
// the few corners near it and not against all.
type grid struct {
	low, size mgl64.Vec2
	side      int     // cells along each axis
	heads     []int32 // for each cell, its first corner
	next      []int32 // for each corner, the next in its cell
}

// reset empties g and spreads about one cell a corner over ring.
func (g *grid) reset(ring []corner) {
	low, high := ring[0].at, ring[0].at
	for _, c := range ring {
		for axis := range 2 {
			low[axis], high[axis] = min(low[axis], c.at[axis]), max(high[axis], c.at[axis])
		}
	}
	g.low, g.size, g.side = low, high.Sub(low), int(math.Sqrt(float64(len(ring))))
	g.next = slices.Grow(g.next[:0], len(ring))[:len(ring)]
	g.heads = g.heads[:0]
	for range g.side * g.side {
		g.heads = append(g.heads, none)
	}
}

func (g *grid) add(corner int32, at mgl64.Vec2) {
	x, y := g.cell(at)
	g.next[corner], g.heads[y*g.side+x] = g.first(x, y), corner
}

func (g *grid) first(x, y int) int32 { return g.heads[y*g.side+x] }

func (g *grid) cell(at mgl64.Vec2) (x, y int) {
	var cell [2]int
	for axis := range cell {
		if g.size[axis] > 0 {
			cell[axis] = min(int((at[axis]-g.low[axis])/g.size[axis]*float64(g.side)), g.side-1)
		}
	}
	return cell[0], cell[1]
}
