package procedural

import (
	"image"
	"image/color"
	"math"
)

const (
	blockTexels = 32
	blockSeed   = 1200
)

// blockTextures are the faces of the built-in blocks. Each repeats, so that a wall of them has no seams.
func blockTextures() map[string]image.Image {
	textures := map[string]image.Image{
		"flowers.png": colorTexture(blockTexels, flowersTexel),
		"glass.png":   clearTexture(glassTexel),
		"water.png":   clearTexture(waterTexel),
	}
	for name, texel := range map[string]func(vec2) float64{
		"bark": barkTexel, "boards": boardsTexel, "bricks": bricksTexel, "crystal": crystalTexel, "foliage": foliageTexel,
		"rings": ringsTexel, "rock": strataTexel, "sand": sandTexel, "soil": soilTexel, "turf": turfTexel, "turf_side": turfSideTexel,
	} {
		textures[name+".png"] = grayTexture(blockTexels, texel)
	}
	return textures
}

func clearTexture(texel func(uv vec2) (c rgb, alpha float64)) image.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, blockTexels, blockTexels))
	for y := range blockTexels {
		for x := range blockTexels {
			c, alpha := texel(texelCenter(x, y, blockTexels))
			picture.SetNRGBA(x, y, color.NRGBA{R: quantize(c[0]), G: quantize(c[1]), B: quantize(c[2]), A: quantize(alpha)})
		}
	}
	return picture
}

// speckle is a number from -1 to 1 for each cell of a grid.
func speckle(uv vec2, across, up, seed int) float64 {
	return jitter(blockSeed+seed, int(uv[0]*float64(across)), int(uv[1]*float64(up)))
}

// rim is the distance to the nearest edge of a face.
func rim(uv vec2) float64 { return min(uv[0], 1-uv[0], uv[1], 1-uv[1]) }

func turfTexel(uv vec2) float64 {
	return 0.86 + 0.04*clouds(uv, 4, 2, blockSeed) + 0.05*speckle(uv, 16, 16, 1)
}

// turfSideTexel has blades that hang over a darker bank.
func turfSideTexel(uv vec2) float64 {
	if uv[1] > 0.62+0.16*speckle(uv, 16, 1, 2) {
		return 0.84 + 0.05*speckle(uv, 16, 4, 3)
	}
	return 0.69 + 0.08*uv[1] + 0.04*speckle(uv, 16, 16, 4)
}

func flowersTexel(uv vec2) rgb {
	petals := []rgb{hex(0xfff4e0), hex(0xffd040), hex(0xe87890), hex(0xb090f0)}
	if distance, chance := spots(uv, 4, blockSeed+5); distance < 0.22 {
		return petals[int(chance*float64(len(petals)))]
	}
	return hex(0x88a854).times(turfTexel(uv))
}

func foliageTexel(uv vec2) float64 {
	distance, chance := spots(uv, 6, blockSeed+6)
	return (0.78 + 0.22*chance) * (1 - 0.3*ramp(0.35, 0.8, distance))
}

func soilTexel(uv vec2) float64 {
	return 0.84 + 0.05*speckle(uv, 16, 16, 7) + 0.04*clouds(uv, 3, 2, blockSeed+8) - 0.16*pits(uv, 6, blockSeed+9)
}

func sandTexel(uv vec2) float64 {
	return 0.93 + 0.025*speckle(uv, 16, 16, 10) + 0.02*tilingNoise(uv, 2, 5, blockSeed+11)
}

func strataTexel(uv vec2) float64 {
	return 0.85 + 0.07*tilingNoise(uv, 2, 6, blockSeed+12) + 0.04*speckle(uv, 8, 16, 13)
}

func barkTexel(uv vec2) float64 {
	return 0.76 + 0.14*tilingNoise(uv, 9, 2, blockSeed+14) + 0.04*speckle(uv, 16, 8, 15)
}

func ringsTexel(uv vec2) float64 {
	if rim(uv) < 0.08 {
		return barkTexel(uv)
	}
	return 0.92 + 0.08*math.Cos(48*math.Hypot(uv[0]-0.5, uv[1]-0.5))
}

func boardsTexel(uv vec2) float64 {
	row, up := split(uv[1] * 4)
	if up < 0.125 {
		return 0.55
	}
	return 0.86 + 0.07*jitter(blockSeed+16, row) + 0.06*tilingNoise(uv, 2, 16, blockSeed+17)
}

func bricksTexel(uv vec2) float64 {
	row, up := split(uv[1] * 4)
	brick, along := split(uv[0]*2 + 0.5*float64(row%2))
	if up < 0.125 || along < 0.0625 {
		return 0.62
	}
	return 0.88 + 0.08*jitter(blockSeed+18, row, brick%2) + 0.03*speckle(uv, 16, 16, 19)
}

func crystalTexel(uv vec2) float64 {
	distance, chance := spots(uv, 3, blockSeed+20)
	return (0.7 + 0.3*chance) * (1 - 0.4*ramp(0.2, 0.8, distance))
}

func glassTexel(uv vec2) (rgb, float64) {
	if rim(uv) < 0.04 {
		return hex(0xd8e8ec), 0.9
	}
	return hex(0xc0e4ec), 0.18 + 0.2*ramp(0.07, 0.03, math.Abs(uv[1]-uv[0]-0.3))
}

func waterTexel(uv vec2) (rgb, float64) {
	return hex(0x14749c).times(1 + 0.05*tilingNoise(uv, 2, 4, blockSeed+21)), 0.78
}
