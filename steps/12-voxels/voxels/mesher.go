package voxels

import (
	"github.com/cairn/cairn/common/block"
	"github.com/cairn/cairn/common/voxel"
)

// A cube has six sides: -X, +X, -Y, +Y, -Z and +Z. So side/2 is the axis, and side%2 the end of it.
const sides = 6

// pack fits a face, or a whole far voxel, into 32 bits: 3 for each coordinate
// in the chunk, 11 of detail and 12 for the block. voxel.glsl takes them out again.
func pack(x, y, z int, detail uint32, id block.ID) uint32 {
	return uint32(x|y<<3|z<<6) | detail<<9 | uint32(id)<<20
}

// meshChunk keeps only what could be seen. Near the eye that is a word for each
// open face. Far off it is one word for the voxel, whose detail says which sides are open.
func meshChunk(cells *voxel.Cells, blocks *block.Set, near bool, out *voxel.Geometry) {
	for i := range voxel.Size * voxel.Size * voxel.Size {
		x, y, z := i/(voxel.Size*voxel.Size), i%voxel.Size, i/voxel.Size%voxel.Size
		at := voxel.Cell(x, y, z)
		id := cells[at]
		if id == block.Air {
			continue
		}
		open, layer := openSides(cells, blocks, at), voxel.Faces
		switch {
		case open == 0:
			continue
		case !blocks.Opaque(id):
			layer = voxel.Blended // These stay faces at any distance, since the G-buffer cannot blend.
		case !near:
			out[voxel.Points] = append(out[voxel.Points], pack(x, y, z, open, id))
			continue
		}
		for side := range sides {
			if open&(1<<side) != 0 {
				out[layer] = append(out[layer], pack(x, y, z, uint32(side)|cornerOcclusion(cells, blocks, at, side)<<3, id))
			}
		}
	}
}

// beyond returns the index of the cell that touches a side of another.
func beyond(at, side int) int { return at + voxel.Stride[side/2]*(side%2*2-1) }

// openSides has a bit for each side that is not hidden: by an opaque block, or by more of the same, as inside a lake.
func openSides(cells *voxel.Cells, blocks *block.Set, at int) (open uint32) {
	for side := range sides {
		if other := cells[beyond(at, side)]; !blocks.Opaque(other) && other != cells[at] {
			open |= 1 << side
		}
	}
	return open
}

// cornerOcclusion returns a face's ambient occlusion, as two bits for each corner. They count
// the opaque blocks among the three that touch that corner in front of the face.
func cornerOcclusion(cells *voxel.Cells, blocks *block.Set, at, side int) (counts uint32) {
	front, axis := beyond(at, side), side/2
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
