package procedural

import (
	"image"
	"image/color"
	"math"
)

const surfaceSize = 512 // Each of the atrium's textures is this many texels wide and high.

// atriumSurfaces returns 25 materials. Each has a colour map of its own, and those with one pattern share a normal map.
func atriumSurfaces() []surface {
	stone := newPattern(func(uv vec2) rgb { return gray(limestoneTexel(uv)) })
	blocks, flags, wood := newPattern(masonryTexel), newPattern(pavingTexel), newPattern(planksTexel)
	all := []surface{
		flags.surface("floor", gray(0.85), 0.5), blocks.surface("ashlar", white, 0.9), blocks.surface("rubble", hex(0xd8ccc0), 0.9),
		blocks.surface("brick", hex(0xf0b094), 0.9), blocks.surface("roof", hex(0xc87050), 0.8),
		stone.surface("shafts", hex(0xe8dcc8), 0.6), stone.surface("carving", hex(0xe8d4b0), 0.7), stone.surface("arches", hex(0xe4d0b0), 0.8),
		stone.surface("gallery columns", hex(0xf0e4d0), 0.7), stone.surface("balusters", hex(0xe8dcc4), 0.7),
		stone.surface("cornices", hex(0xd8c8ac), 0.8), stone.surface("stucco", hex(0xe8c088), 1), stone.surface("vaults", hex(0xe8dcc8), 1),
		stone.surface("vases", hex(0xb86840), 0.4),
		wood.surface("boards", gray(0.8), 0.7), wood.surface("shutters", hex(0x80b0c0), 0.6),
		{name: "bronze", color: stone.tinted(hex(0xc08c48)), roughness: 0.35, metal: 1},
		cutOut("ferns", fernTexel), cutOut("ivy", ivyTexel), cutOut("chains", chainTexel),
	}
	for _, dye := range []struct {
		name  string
		color rgb
	}{{"red", hex(0xa82420)}, {"green", hex(0x2c6c3c)}, {"blue", hex(0x244c94)}} {
		all = append(all, fabric(dye.name+" curtain", dye.color, 8))
	}
	return append(all, fabric("red banner", hex(0xc03820), 3), fabric("blue banner", hex(0x1c6490), 3))
}

// pattern is a grid of colours, row by row from the top, and the normal map that takes their brightness as height.
type pattern struct {
	texels  []rgb
	normals image.Image
}

func newPattern(texel func(uv vec2) rgb) pattern {
	p := pattern{texels: make([]rgb, surfaceSize*surfaceSize)}
	for i := range p.texels {
		p.texels[i] = texel(texelCenter(i%surfaceSize, i/surfaceSize, surfaceSize))
	}
	p.normals = colorTexture(surfaceSize, func(uv vec2) rgb {
		const step, steepness = 1.0 / surfaceSize, 2
		slope := func(along vec2) float64 { return steepness * (p.at(uv.Add(along))[1] - p.at(uv.Sub(along))[1]) }
		n := vec3{-slope(vec2{step, 0}), -slope(vec2{0, step}), 1}.Normalize()
		return rgb(n.Add(vec3{1, 1, 1}).Mul(0.5))
	})
	return p
}

func (p pattern) at(uv vec2) rgb {
	x, _ := split(uv[0] * surfaceSize)
	y, _ := split((1 - uv[1]) * surfaceSize)
	return p.texels[wrap(y, surfaceSize)*surfaceSize+wrap(x, surfaceSize)]
}

func (p pattern) tinted(tint rgb) image.Image {
	return colorTexture(surfaceSize, func(uv vec2) rgb {
		c := p.at(uv)
		return rgb{c[0] * tint[0], c[1] * tint[1], c[2] * tint[2]}
	})
}

func (p pattern) surface(name string, tint rgb, roughness float64) surface {
	return surface{name: name, color: p.tinted(tint), normals: p.normals, roughness: roughness}
}

// fabric is dyed cloth with a gold border, and a lattice of so many lozenges across.
func fabric(name string, dye rgb, lozenges float64) surface {
	return surface{name: name, roughness: 0.9, isDoubleSided: true, color: colorTexture(surfaceSize, func(uv vec2) rgb {
		_, x := split(uv[0] * lozenges)
		_, y := split(uv[1] * lozenges * 1.5)
		lattice := ramp(0.06, 0.03, math.Abs(math.Abs(x-0.5)+math.Abs(y-0.5)-0.3))
		border := ramp(0.02, 0.015, math.Abs(min(uv[0], 1-uv[0], 1.5*uv[1])-0.05))
		return dye.mix(hex(0xe0ae4e), max(0.45*lattice, border)).times(0.95 + 0.08*tilingNoise(uv, 200, 60, 60))
	})}
}

// cutOut makes a masked material from a function that gives a colour, and whether the point is solid.
func cutOut(name string, texel func(uv vec2) (rgb, bool)) surface {
	picture := image.NewNRGBA(image.Rect(0, 0, surfaceSize, surfaceSize))
	for y := range surfaceSize {
		for x := range surfaceSize {
			c, solid := texel(texelCenter(x, y, surfaceSize))
			value := color.NRGBA{R: quantize(c[0]), G: quantize(c[1]), B: quantize(c[2])}
			if solid {
				value.A = 255
			}
			picture.SetNRGBA(x, y, value)
		}
	}
	return surface{name: name, color: picture, roughness: 0.7, cutOut: true, isDoubleSided: true}
}

// fernTexel is a stalk with pointed leaflets, which get shorter towards its tip.
func fernTexel(uv vec2) (rgb, bool) {
	fromStalk := 2 * math.Abs(uv[0]-0.5)
	_, along := split(18*uv[1] - 1.5*fromStalk)
	length := math.Sin(math.Pi*ramp(-0.1, 1.1, uv[1])) * math.Sin(math.Pi*along)
	return hex(0x2c5c28).mix(hex(0x8cb848), 0.5*uv[1]+0.5*fromStalk), fromStalk < max(0.04, length)
}

func ivyTexel(uv vec2) (rgb, bool) {
	distance, chance := spots(vec2{uv[0] / 2, uv[1]}, 8, 61)
	return hex(0x2c5428).mix(hex(0x80a444), chance).times(1 - 0.4*distance), distance < 0.42*ramp(0.5, 0.3, math.Abs(uv[0]-0.5))
}

// chainTexel is one link from the front, and the next from the side.
func chainTexel(uv vec2) (rgb, bool) {
	x, y := math.Abs(uv[0]-0.5), math.Abs(uv[1]-0.5)
	return hex(0x3c3834), math.Abs(math.Hypot(x, 1.2*y)-0.36) < 0.11 || x < 0.11 && y > 0.24
}
