package voxel

import (
	"slices"

	"github.com/cairn/cairn/common/block"
)

// grid is a rectangle of the world, from its bottom to its top, at some scale.
// A voxel larger than a block is whatever the block at its middle is.
type grid struct {
	x, z   int // of its corner, in blocks
	nx, nz int // voxels
	scale  int
	cells  []block.ID

	// All that is below low is solid, and all from high on is air. Both count voxels from the bottom.
	low, high int
}

// post is one upright row of a grid's voxels. Its methods take heights in blocks.
type post struct {
	*grid
	cells []block.ID
}

func (g *grid) reset(x, z, nx, nz, scale int) {
	tall := (top - bottom) / scale
	*g = grid{x: x, z: z, nx: nx, nz: nz, scale: scale, cells: slices.Grow(g.cells[:0], nx*nz*tall)[:nx*nz*tall], low: tall}
	clear(g.cells)
}

// post returns a post, and the place of the blocks that it stands for.
func (g *grid) post(i, j int) (p post, x, z int) {
	tall := (top - bottom) / g.scale
	return post{g, g.cells[(i*g.nz+j)*tall:][:tall]}, g.x + i*g.scale + g.scale/2, g.z + j*g.scale + g.scale/2
}

func (g *grid) postX(x int) int { return floorDiv(x-g.x, g.scale) }
func (g *grid) postZ(z int) int { return floorDiv(z-g.z, g.scale) }

// level returns the first voxel whose middle block is at or above a height.
func (p post) level(y int) int {
	return min(max(y-bottom+(p.scale-1)/2, 0)/p.scale, len(p.cells))
}

func (p post) fill(from, to int, id block.ID) {
	for y, end := p.level(from), p.level(to); y < end; y++ {
		p.cells[y] = id
	}
}

// add fills only the air.
func (p post) add(from, to int, id block.ID) {
	for y, end := p.level(from), p.level(to); y < end; y++ {
		if p.cells[y] == block.Air {
			p.cells[y] = id
		}
	}
	p.note(from, to)
}

// cap sets the highest voxel under a height, so that a thin cover shows at any scale.
func (p post) cap(height int, id block.ID) { p.cells[p.level(height)-1] = id }

// note says that between two heights there may be a surface.
func (p post) note(from, to int) { p.low, p.high = min(p.low, p.level(from)), max(p.high, p.level(to)) }
