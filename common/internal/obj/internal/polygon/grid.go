package polygon

import (
	"iter"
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
	at = g.inCells(at)
	cell := g.clamp(at[1])*g.side + g.clamp(at[0])
	g.next[corner], g.heads[cell] = g.heads[cell], corner
}

// under yields the first corner, or none, of each cell that a triangle touches.
// It goes row by row, as the box around a long, slanted triangle is mostly empty.
func (g *grid) under(a, b, c mgl64.Vec2) iter.Seq[int32] {
	const margin = 1e-6 // of a cell, against rounding
	a, b, c = g.inCells(a), g.inCells(b), g.inCells(c)
	return func(yield func(int32) bool) {
		for row := g.clamp(min(a[1], b[1], c[1])); row <= g.clamp(max(a[1], b[1], c[1])); row++ {
			left, right := span([3]mgl64.Vec2{a, b, c}, float64(row)-margin, float64(row+1)+margin)
			for column := g.clamp(left - margin); column <= g.clamp(right+margin); column++ {
				if !yield(g.heads[row*g.side+column]) {
					return
				}
			}
		}
	}
}

// span returns how far left and right a triangle reaches between two heights.
func span(triangle [3]mgl64.Vec2, bottom, top float64) (left, right float64) {
	left, right = math.Inf(1), math.Inf(-1)
	for i, from := range triangle {
		if bottom <= from[1] && from[1] <= top {
			left, right = min(left, from[0]), max(right, from[0])
		}
		to := triangle[(i+1)%3]
		for _, y := range [2]float64{bottom, top} {
			if (from[1] < y) != (to[1] < y) {
				x := from[0] + (to[0]-from[0])*(y-from[1])/(to[1]-from[1])
				left, right = min(left, x), max(right, x)
			}
		}
	}
	return left, right
}

// inCells measures a point in cells from the low corner of the grid.
func (g *grid) inCells(at mgl64.Vec2) (cells mgl64.Vec2) {
	for axis := range cells {
		if g.size[axis] > 0 {
			cells[axis] = (at[axis] - g.low[axis]) / g.size[axis] * float64(g.side)
		}
	}
	return cells
}

func (g *grid) clamp(cells float64) int { return int(min(max(cells, 0), float64(g.side-1))) }
