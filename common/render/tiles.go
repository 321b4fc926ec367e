package render

import (
	"image"
	"iter"
	"math/bits"
)

// tilesPerSide must equal TILES in culling.glsl.
const tilesPerSide = 32

// tileMask is a set of the tiles of a cascade. Each row has a bit for each tile.
type tileMask [tilesPerSide]uint32

func allTiles() (mask tileMask) {
	for y := range mask {
		mask[y] = 1<<tilesPerSide - 1
	}
	return mask
}

// tiling divides a square of this many texels into tiles, which differ by at most a texel in size.
type tiling int

// all returns the whole square.
func (side tiling) all() image.Rectangle { return image.Rect(0, 0, int(side), int(side)) }

// texels returns the texels of a rectangle of tiles. A texel belongs to the tile that holds its centre.
func (side tiling) texels(tiles image.Rectangle) image.Rectangle {
	first := func(tile int) int { return (tile*int(side) + tilesPerSide/2 - 1) / tilesPerSide }
	return image.Rect(first(tiles.Min.X), first(tiles.Min.Y), first(tiles.Max.X), first(tiles.Max.Y))
}

// mark adds the tiles that hold any of some texels to a mask.
func (side tiling) mark(mask *tileMask, texels image.Rectangle) {
	if texels = texels.Intersect(side.all()); texels.Empty() {
		return
	}
	tile := func(texel int) int { return (texel*tilesPerSide + tilesPerSide/2) / int(side) }
	columns := uint32(2)<<tile(texels.Max.X-1) - uint32(1)<<tile(texels.Min.X)
	for y := tile(texels.Min.Y); y <= tile(texels.Max.Y-1); y++ {
		mask[y] |= columns
	}
}

func (m *tileMask) count() (tiles int) {
	for _, row := range m {
		tiles += bits.OnesCount32(row)
	}
	return tiles
}

func (m *tileMask) intersect(other *tileMask) (both tileMask) {
	for y := range m {
		both[y] = m[y] & other[y]
	}
	return both
}

// runs yields the mask as rectangles of tiles, each one tile high.
func (m *tileMask) runs() iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		for y, row := range m {
			for row != 0 {
				first := bits.TrailingZeros32(row)
				end := first + bits.TrailingZeros32(^(row >> first))
				if !yield(image.Rect(first, y, end, y+1)) {
					return
				}
				row = row >> end << end
			}
		}
	}
}

// bounds returns the smallest rectangle of tiles that holds the mask.
func (m *tileMask) bounds() (tiles image.Rectangle) {
	for run := range m.runs() {
		tiles = tiles.Union(run)
	}
	return tiles
}
