package procedural

import "math"

// facets cuts each face into flat triangles, for broken rock.
func (m mesh) facets() (cut mesh) {
	m.eachTriangle(func(a, b, c corner) { cut = append(cut, polygon(a, b, c)...) })
	return cut.smooth(flat)
}

// shore is the radius of an island in some direction, as a fraction of its mean radius.
func shore(turns float64, seed int) float64 { return 1 + 0.1*noise(around(turns, 1.9, 0), seed) }

// crag is a rough cone of banded rock that hangs down from the origin.
func crag(sides int, radius, depth float64, seed int) mesh {
	profile := []vec2{{0, -1}, {0.2, -0.8}, {0.42, -0.56}, {0.64, -0.42}, {0.72, -0.24}, {0.93, -0.14}, {0.94, 0}}
	return grid(sides, len(profile)-1, func(i, j int) vec3 {
		i %= sides
		turns, rough := float64(i)/float64(sides), math.Sin(math.Pi*float64(j)/float64(len(profile)-1))
		width := profile[j][0]*shore(turns, seed) + rough*(0.07*jitter(seed, i)+0.04*jitter(seed, i, j))
		return around(turns, radius*width, depth*(profile[j][1]+0.05*rough*jitter(seed, i, j, 1)))
	}).facets().project(2*limestoneRepeat).dress(plaster, hex(0xd8b48c)).
		stain(hex(0xb07858), func(c corner) float64 { return ramp(-0.3, 0.5, noise(vec3{0, 7 * c.position.Y() / depth, 0}, seed)) }).
		stain(hex(0x847890), func(c corner) float64 { return 0.8 * ramp(-0.3, -1, c.position.Y()/depth) })
}

// island is a level lawn at y = 0, on a crag with some lesser ones around it.
func island(sides int, radius, depth float64, spurs, seed int) mesh {
	const turf = 0.3 // metres
	m := crag(sides, radius, depth, seed).move(0, -turf/2, 0)
	for i := range spurs {
		at := around((float64(i)+0.3*jitter(seed, i))/float64(spurs), 0.52*radius, -2*turf)
		m = join(m, crag(6, 0.36*radius, depth*(0.66+0.16*jitter(seed, i, 1)), seed+i+1).move(at.Elem()))
	}
	profile := []vec2{{0.92, -2 * turf}, {1.02, -turf}, {0.98, 0}, {0.7, 0}, {0.35, 0}, {0, 0}}
	lawn := grid(sides, len(profile)-1, func(i, j int) vec3 {
		turns := float64(i%sides) / float64(sides)
		return around(turns, radius*profile[j][0]*shore(turns, seed), profile[j][1]*(1+0.5*jitter(seed, i%sides)))
	}).smooth(rounded).project(grassRepeat).dress(foliage, hex(0x8cb858)).
		stain(hex(0xd0d070), func(c corner) float64 { return 0.7 * ramp(-0.2, 0.7, noise(c.position.Mul(0.4), seed)) }).
		stain(hex(0x4c7840), func(c corner) float64 { return ramp(0, -2*turf, c.position.Y()) })
	return join(m, lawn)
}

// flowers is a patch of grass and blossoms, 3 m across.
func flowers() mesh {
	const seed, count = 4100, 26
	m := join(weeds(0.3, 2, seed), weeds(0.8, 5, seed+1)).scale(1.7)
	for i := range count {
		at := around(random(seed, i), 1.5*math.Sqrt(random(seed, i, 1)), 0.08+0.12*random(seed, i, 2))
		color := []rgb{hex(0xfff8e8), hex(0xffd040), hex(0xf078a8)}[i%3]
		m = join(m, leafAt(at, vec3{0, 1, 0}, 0.17, color, seed+i))
	}
	return m
}

// blossomTree is a crooked tree about 5 m tall, with a pink crown.
func blossomTree() mesh {
	const seed, clumps, petals = 4200, 6, 16
	m := lathe(6, vec2{0.36, -0.1}, vec2{0.2, 0.5}, vec2{0.16, 1.7}, vec2{0.12, 3.4}).
		warp(func(p vec3) vec3 { return p.Add(vec3{0.22 * math.Sin(1.6*p[1]), 0, 0}) }).smooth(rounded).dress(foliage, hex(0x705040))
	for i := range clumps {
		at, radius := around(float64(i)/(clumps-1), 1.25, 3.2+0.35*jitter(seed, i)), 0.95+0.2*random(seed, i, 1)
		if i == 0 {
			at, radius = vec3{0, 4, 0}, 1.3
		}
		clump := sphere(7, 4).roughen(0.14, 2.2, seed+i).scale(radius).smooth(rounded).project(1.6).dress(foliage, hex(0xd87898)).
			stain(hex(0xffd0dc), func(c corner) float64 { return ramp(-radius, radius, c.position.Y()) })
		for k := range petals {
			y := jitter(seed, i, k)
			outwards := around(random(seed, i, k, 1), math.Sqrt(1-y*y), y)
			clump = join(clump, leafAt(outwards.Mul(radius), outwards, 0.45, hex(0xe890ac).mix(hex(0xffe0e8), random(seed, k)), seed+100*i+k))
		}
		m = join(m, clump.move(at.Elem()))
	}
	return m
}

// steppingStones is 4 m of a path along Z, whose stones lie just above a lawn.
func steppingStones() (m mesh) {
	const seed, rows = 4300, 5
	for row := range rows {
		joint := 0.35 * jitter(seed, row)
		for i, ends := range [][2]float64{{-1 + 0.2*jitter(seed, row, 1), joint}, {joint, 1 + 0.2*jitter(seed, row, 2)}} {
			m = join(m, cutStone(ends[1]-ends[0]-0.08, 0.2, 0.7, seed+2*row+i).without(func(f face) bool { return f.center().Y() < 0.15 }).
				turn(5*jitter(seed, row, i, 3)).move((ends[0]+ends[1])/2, -0.165, 0.8*float64(row-rows/2)))
		}
	}
	return m.blotch(seed)
}

// terrace is a paved square of 4 m that floats, with its top at y = 0.
func terrace() mesh {
	const seed, half, thickness = 4400, 2, 0.9
	top := squareLathe(vec2{half - 0.25, 0}, vec2{0, 0}).smooth(flat).project(pavingRepeat).dress(flagstones, white)
	kerb := squareLathe(vec2{half - 0.1, -0.25}, vec2{half, -0.22}, vec2{half, -0.04}, vec2{half - 0.04, 0}, vec2{half - 0.25, 0}).
		smooth(flat).project(limestoneRepeat).dress(limestone, cream)
	wall := squareLathe(vec2{0, -thickness}, vec2{half - 0.1, -thickness}, vec2{half - 0.1, -0.25}).smooth(flat).project(masonryRepeat).dress(masonry, white)
	return join(top, kerb, wall, crag(8, half-0.15, 2.4, seed).move(0, -thickness, 0))
}

// raft is a round platform 3.6 m across, with its top at y = 0.
func raft() mesh {
	const sides, radius = 16, 1.8
	rim := lathe(sides, vec2{radius, -0.25}, vec2{radius, -0.05}, vec2{radius - 0.05, 0}, vec2{radius - 0.25, 0}, vec2{radius - 0.25, -0.02})
	keel := lathe(sides, vec2{0, -0.9}, vec2{0.6, -0.9}, vec2{0.8, -0.6}, vec2{radius - 0.3, -0.45}, vec2{radius, -0.25})
	return join(rim.smooth(crisp).project(limestoneRepeat).dress(limestone, cream),
		keel.smooth(crisp).project(limestoneRepeat).dress(limestone, hex(0x5080a0)), daisTop(radius-0.2, 0))
}

// door fills the gateway's arch.
func door() mesh {
	const boards, thickness = 8, 0.2
	const width = 2 * archRadius / boards
	var m mesh
	for i := range boards {
		board := block(width-0.015, archSpring, thickness, 0).move(width*(float64(i)+0.5)-archRadius, 0, 0)
		m = join(m, board.warp(func(p vec3) vec3 {
			p[1] *= 1 + math.Sqrt(max(0, archRadius*archRadius*1.05-p[0]*p[0]))/archSpring
			return p
		}))
	}
	boss := lathe(4, vec2{0, -0.2}, vec2{0.55, -0.1}, vec2{0.55, 0.1}, vec2{0, 0.2}).turn(90).lean(90).turn(90).move(0, 2.3, 0)
	return join(m.smooth(flat).project(plankCount*width).dress(planks, white), boss.smooth(flat).dress(iron, hex(0xe0ae4e)))
}

// boardwalk is a deck of planks, 2.4 m wide and 7 m long, that lies along Z with its middle at the origin.
func boardwalk() mesh {
	const seed, boards, width, length = 4500, 14, 2.4, 7.0
	var m mesh
	for i := range boards {
		u := (float64(i%plankCount) + 0.5) / plankCount // A board shows one plank of the texture.
		m = join(m, block(width+0.1*jitter(seed, i), 0.1, length/boards-0.03, 0).smooth(flat).
			eachCorner(func(c *corner) {
				c.uv = vec2{u + 0.9*c.position[2]*boards/length/plankCount, 0.5 + c.position[0]/width}
			}).dress(planks, gray(0.9+0.1*jitter(seed, i, 1))).move(0, 0, length*((float64(i)+0.5)/boards-0.5)))
	}
	for _, x := range []float64{-0.8, 0.8} {
		m = join(m, block(0.2, 0.1, length, 0).smooth(flat).dress(iron, hex(0x4a4642)).move(x, -0.1, 0))
	}
	return m
}

// disc is a button 2 m across, which stands on the origin.
func disc() mesh {
	return lathe(20, vec2{1, -0.1}, vec2{1, 0.03}, vec2{0.94, 0.06}, vec2{0, 0.06}).smooth(crisp).project(limestoneRepeat).dress(limestone, white)
}

// gem is a crystal 1 m tall, centred on the origin.
func gem() mesh {
	return lathe(6, vec2{0, -0.5}, vec2{0.3, 0.05}, vec2{0.24, 0.26}, vec2{0, 0.5}).smooth(flat).dress(plain, white)
}
