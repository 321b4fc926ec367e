package procedural

// The props of the city. Each has one material, stands on the origin and faces +Z.

var paintedIron = hex(0x38444c)

func bollard() mesh {
	return lathe(6, vec2{0.085, 0}, vec2{0.06, 0.68}, vec2{0.08, 0.76}, vec2{0, 0.84}).smooth(rounded).dress(iron, paintedIron).
		stain(cream, func(c corner) float64 { return ramp(0.7, 0.76, c.position.Y()) })
}

func bin() mesh {
	body := lathe(8, vec2{0.22, 0}, vec2{0.28, 0.78}).smooth(beveled).dress(iron, hex(0x3c7058))
	lid := lathe(8, vec2{0.28, 0.78}, vec2{0.31, 0.84}, vec2{0.2, 0.95}, vec2{0, 0.97}).smooth(beveled).dress(iron, paintedIron)
	return join(body, lid)
}

func bench() mesh {
	const width = 1.15
	wood := join(
		block(width, 0.05, 0.42, 0).move(0, 0.42, 0),
		block(width, 0.13, 0.04, 0).move(0, 0.55, -0.2), block(width, 0.13, 0.04, 0).move(0, 0.73, -0.2),
	).dress(plain, hex(0xb07c48))
	var frame mesh
	for _, x := range []float64{-0.45, 0.45} {
		frame = join(frame, block(0.05, 0.42, 0.38, 0).move(x, 0, 0), block(0.05, 0.84, 0.05, 0).move(x, 0, -0.24))
	}
	return join(wood, frame.dress(plain, paintedIron)).smooth(flat)
}

func streetLamp() mesh {
	const neck, eaves = 3.7, 4.15
	post := lathe(8, vec2{0.15, 0}, vec2{0.13, 0.6}, vec2{0.06, 0.8}, vec2{0.045, neck - 0.1}, vec2{0.13, neck})
	hood := lathe(8, vec2{0.23, eaves}, vec2{0.32, eaves - 0.02}, vec2{0, eaves + 0.25})
	globe := lathe(8, vec2{0.13, neck}, vec2{0.23, eaves})
	return join(join(post, hood).dress(iron, paintedIron), globe.dress(iron, hex(0xfff4d8))).smooth(beveled)
}

// bush is a lumpy ball of leaves round the origin, lighter on top.
func bush(radius float64, sides, rows, seed int) mesh {
	return sphere(sides, rows).roughen(0.14, 2.2, seed).warp(func(p vec3) vec3 { return p.Mul(radius) }).
		smooth(rounded).project(1.6).dress(foliage, hex(0x40663a)).
		stain(hex(0x90b458), func(c corner) float64 { return ramp(-radius, radius, c.position.Y()) })
}

func planter() mesh {
	const seed = 930
	pot := lathe(10, vec2{0.28, 0}, vec2{0.4, 0.45}, vec2{0.45, 0.55}, vec2{0, 0.55}).smooth(crisp).tile(0, 0).dress(foliage, hex(0xc87850))
	return join(pot, bush(0.46, 10, 6, seed).move(0, 0.88, 0))
}

// streetTree is about 6 m tall, with a crown of five clumps.
func streetTree() mesh {
	const seed, clumps = 940, 4
	m := join(
		lathe(6, vec2{0.2, 0}, vec2{0.13, 0.5}, vec2{0.1, 3.4}).smooth(rounded).dress(foliage, hex(0x7e6650)),
		bush(1.25, 11, 8, seed).move(0, 4.7, 0),
	)
	for i := range clumps {
		at := around((float64(i)+0.3*random(seed, i))/clumps, 0.85, 3.7+0.4*jitter(seed, i, 1))
		m = join(m, bush(0.85+0.1*jitter(seed, i, 2), 10, 5, seed+1+i).move(at[0], at[1], at[2]))
	}
	return m
}
