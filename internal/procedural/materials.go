package procedural

// rgb is a colour from 0 to 1. It is sRGB-encoded, except in a material.
type rgb [3]float64

func hex(code int) rgb {
	return rgb{float64(code>>16) / 255, float64(code>>8&0xff) / 255, float64(code&0xff) / 255}
}

func gray(level float64) rgb { return rgb{level, level, level} }

func (c rgb) mix(other rgb, amount float64) rgb {
	t := saturate(amount)
	return rgb{lerp(c[0], other[0], t), lerp(c[1], other[1], t), lerp(c[2], other[2], t)}
}

func (c rgb) times(level float64) rgb { return rgb{c[0] * level, c[1] * level, c[2] * level} }

// The colours that props share. Most textures are grey, and take their hue from
// the vertices.
var (
	white = gray(1)
	cream = hex(0xfcefd6)
	ochre = hex(0xe0bf90)
	grime = hex(0x6e6455)
	moss  = hex(0x74854a)
)

// material is an entry of an MTL file. Most leave their diffuse colour unset, which is white.
type material struct {
	name                                 string
	diffuse, specular, emission          rgb
	shininess                            float64
	diffuseMap, specularMap, emissionMap string
}

var (
	plain      = &material{name: "plain", specular: gray(0.2), shininess: 32}
	iron       = &material{name: "iron", specular: gray(0.4), shininess: 48}
	limestone  = &material{name: "limestone", specular: gray(0.04), shininess: 16, diffuseMap: "limestone.png"}
	plaster    = &material{name: "plaster", specular: gray(0.01), shininess: 8, diffuseMap: "limestone.png"}
	masonry    = &material{name: "masonry", specular: gray(0.03), shininess: 12, diffuseMap: "masonry.png"}
	cloth      = &material{name: "cloth", shininess: 1}
	leaf       = &material{name: "leaf", specular: gray(0.03), shininess: 12}
	haze       = &material{name: "haze", shininess: 1}
	foliage    = &material{name: "foliage", shininess: 1, diffuseMap: "leaves.png"}
	flagstones = &material{
		name: "flagstones", specular: gray(0.5), shininess: 40,
		diffuseMap: "paving.png", specularMap: "paving_specular.png",
	}
	planks = &material{
		name: "planks", specular: gray(0.7), shininess: 36,
		diffuseMap: "planks.png", specularMap: "planks_specular.png",
	}
	rock = &material{
		name: "rock", specular: gray(0.06), emission: rgb{0.2, 0.95, 1}, shininess: 20,
		diffuseMap: "rock.png", emissionMap: "runes.png",
	}
	glass = &material{
		name: "glass", specular: gray(0.3), emission: rgb{1, 0.8, 0.5}, shininess: 80,
		diffuseMap: "pane.png", emissionMap: "pane.png",
	}
)

func (m mesh) blotch(seed int) mesh {
	return m.stain(grime, func(c corner) float64 { return 0.3 * ramp(0, 1, noise(c.position.Mul(1.3), seed)) })
}

// weather ages stonework that stands on y = 0: blotches all over, and grime and
// moss that thin out up to the given height.
func (m mesh) weather(dampHeight float64, seed int) mesh {
	damp := func(c corner) float64 { return ramp(dampHeight, 0, c.position.Y()) }
	return m.blotch(seed).
		stain(grime, func(c corner) float64 { return 0.33 * damp(c) }).
		stain(moss, func(c corner) float64 { return 0.4 * damp(c) * ramp(-0.4, 0.6, noise(c.position.Mul(1.7), seed+1)) })
}

// quarried returns the colour of one block of limestone; no two are alike.
func quarried(seed int) rgb {
	return cream.mix(ochre, 0.7*random(seed, 1)*random(seed, 2)).times(1 - 0.12*random(seed, 3))
}
