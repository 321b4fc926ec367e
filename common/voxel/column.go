package voxel

import (
	"slices"

	"github.com/cairn/cairn/common/block"
)

// Columns come in levels of detail. One of a level above 0 covers the ground of four of the level below.
const (
	nearLevel = -1 // as level 0, but meshed as near
	topLevel  = 3
)

// column names a stack of chunks, from the bottom of the world to the top. The chunks of a
// stack share their heights and their trees, so they are generated together.
type column struct {
	x, z  int // of its corner, in blocks
	level int
}

func (c column) scale() int { return 1 << max(c.level, 0) }
func (c column) width() int { return Size * c.scale() }

// built is a column's geometry. Its chunks go from the top down, and count their words from 0.
type built struct {
	chunks []Chunk
	words  []uint32
}

// builder is the memory that one worker needs.
type builder struct {
	mesher     Mesher
	grid, edge grid
	cells      Cells
	geometry   Geometry
}

func (b *builder) generate(s *source, c column) {
	scale := c.scale()
	s.fill(&b.grid, c.x-scale, c.z-scale, padded, padded, scale)
	if c.level <= 0 {
		return
	}
	// The next column may be drawn a level finer, and so have air where we suppose
	// rock. A face that we took for hidden would then be a crack.
	half, g := scale/2, &b.grid
	for _, side := range [2]struct{ post, offset int }{{0, -half}, {Size + 1, c.width()}} {
		s.fill(&b.edge, c.x+side.offset, c.z, 1, 2*Size, half)
		for k := range 2 * Size {
			g.open(side.post, 1+k/2, &b.edge, 0, k, s.blocks)
		}
		s.fill(&b.edge, c.x, c.z+side.offset, 2*Size, 1, half)
		for k := range 2 * Size {
			g.open(1+k/2, side.post, &b.edge, k, 0, s.blocks)
		}
	}
}

// open clears the voxels of a post wherever one of twice the detail can be seen through.
func (g *grid) open(i, j int, finer *grid, fi, fj int, blocks *block.Set) {
	p, _, _ := g.post(i, j)
	fine, _, _ := finer.post(fi, fj)
	for y := finer.low; y < 2*g.high; y++ {
		if id := fine.cells[y]; !blocks.Opaque(id) && blocks.Opaque(p.cells[y/2]) {
			p.cells[y/2], g.low = id, min(g.low, y/2)
		}
	}
}

// mesh hands the mesher each chunk of the generated column that may have a surface.
func (b *builder) mesh(blocks *block.Set, c column, out *built) {
	out.chunks, out.words = out.chunks[:0], out.words[:0]
	for layer := (b.grid.high - 1) / Size; layer >= max(b.grid.low-1, 0)/Size; layer-- {
		b.cut(layer)
		for i := range b.geometry {
			b.geometry[i] = b.geometry[i][:0]
		}
		b.mesher(&b.cells, blocks, c.level == nearLevel, &b.geometry)
		chunk := Chunk{Origin: Position{c.x, bottom + layer*c.width(), c.z}.Corner(), Scale: float32(c.scale()), First: uint32(len(out.words))}
		for i, words := range b.geometry {
			chunk.Counts[i], out.words = uint32(len(words)), append(out.words, words...)
		}
		if slices.Max(chunk.Counts[:]) > 0 {
			out.chunks = append(out.chunks, chunk)
		}
	}
}

// cut copies one chunk out of the grid, with its border.
func (b *builder) cut(layer int) {
	tall := len(b.grid.cells) / (padded * padded)
	for i := range padded * padded {
		to, from := b.cells[i*padded:][:padded], b.grid.cells[i*tall:][:tall]
		to[0], to[padded-1] = from[max(layer*Size-1, 0)], block.Air // the bedrock goes on below, and the sky above
		copy(to[1:], from[layer*Size:])
	}
}
