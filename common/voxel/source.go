package voxel

import (
	"github.com/cairn/cairn/common/block"
)

// source says what every block of the world is. It never changes, so workers
// share it without a lock: an edit makes a new one.
type source struct {
	blocks  *block.Set
	terrain *terrain
	edits   map[tile][]placed
}

// tile is a square of Size by Size blocks, counted from the origin.
type tile [2]int

type placed struct {
	at Position
	id block.ID
}

func (s *source) fill(g *grid, x, z, nx, nz, scale int) {
	g.reset(x, z, nx, nz, scale)
	for i := range nx {
		for j := range nz {
			s.terrain.ground(g.post(i, j))
		}
	}
	s.terrain.plant(g)
	for i := floorDiv(x, Size); len(s.edits) > 0 && i*Size < x+nx*scale; i++ {
		for j := floorDiv(z, Size); j*Size < z+nz*scale; j++ {
			for _, edit := range s.edits[tile{i, j}] {
				g.apply(edit)
			}
		}
	}
}

func (g *grid) apply(edit placed) {
	i, j, y := g.postX(edit.at[0]), g.postZ(edit.at[2]), edit.at[1]
	if i < 0 || i >= g.nx || j < 0 || j >= g.nz {
		return
	}
	if p, x, z := g.post(i, j); x == edit.at[0] && z == edit.at[2] {
		p.fill(y, y+1, edit.id)
		p.note(y, y+1)
	}
}
