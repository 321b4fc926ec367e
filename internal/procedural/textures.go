package procedural

import (
	"image"
	"image/color"
	"math"
)

// A texel function gives the sRGB value of a texture at a point. It repeats
// every unit, and v runs upwards.

func texelCenter(x, y, size int) vec2 {
	return vec2{(float64(x) + 0.5) / float64(size), 1 - (float64(y)+0.5)/float64(size)}
}

// quantize uses only every third level, which cannot be seen in a grainy
// texture and makes the file much smaller.
func quantize(level float64) uint8 {
	const step = 3
	return step * uint8(math.Round(saturate(level)*255/step))
}

func grayTexture(size int, texel func(uv vec2) float64) image.Image {
	picture := image.NewGray(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			picture.SetGray(x, y, color.Gray{Y: quantize(texel(texelCenter(x, y, size)))})
		}
	}
	return picture
}

func colorTexture(size int, texel func(uv vec2) rgb) image.Image {
	picture := image.NewRGBA(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			c := texel(texelCenter(x, y, size))
			picture.SetRGBA(x, y, color.RGBA{R: quantize(c[0]), G: quantize(c[1]), B: quantize(c[2]), A: 255})
		}
	}
	return picture
}

// wobble shifts a point by noise, which makes ruled lines look hand-cut.
func wobble(uv vec2, amount float64, cells, seed int) vec2 {
	return uv.Add(vec2{clouds(uv, cells, 3, seed), clouds(uv, cells, 3, seed+1)}.Mul(amount))
}

// cracks is near 1 along a few thin, wandering lines and 0 elsewhere.
func cracks(uv vec2, cells, seed int) float64 {
	across := tilingNoise(wobble(uv, 0.007, 16, seed), 2, 3, seed+2)
	return ramp(0.012, 0, math.Abs(across)) * ramp(0.15, 0.5, tilingNoise(uv, cells, cells, seed+3))
}

// pits is near 1 in small scattered holes.
func pits(uv vec2, cells, seed int) float64 {
	distance, chance := spots(uv, cells, seed)
	return ramp(0.3, 0.08, distance) * ramp(0.55, 1, chance)
}

func limestoneTexel(uv vec2) float64 {
	bedding := tilingNoise(wobble(uv, 0.015, 4, 1), 3, 26, 3)
	worn := ramp(0.08, 0.2, clouds(uv, 5, 5, 4))
	return 0.89 + 0.055*clouds(uv, 6, 6, 5) + 0.025*bedding - 0.045*worn + 0.025*tilingNoise(uv, 150, 150, 6) -
		0.17*pits(uv, 60, 7)*(0.4+worn) - 0.2*cracks(uv, 3, 8)
}

// leavesTexel is a mat of short, wavy blades, which passes for grass or for a tree.
func leavesTexel(uv vec2) float64 {
	bent := wobble(uv, 0.012, 8, 10)
	blades := max(tilingNoise(bent, 90, 22, 12), tilingNoise(bent.Add(vec2{uv[1], 0}), 64, 26, 13))
	gaps := ramp(-0.1, -0.6, tilingNoise(bent, 22, 11, 14))
	return 0.85 + 0.17*blades - 0.14*gaps + 0.05*clouds(uv, 5, 2, 15)
}

// paneTexel is amber glass behind a diamond lattice, palest in the middle.
func paneTexel(uv vec2) rgb {
	glow := ramp(0.62, 0.05, uv.Sub(vec2{0.5, 0.42}).Len())
	color := hex(0xff9e30).mix(hex(0xfff6cc), glow)
	x, y := math.Abs(uv[0]-0.5), math.Abs(uv[1]-0.5)
	lead := ramp(0.04, 0.02, math.Abs(x+y-0.46))
	frame := ramp(0.41, 0.43, max(x, y))
	return color.mix(hex(0x2e2822), max(0.8*lead, frame))
}

// planksIron is 1 on the two straps that cross the planks, and says where their
// rivets are.
func planksIron(uv vec2) (strap, rivet float64) {
	const strapOffset, halfWidth = 0.27, 0.04
	fromStrap := math.Abs(math.Abs(uv[1]-0.5) - strapOffset)
	_, across := split(uv[0] * plankCount)
	return ramp(halfWidth+0.004, halfWidth-0.004, fromStrap), ramp(0.02, 0.012, math.Hypot((across-0.5)/plankCount, fromStrap))
}

const plankCount = 5

func planksTexel(uv vec2) rgb {
	plank, across := split(uv[0] * plankCount)
	grain := wobble(uv, 0.006, 3, 20+plank)
	wood := hex(0xc0925c).mix(hex(0x96683e), random(21, plank)).
		times(1 + 0.13*tilingNoise(grain, 70, 3, 22+plank) + 0.08*clouds(uv, 4, 4, 30))
	wood = wood.mix(hex(0x33220f), 0.85*ramp(0.43, 0.5, math.Abs(across-0.5)))
	strap, rivet := planksIron(uv)
	metal := hex(0x4a4c52).mix(hex(0x7a4a2a), ramp(0.1, 0.6, clouds(uv, 8, 3, 31))).mix(hex(0x96969a), rivet)
	return wood.mix(metal, strap)
}

func planksSpecularTexel(uv vec2) float64 {
	strap, rivet := planksIron(uv)
	return lerp(0.2, max(rivet, 0.9-0.5*ramp(0.1, 0.6, clouds(uv, 8, 3, 31))), strap)
}
