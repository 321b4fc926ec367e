package main

import (
	"math"

	"github.com/cairn/cairn/common/courtyard"
)

// boulder makes a stone with the given half sizes, centred on the origin: a
// boxy ball with flats knocked off it.
func boulder(sides, rows int, half vec3, seed int) mesh {
	const flats, boxiness = 14, 2.9 // a boxiness of 2 is a sphere
	return sphere(sides, rows).warp(func(p vec3) vec3 {
		p = p.Mul(math.Pow(math.Pow(math.Hypot(p[0], p[2]), boxiness)+math.Pow(math.Abs(p[1]), boxiness), -1/boxiness))
		for i := range flats {
			normal := around((float64(i)+random(seed, i, 1))/flats, 1, 0.9*jitter(seed, i, 2)).Normalize()
			p = p.Sub(normal.Mul(0.9 * max(0, p.Dot(normal)-0.8-0.2*random(seed, i, 3))))
		}
		p = p.Mul(1 + 0.07*noise(p.Mul(1.6), seed))
		return vec3{p[0] * half[0], p[1] * half[1], p[2] * half[2]}
	}).smooth(crisp)
}

// blank maps the part of the rock texture that has no runes onto a stone that
// reaches no further than the given distance from the origin.
func (m mesh) blank(reach float64, seed int) mesh {
	const clearance = 0.4 // from blankRow to the glow of the runes, in repeats
	return m.project(max(1.8, reach/clearance)).
		eachCorner(func(c *corner) { c.uv = c.uv.Add(vec2{random(seed), blankRow}) })
}

// girdle winds the row of runes round the waist of a boulder, so many times.
func (m mesh) girdle(radius, repeats float64, seed int) mesh {
	repeat := 2 * math.Pi * radius / repeats
	for i, f := range m {
		if math.Abs(f.areaNormal().Normalize().Y()) > 0.8 {
			m[i:i+1].blank(radius*1.2, seed)
			continue
		}
		for k, c := range f.corners {
			f.corners[k].uv = vec2{c.uv[0]*repeats + random(seed), runeRow + c.position.Y()/repeat}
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
			return mossiness * ramp(0.2, 0.9, c.position.Y()/halfHeight) * ramp(-0.3, 0.4, noise(c.position.Mul(2.6), seed))
		})
}

// cairn is a stack of five great stones in a ring of small ones.
func cairn() mesh {
	const settle = 0.9 // stones sink into each other, so that they seem to bear weight
	var m mesh
	y := 0.0
	for i, stone := range []struct {
		half          vec3
		x, lean, turn float64
		color         rgb
		runeRepeats   float64
	}{
		{vec3{1.4, 0.38, 1.22}, 0, 1, 10, hex(0xa9aab0), 0},
		{vec3{1.08, 0.36, 0.98}, 0.08, -4, 30, hex(0xcfc6ba), 2},
		{vec3{0.98, 0.2, 0.8}, -0.1, 4, -10, hex(0xc79c7c), 0},
		{vec3{0.68, 0.31, 0.62}, 0.05, -3, 50, hex(0xa4aab6), 1.5},
		{vec3{0.56, 0.19, 0.45}, -0.03, 3, 0, hex(0xe2d6c0), 0},
	} {
		seed := 300 + i
		shape := boulder(20, 9, stone.half, seed)
		if stone.runeRepeats > 0 {
			shape.girdle(stone.half[0], stone.runeRepeats, seed)
		} else {
			shape.blank(stone.half[0], seed)
		}
		y += settle * stone.half[1]
		m = join(m, shape.dress(rock, stone.color).age(stone.half[1], 0.8-0.15*float64(i), seed).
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
		size := 0.13 + 0.2*random(seed, 1)
		half := vec3{size * 1.2, size * 0.7, size}
		at := around((float64(i)+0.35*jitter(seed, 2))/count, 1.42+0.25*random(seed, 3), half[1]*0.75)
		color := hex(0xa9aab0).mix(hex(0xdcc0a0), random(seed, 4))
		m = join(m, boulder(8, 4, half, seed).smooth(beveled).blank(size, seed).dress(rock, color).age(half[1], 0.4, seed).
			turn(360*random(seed, 5)).move(at[0], at[1], at[2]))
	}
	return m
}

func capstone() mesh {
	const seed, sunk = 341, 0.04 // metres below the origin, so that no gap opens as it rocks
	half := vec3{0.3, 0.33, 0.27}
	return boulder(14, 8, half, seed).
		warp(func(p vec3) vec3 { return vec3{p[0] * (1 - 0.7*p[1]), p[1], p[2] * (1 - 0.7*p[1])} }).smooth(crisp).
		girdle(half[0], 1, seed).dress(rock, hex(0xd6b08c)).age(half[1], 0, seed).move(0, half[1]-sunk, 0)
}

// standingStone is a tapering slab with runes up its front and back.
func standingStone() mesh {
	const seed, repeat = 350, 3.2
	const letter = repeat / runeCount
	outline := []vec2{{-0.3, 0.3}, {0.3, 0.3}, {0.56, 0.12}, {0.5, -0.16}, {0.28, -0.3}, {-0.3, -0.3}, {-0.55, -0.1}, {-0.52, 0.16}}
	// Heights and widths. The carved rows start and end between two letters.
	rings := []vec2{{-0.3, 0.95}, {2 * letter, 1.08}, {4 * letter, 1.05}, {6 * letter, 0.88}, {2.9, 0.62}, {3.05, 0}}
	m := grid(len(outline), len(rings)-1, func(i, j int) vec3 {
		i %= len(outline)
		p := outline[i].Mul(rings[j][1] * (1 + 0.13*jitter(seed, i, j)))
		return vec3{p[0], rings[j][0] + 0.6*p[0]*ramp(2.5, 2.9, rings[j][0]), p[1]}
	}).smooth(crisp)
	for _, f := range m {
		center := f.center()
		carved := math.Abs(center.X()) < 0.15 && center.Y() > 2*letter && center.Y() < 6*letter
		row := float64(blankRow)
		if carved {
			row = runeRow
		}
		mesh{f}.project(repeat).eachCorner(func(c *corner) { c.uv = vec2{c.uv[1], row + c.uv[0]} })
	}
	return m.dress(rock, hex(0xd2cec8)).weather(1.3, seed)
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
