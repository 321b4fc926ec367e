package block

import (
	"fmt"
	"image"
	"image/draw"

	scale "golang.org/x/image/draw"
)

// TileSize is the side of a block's texture in the atlas, in texels.
//
// It is a power of two, as the atlas's side is, and tiles have no gaps between them.
// So down to the mip level at which a tile is one texel, no texel straddles two tiles.
const TileSize = 32

// maxTiles fill an atlas of 2048 by 2048.
const maxTiles = 64 * 64

// tint multiplies a texture's sRGB values.
type tint [3]float64

// tileKey tells tiles apart.
type tileKey struct {
	texture *texture
	tint    tint
}

// packer collects the tiles of an atlas.
type packer struct {
	tiles   []tileKey
	numbers map[tileKey]uint32
}

// add returns the number of a tile.
func (p *packer) add(key tileKey) (uint32, error) {
	number, known := p.numbers[key]
	if !known {
		if len(p.tiles) == maxTiles {
			return 0, fmt.Errorf("the atlas holds at most %d textures, counting each tint", maxTiles)
		}
		number, p.tiles = uint32(len(p.tiles)), append(p.tiles, key)
		p.numbers[key] = number
	}
	return number, nil
}

// fit scales a texture to a tile. Pixel art stays sharp.
func fit(texture *image.NRGBA) *image.NRGBA {
	tile, scaler := image.NewNRGBA(image.Rect(0, 0, TileSize, TileSize)), scale.NearestNeighbor
	if texture.Rect == tile.Rect {
		return texture
	} else if max(texture.Rect.Dx(), texture.Rect.Dy()) > TileSize {
		scaler = scale.BiLinear
	}
	scaler.Scale(tile, tile.Rect, texture, texture.Rect, draw.Src, nil)
	return tile
}

func (p *packer) pack() *image.NRGBA {
	across := 1
	for across*across < len(p.tiles) {
		across *= 2
	}
	atlas := image.NewNRGBA(image.Rect(0, 0, across*TileSize, across*TileSize))
	for number, tile := range p.tiles {
		corner := tileRect(atlas, uint32(number)).Min
		for i := range TileSize * TileSize {
			c := tile.texture.tile.NRGBAAt(i%TileSize, i/TileSize)
			c.R, c.G, c.B = tinted(c.R, tile.tint[0]), tinted(c.G, tile.tint[1]), tinted(c.B, tile.tint[2])
			atlas.SetNRGBA(corner.X+i%TileSize, corner.Y+i/TileSize, c)
		}
	}
	return atlas
}

func tinted(level uint8, by float64) uint8 { return uint8(float64(level)*by + 0.5) }

// Tile returns where a tile is in the atlas.
func (s *Set) Tile(number uint32) image.Rectangle { return tileRect(s.Atlas, number) }

func tileRect(atlas *image.NRGBA, number uint32) image.Rectangle {
	across := atlas.Rect.Dx() / TileSize
	return image.Rect(0, 0, TileSize, TileSize).Add(image.Pt(int(number)%across, int(number)/across).Mul(TileSize))
}
