// Package voxel keeps the part of an endless landscape of blocks that is near a
// camera ready to be drawn. It generates terrain from a seed, applies the user's edits,
// has workers turn chunks into geometry, and finds room for that in one GPU buffer.
//
// What the geometry means is up to the program, which supplies the [Mesher] and the
// shaders. A [World] is for the frame goroutine only. docs/voxels.md has the limits.
package voxel

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/block"
)

// Size is the number of voxels along each side of a chunk.
const Size = 8

// The blocks that exist, in height and in either level direction.
const (
	bottom, top = -64, 256
	extent      = 1 << 17 // as far as a float32 can place a block's corner exactly
)

// sink is how far below its whole-number height a block lies, in metres. It
// leaves a floor at y = 0 just clear of the ground.
const sink = 5.0 / 64

// Position names a block, which is a cube of one metre.
type Position [3]int

// Corner returns the block's lowest corner in the world.
func (p Position) Corner() mgl32.Vec3 {
	return mgl32.Vec3{float32(p[0]), float32(p[1]) - sink, float32(p[2])}
}

// Editable reports whether a block is in the world, and above its lowest layer, which has nothing under it.
func (p Position) Editable() bool {
	return p[1] > bottom && p[1] < top && max(p[0], p[2]) < extent && min(p[0], p[2]) >= -extent
}

// Cells is a chunk's voxels, inside a border of those that touch it.
type Cells [padded * padded * padded]block.ID

const padded = Size + 2

// Stride is how far apart in [Cells] two neighbours are, along each axis.
var Stride = [3]int{padded * padded, 1, padded}

// Cell returns the index in [Cells] of a voxel whose coordinates run from -1 to Size.
func Cell(x, y, z int) int { return ((x+1)*padded+z+1)*padded + y + 1 }

// The layers of a chunk's geometry.
const (
	Faces   = iota // opaque, in a near chunk
	Points         // opaque, in a far one
	Blended        // see-through, in either
	Layers
)

// Geometry is what a chunk is drawn from: for each layer, words that the program's shaders understand.
type Geometry [Layers][]uint32

// Mesher appends a chunk's geometry to out. Several workers call it at once.
type Mesher func(cells *Cells, blocks *block.Set, near bool, out *Geometry)

// Chunk tells a shader where some geometry is, in the world and in the pool.
type Chunk struct {
	Origin mgl32.Vec3     // its lowest corner
	Scale  float32        // the side of its voxels
	First  uint32         // its first word in the pool
	Counts [Layers]uint32 // of words; the layers lie one after another
}

// Range says how far the landscape reaches, and in what detail. All are in blocks from the eye.
type Range struct {
	Near int // chunks within this are near
	Fine int // voxels within this are single blocks; their side doubles with each doubling of it, up to 8
	Far  int // the view distance
}

// The bounds of a view distance, and of the near one.
const (
	MinDistance = 16
	MaxDistance = 2048
	MaxNear     = 512
)

// RangeOf returns a range for a view distance and a near one. With 0 for that, it chooses one to suit.
func RangeOf(distance, near int) Range {
	if near == 0 {
		near = min(max(distance/8, 32), 128)
	}
	return Range{Near: near, Fine: 2 * near, Far: distance}
}

// floorDiv rounds down, where Go's division rounds towards zero.
func floorDiv(a, b int) int {
	if a < 0 {
		a -= b - 1
	}
	return a / b
}
