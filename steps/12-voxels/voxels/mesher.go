package voxels

import (
	"github.com/cairn/cairn/common/block"
	"github.com/cairn/cairn/common/voxel"
)

// A cube has six sides: -X, +X, -Y, +Y, -Z and +Z. So side/2 is the axis, and side%2 is 1 at its positive end.
const sides = 6

// pack fits a face, or a whole far voxel, into one word: 3 bits for each coordinate in the
// chunk, 11 bits of detail and 12 bits for the block. voxelAt in voxel.glsl unpacks the word.
func pack(x, y, z int, detail uint32, id block.ID) uint32 {
	return uint32(x|y<<3|z<<6) | detail<<9 | uint32(id)<<20
}

// meshChunk appends the words for a chunk's visible surface to out. A near chunk gets a word for each
// exposed side. A far chunk gets one word for each voxel, whose detail says which sides are exposed.
func meshChunk(cells *voxel.Cells, blocks *block.Set, near bool, out *voxel.Geometry) {
	for i := range voxel.Size * voxel.Size * voxel.Size {
		x, y, z := i/(voxel.Size*voxel.Size), i%voxel.Size, i/voxel.Size%voxel.Size
		at := voxel.Cell(x, y, z)
		id := cells[at]
		if id == block.Air {
			continue
		}
		exposed, layer := exposedSides(cells, blocks, at), voxel.Faces
		switch {
		case exposed == 0:
			continue
		case !blocks.Opaque(id):
			layer = voxel.Blended // Transparent blocks are faces at any distance, since the G-buffer cannot blend.
		case !near:
			out[voxel.Points] = append(out[voxel.Points], pack(x, y, z, exposed, id))
			continue
		}
		for side := range sides {
			if exposed&(1<<side) != 0 {
				detail := uint32(side) | cornerOcclusion(cells, blocks, at, side)<<3
				out[layer] = append(out[layer], pack(x, y, z, detail, id))
			}
		}
	}
}

// neighbor returns the index of the cell that touches one side of the cell whose index is at.
func neighbor(at, side int) int { return at + voxel.Stride[side/2]*(side%2*2-1) }

// exposedSides returns a bit for each side that can be seen. A neighbour hides a side
// if the neighbour is opaque, or if it is the same kind of block, as inside a lake.
func exposedSides(cells *voxel.Cells, blocks *block.Set, at int) (exposed uint32) {
	for side := range sides {
		if other := cells[neighbor(at, side)]; !blocks.Opaque(other) && other != cells[at] {
			exposed |= 1 << side
		}
	}
	return exposed
}

// cornerOcclusion returns a face's ambient occlusion, as two bits for each corner. Three
// cells in front of the face surround a corner, and its bits count how many of them are opaque.
func cornerOcclusion(cells *voxel.Cells, blocks *block.Set, at, side int) (counts uint32) {
	front, axis := neighbor(at, side), side/2
	for corner := range 4 {
		u, v := voxel.Stride[(axis+1)%3]*(corner%2*2-1), voxel.Stride[(axis+2)%3]*(corner/2*2-1)
		for _, other := range [3]int{front + u, front + v, front + u + v} {
			if blocks.Opaque(cells[other]) {
				counts += 1 << (2 * corner)
			}
		}
	}
	return counts
}
