package procedural

import (
	"math"

	"github.com/cairn/cairn/common/courtyard"
)

// boulder makes a stone with the given half sizes, centred on the origin. It is
// the space inside a handful of planes, with the edges between them worn round.
func boulder(sides, rows int, half vec3, seed int) mesh {
	const facets, sharpness = 7, 14
	// Each plane is its normal divided by its distance from the origin.
	planes := []vec3{{0, 1, 0}, {0, -1, 0}}
	for level, slope := range []float64{-0.95, 0, 0.95} {
		for i := range facets {
			turns := (float64(i) + 0.5*float64(level) + 0.22*jitter(seed, level, i, 1)) / facets
			distance := 0.98 + 0.1*math.Abs(slope) + 0.09*jitter(seed, level, i, 2)
			planes = append(planes, around(turns, 1, slope+(0.12+0.2*math.Abs(slope))*jitter(seed, level, i, 3)).Normalize().Mul(1/distance))
		}
	}
	return sphere(sides, rows).eachCorner(func(c *corner) {
		// A high power makes the sum a soft maximum, whose gradient is the normal.
		var sum float64
		var gradient vec3
		for _, plane := range planes {
			nearness := max(0, c.position.Dot(plane))
			sum += math.Pow(nearness, sharpness)
			gradient = gradient.Add(plane.Mul(math.Pow(nearness, sharpness-1)))
		}
		p := c.position.Mul(math.Pow(sum, -1.0/sharpness))
		c.position = vec3{p[0] * half[0], p[1] * half[1], p[2] * half[2]}
		c.normal = vec3{gradient[0] / half[0], gradient[1] / half[1], gradient[2] / half[2]}.Normalize()
	})
}

// blank maps the part of the rock texture that has no runes onto a stone that
// reaches no further than the given distance from the origin.
func (m mesh) blank(reach float64, seed int) mesh {
	const clearance = 0.4 // from blankRow to the glow of the runes, in repeats
	return m.project(max(1.8, reach/clearance)).
		eachCorner(func(c *corner) { c.uv = c.uv.Add(vec2{random(seed), blankRow}) })
}

// girdle winds so many runes round the waist of a boulder.
func (m mesh) girdle(radius float64, letters, seed int) mesh {
	repeats := float64(letters) / runeCount
	repeat := 2 * math.Pi * radius / repeats
	for i, f := range m {
		if math.Abs(f.areaNormal().Normalize().Y()) > 0.8 {
			m[i:i+1].blank(radius*1.2, seed)
			continue
		}
		for k, c := range f.corners {
			f.corners[k].uv = vec2{c.uv[0] * repeats, runeRow + c.position.Y()/repeat}
		}
	}
	return m
}

// age darkens a boulder's underside and lets moss grow on its shoulders.
func (m mesh) age(halfHeight, mossiness float64, seed int) mesh {
	return m.
		stain(hex(0x4e4842), func(c corner) float64 { return 0.7 * ramp(-0.2, -1, c.position.Y()/halfHeight) }).
		stain(ochre, func(c corner) float64 { return 0.4 * ramp(0.1, 0.8, noise(c.position.Mul(2.1), seed+1)) }).
		stain(moss, func(c corner) float64 {
			return mossiness * ramp(0.2, 0.9, c.position.Y()/halfHeight) * ramp(-0.4, 0.2, noise(c.position.Mul(2.6), seed))
		})
}

// cairn is a stack of five great stones in a ring of small ones.
func cairn() mesh {
	const settle = 0.93 // stones sink into each other, so that they seem to bear weight
	var m mesh
	y := -0.1 // bedded in the dais
	for i, stone := range []struct {
		half          vec3
		x, lean, turn float64
		color         rgb
		letters       int
	}{
		{vec3{1.36, 0.38, 1.2}, 0, 1, 10, hex(0xb8b8bc), 0},
		{vec3{1.04, 0.38, 0.94}, 0.04, -3, 200, hex(0xbcb0a0), 16},
		{vec3{0.9, 0.22, 0.74}, -0.14, 4, -10, hex(0xd8b090), 0},
		{vec3{0.66, 0.33, 0.58}, 0.05, -4, 215, hex(0xa4acbc), 10},
		{vec3{0.54, 0.17, 0.44}, -0.04, 3, 0, hex(0xf2e6d0), 0},
	} {
		seed := 300 + i
		shape := boulder(24, 11, stone.half, seed)
		if stone.letters > 0 {
			shape.girdle(stone.half[0], stone.letters, seed)
		} else {
			shape.blank(stone.half[0], seed)
		}
		y += settle * stone.half[1]
		m = join(m, shape.dress(rock, stone.color).age(stone.half[1], 1-0.17*float64(i), seed).
			turn(stone.turn).lean(stone.lean).move(stone.x, y, 0))
		y += settle * stone.half[1]
	}
	// Stretch the stack to just above where the layout balances the capstone.
	stretch := (placed(courtyard.Capstone).Y() - placed(courtyard.Cairn).Y()) / y
	return join(m.warp(func(p vec3) vec3 { return vec3{p[0], p[1] * stretch, p[2]} }), rubble())
}

func rubble() mesh {
	const count = 11
	var m mesh
	for i := range count {
		seed := 320 + i
		size := 0.13 + 0.15*random(seed, 1)
		half := vec3{size * 1.2, size * 0.7, size}
		at := around((float64(i)+0.35*jitter(seed, 2))/count, 1.4+0.22*random(seed, 3), half[1]*0.75)
		color := hex(0xbcbcc0).mix(hex(0xdcc0a0), random(seed, 4))
		m = join(m, boulder(8, 5, half, seed).smooth(rounded).blank(size, seed).dress(rock, color).age(half[1], 0.4, seed).
			turn(360*random(seed, 5)).move(at[0], at[1], at[2]))
	}
	return m
}

func capstone() mesh {
	const seed, sunk = 341, 0.04 // metres below the origin, so that no gap opens as it rocks
	half := vec3{0.3, 0.28, 0.26}
	return boulder(14, 8, half, seed).
		warp(func(p vec3) vec3 { return vec3{p[0] * (1 - 0.7*p[1]), p[1] * (1 + 0.5*p[0]), p[2] * (1 - 0.7*p[1])} }).smooth(rounded).
		blank(half[0], seed).dress(rock, hex(0xe0b894)).age(half[1], 0, seed).move(0, half[1]-sunk, 0)
}

// standingStone is a tapering slab with runes up its front and back.
func standingStone() mesh {
	const seed, repeat = 350, 3.2
	const letter = repeat / runeCount
	outline := []vec2{{-0.3, 0.3}, {0.3, 0.3}, {0.68, 0.12}, {0.6, -0.16}, {0.28, -0.3}, {-0.3, -0.3}, {-0.66, -0.1}, {-0.6, 0.16}}
	// Heights and widths. The carved rows start and end between two letters.
	rings := []vec2{{-0.3, 1.1}, {2 * letter, 1.08}, {4 * letter, 1.05}, {6 * letter, 0.88}, {2.78, 0.72}, {2.95, 0.42}, {2.98, 0}}
	m := grid(len(outline), len(rings)-1, func(i, j int) vec3 {
		i %= len(outline)
		p := outline[i].Mul(rings[j][1] * (1 + 0.13*jitter(seed, i, j)))
		return vec3{p[0], rings[j][0] + 0.32*p[0]*ramp(2.45, 2.75, rings[j][0]), p[1]}
	}).smooth(beveled)
	for _, f := range m {
		center := f.center()
		carved := math.Abs(center.X()) < 0.15 && center.Y() > 2*letter && center.Y() < 6*letter
		row := float64(blankRow)
		if carved {
			row = runeRow
		}
		mesh{f}.project(repeat).eachCorner(func(c *corner) { c.uv = vec2{c.uv[1], row + c.uv[0]} })
	}
	return m.dress(rock, hex(0xc0bcba)).weather(1.3, seed)
}

// placed returns the position of the first placement with a role.
func placed(role courtyard.Role) vec3 {
	for _, placement := range courtyard.Placements() {
		if placement.Role == role {
			return position(placement)
		}
	}
	return vec3{}
}

func position(placement courtyard.Placement) vec3 {
	p := placement.Transform.Position
	return vec3{float64(p[0]), float64(p[1]), float64(p[2])}
}
