package procedural

const wallLength = 4 // metres, along X

// panel makes both faces of a length of wall, with enough points to stain.
func panel(columns int, thickness float64, heights ...float64) mesh {
	side := func() mesh {
		return grid(columns, len(heights)-1, func(i, j int) vec3 {
			return vec3{wallLength * (float64(i)/float64(columns) - 0.5), heights[j], thickness / 2}
		})
	}
	return join(side(), side().turn(180)).smooth(flat)
}

// cutStone is a block of limestone, slightly out of true.
func cutStone(width, height, depth float64, seed int) mesh {
	const bevel = 0.04
	return block(width, height, depth, bevel).roughen(0.016, 2.3, seed).smooth(beveled).
		project(limestoneRepeat).eachCorner(func(c *corner) { c.uv = c.uv.Add(vec2{random(seed, 1), random(seed, 2)}) }).
		dress(limestone, quarried(seed))
}

// pier closes one end of a length of wall and hides the joint with the next.
func pier(width, height float64) mesh {
	half := width / 2
	body := squareLathe(vec2{half, 2 * groundLevel}, vec2{half, 0.7}, vec2{half, height}).
		smooth(flat).project(masonryRepeat).dress(masonry, white)
	top := squareLathe(vec2{half, height}, vec2{half + 0.07, height + 0.05}, vec2{half + 0.07, height + 0.16}, vec2{0, height + 0.34}).
		smooth(flat).project(limestoneRepeat).dress(limestone, cream)
	return join(body, top)
}

// wallEnd closes the end that has no pier.
func wallEnd(thickness, height float64) mesh {
	return grid(1, 1, func(i, j int) vec3 {
		return vec3{wallLength / 2, lerp(2*groundLevel, height, float64(j)), thickness * (0.5 - float64(i))}
	}).smooth(flat).project(masonryRepeat).dress(masonry, white)
}

func lowWall() mesh {
	const seed, height, thickness, copings = 600, 0.8, 0.5, 3
	m := join(
		panel(4, thickness, 2*groundLevel, height+0.03).project(masonryRepeat).dress(masonry, white),
		pier(0.72, 1.1).move(-wallLength/2, 0, 0), wallEnd(thickness, height+0.03),
	)
	for i := range copings {
		const start, length = -wallLength/2 + 0.3, (wallLength - 0.28) / copings
		m = join(m, cutStone(length, 0.16, thickness+0.14, seed+i).
			without(func(f face) bool { return f.center().Y() < 0.03 }).move(start+length*(float64(i)+0.5), height-0.03, 0))
	}
	return m.weather(0.9, seed)
}

// redWall is plastered in terracotta above a footing of stone, and roofed with tiles.
func redWall() mesh {
	const seed, footing, height, thickness = 610, 0.72, 3, 0.5
	stone := join(
		panel(4, thickness+0.1, 2*groundLevel, footing).project(masonryRepeat).dress(masonry, white),
		block(wallLength, 0.1, thickness+0.18, 0).move(0, footing, 0).smooth(flat).project(limestoneRepeat).dress(limestone, cream),
		pier(0.84, height+0.35).move(-wallLength/2, 0, 0), wallEnd(thickness, height-0.02),
	).weather(0.9, seed)
	red := panel(6, thickness, footing, 1.4, 2.3, height).project(limestoneRepeat*1.5).dress(plaster, hex(0xcc7050)).
		stain(hex(0xe8a878), func(c corner) float64 { return 0.6 * ramp(-0.2, 0.9, noise(c.position.Mul(1.2), seed)) }).
		stain(hex(0x7a4634), func(c corner) float64 {
			return 0.5*ramp(2.4, height, c.position.Y()) + 0.3*ramp(1.3, footing, c.position.Y())
		})
	return join(stone, red, tiles(height, seed))
}

// tiles is a small corrugated roof along a wall of the given height.
func tiles(height float64, seed int) mesh {
	const columns = 24
	section := []vec2{{0.24, -0.02}, {0.39, 0}, {0, 0.26}} // depth and height: under the eaves, the eaves, the ridge
	slope := func() mesh {
		return grid(columns, len(section)-1, func(i, j int) vec3 {
			return vec3{wallLength * (float64(i)/columns - 0.5), height + section[j][1] + 0.07*float64(i%2*min(j, 1)), section[j][0]}
		}).smooth(rounded).dress(plaster, hex(0xc07c56)).
			stain(hex(0x5e3c2c), func(c corner) float64 {
				i, _ := split(c.uv[0]*columns + 0.5)
				return 0.55*float64(1-i%2) + 0.3*random(seed, i)
			})
	}
	end := func(side float64, j int) corner {
		return corner{position: vec3{wallLength / 2, height + section[j][1], side * section[j][0]}}
	}
	gable := polygon(end(1, 0), end(-1, 0), end(-1, 1), end(1, 2), end(1, 1)).smooth(flat).dress(plaster, hex(0x8e5a40))
	return join(slope(), slope().turn(180), gable).project(limestoneRepeat)
}
