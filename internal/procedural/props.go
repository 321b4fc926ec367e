package procedural

import "github.com/cairn/cairn/common/courtyard"

// crate is a 0.9 m box of strapped planks in a frame of battens.
func crate() mesh {
	const size, batten, recess = 0.9, 0.1, 0.03
	const half = size / 2
	outer := squareOutline(half, half)
	inner := squareOutline(half-batten, half)
	sunk := squareOutline(half-batten, half-recess)
	side := func(seed int) mesh {
		m := polygon(sunk[0], sunk[1], sunk[2], sunk[3]).project(size).dress(planks, gray(0.88)).
			eachCorner(func(c *corner) { c.uv = c.uv.Add(vec2{0.5, 0.5}) })
		for i := range 4 {
			next := (i + 1) % 4
			// A batten shows one plank, from the stretch between the straps.
			u := (float64((seed+i)%plankCount) + 0.04) / plankCount
			const width = 0.92 / plankCount
			with := func(c corner, u, v float64) corner { c.uv = vec2{u, v}; return c }
			m = join(m,
				polygon(with(outer[i], u, 0.7), with(outer[next], u, 0.3), with(inner[next], u+width, 0.34), with(inner[i], u+width, 0.66)).
					dress(planks, white),
				polygon(with(inner[i], u, 0.7), with(inner[next], u, 0.3), with(sunk[next], u+width, 0.3), with(sunk[i], u+width, 0.7)).
					dress(planks, gray(0.6)))
		}
		return m
	}
	m := join(side(4).turn(90).lean(90), side(5).turn(90).lean(-90))
	for i := range 4 {
		m = join(m, side(i).turn(90*float64(i)))
	}
	return m.smooth(flat).move(0, half, 0).stain(grime, func(c corner) float64 { return 0.35 * ramp(half, 0, c.position.Y()) })
}

// squareOutline returns the corners of a square that faces +Z.
func squareOutline(half, z float64) [4]corner {
	return [4]corner{
		{position: vec3{-half, -half, z}}, {position: vec3{half, -half, z}},
		{position: vec3{half, half, z}}, {position: vec3{-half, half, z}},
	}
}

func barrel() mesh {
	const sides, height, end = 14, 1.05, 0.33
	staves := lathe(sides, vec2{end, 0}, vec2{0.4, height / 4}, vec2{0.425, height / 2}, vec2{0.4, height * 3 / 4}, vec2{end, height}).
		smooth(crisp).tile(3, 1).dress(planks, gray(0.92))
	rim := lathe(sides, vec2{end, height}, vec2{end - 0.035, height}, vec2{end - 0.04, height - 0.05}).
		smooth(crisp).dress(iron, hex(0x4a4642))
	lid := lathe(sides, vec2{end - 0.04, height - 0.05}, vec2{0, height - 0.05}).smooth(flat).dress(planks, white).
		eachCorner(func(c *corner) { c.uv = vec2{c.position.X() * 1.4, 0.5 + c.position.Z()*0.7} })
	return join(staves, rim, lid).stain(grime, func(c corner) float64 { return 0.45 * ramp(0.5, 0, c.position.Y()) })
}

// lantern is an iron lamp on a stone pedestal, built round the layout's flame.
func lantern() mesh {
	const seed, halfPane = 800, 0.2
	flame := float64(courtyard.Flames()[0].Y())
	sill, eaves := flame-halfPane, flame+halfPane
	seat := sill - 0.12
	pedestal := squareLathe(
		vec2{0.29, 0}, vec2{0.29, 0.16}, vec2{0.19, 0.25}, vec2{0.15, seat - 0.17},
		vec2{0.24, seat - 0.09}, vec2{0.24, seat}, vec2{0, seat},
	).smooth(flat).project(limestoneRepeat).dress(limestone, cream).weather(0.8, seed)
	foot := squareLathe(vec2{0.12, seat}, vec2{0.07, seat + 0.05}, vec2{0.16, sill - 0.02}, vec2{0.13, sill})
	roof := squareLathe(
		vec2{0.18, eaves}, vec2{0.27, eaves - 0.01}, vec2{0.11, eaves + 0.12}, vec2{0.025, eaves + 0.24},
		vec2{0.045, eaves + 0.29}, vec2{0, eaves + 0.38},
	)
	panes := squareLathe(vec2{0.13, sill}, vec2{0.18, eaves}).smooth(flat).tile(4, 1).dress(glass, white)
	return join(pedestal, join(foot, roof).smooth(flat).dress(iron, hex(0x424a48)), panes)
}
