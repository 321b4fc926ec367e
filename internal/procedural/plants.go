package procedural

import "math"

// cypress is a flame-shaped tree about 8 m tall, on a short trunk.
func cypress() mesh {
	const seed, sides, rows, bottom, top = 900, 9, 14, 0.5, 8
	bulge := func(i, j int) float64 { return jitter(seed, i%sides, j) }
	crown := grid(sides, rows, func(i, j int) vec3 {
		t := float64(j) / rows
		radius := 0.95 * math.Pow(max(0, math.Sin(math.Pi*math.Pow(t, 0.6))), 0.8) * (1 + 0.2*bulge(i, j))
		if j == rows {
			radius = 0
		}
		turns := (float64(i%sides) + 0.5*float64(j%2)) / sides
		return around(turns, radius, lerp(bottom, top, t)+0.12*radius*bulge(i, j)).Add(vec3{0.2 * t * t * t, 0, 0})
	}).smooth(rounded).dress(foliage, hex(0x34543a)).
		stain(hex(0x7c9648), func(c corner) float64 {
			return 0.35 + 0.35*bulge(int(math.Round(c.uv[0]*sides)), int(math.Round(c.uv[1]*rows))) + 0.2*(c.uv[1]-0.5)
		}).tile(2, 2)
	trunk := lathe(5, vec2{0.2, 2 * groundLevel}, vec2{0.13, bottom + 0.3}).smooth(rounded).dress(foliage, hex(0x6e5640))
	return join(crown, trunk)
}

// farTree is all that a tree needs to be from a hundred metres away.
func farTree(seed int) mesh {
	size := 0.8 + 0.6*random(seed, 1)
	profile := []vec2{{0.6, -1}, {1.1, 2}, {0.7, 5.5}, {0, 9}}
	if random(seed, 2) < 0.45 {
		profile = []vec2{{1.6, -1}, {3.1, 1.6}, {2.1, 3.8}, {0, 4.7}}
	}
	return lathe(5, profile...).warp(func(p vec3) vec3 { return p.Mul(size) }).smooth(rounded).turn(360 * random(seed, 3))
}

// leafAt makes one pointed leaf, turned at random and facing roughly outwards.
func leafAt(at, outwards vec3, length float64, color rgb, seed int) mesh {
	scatter := func(key int) vec3 { return vec3{jitter(seed, key, 1), jitter(seed, key, 2), jitter(seed, key, 3)} }
	normal := outwards.Add(scatter(1).Mul(0.5)).Normalize()
	across := scatter(2).Cross(normal).Normalize().Mul(0.38 * length)
	along := normal.Cross(across).Normalize().Mul(length)
	point := func(x, y float64) corner {
		return corner{position: at.Add(across.Mul(x)).Add(along.Mul(y)), normal: normal}
	}
	return polygon(point(0, -0.4), point(1, 0), point(0, 0.6), point(-1, 0)).dress(leaf, color)
}

// shrub is two mounds of leaves and flowers, about 1.1 m tall.
func shrub() mesh {
	const seed = 910
	var m mesh
	for i, mound := range []struct {
		x, z, radius float64
		leaves       int
	}{{-0.1, 0, 0.68, 44}, {0.55, 0.25, 0.46, 20}} {
		part := sphere(7, 4).roughen(0.12, 2.2, seed+i).warp(func(p vec3) vec3 { return p.Mul(mound.radius) }).
			smooth(rounded).project(1.6).dress(foliage, hex(0x3c5630)).
			stain(hex(0x82a04c), func(c corner) float64 { return ramp(-mound.radius, mound.radius, c.position.Y()) })
		for k := range mound.leaves {
			const goldenTurn = 0.381966 // spreads points evenly over a sphere
			y := 1 - 1.4*(float64(k)+0.5)/float64(mound.leaves)
			outwards := around(goldenTurn*float64(k), math.Sqrt(1-y*y), y)
			color, length := hex(0x4a6c34).mix(hex(0x8ca850), random(seed, k)), 0.27
			if k%3 == 0 {
				color, length = hex(0xe0609c).mix(hex(0xffc0d4), random(seed, k)), 0.17
			}
			part = join(part, leafAt(outwards.Mul(mound.radius), outwards, length, color, seed+100*i+k))
		}
		m = join(m, part.move(mound.x, 0.5*mound.radius, mound.z))
	}
	return m
}

// ivy is a curtain 1.6 m wide that hangs from the origin and faces +Z. Its leaves
// have two sides, as some hang free.
func ivy() mesh {
	const seed, width, spacing = 920, 1.6, 0.125
	var m mesh
	lengths := []int{3, 6, 12, 7, 16, 10, 5, 8, 3} // of each strand, in leaves
	for strand, leaves := range lengths {
		for k := range leaves {
			id := seed + 100*strand + k
			youth := float64(k) / float64(leaves)
			at := vec3{
				width*(float64(strand)/float64(len(lengths)-1)-0.5) + 0.07*jitter(id, 1),
				0.04 - spacing*float64(k), 0.05 + 0.1*random(id, 2),
			}
			color := hex(0x3a6434).mix(hex(0x9cb850), 0.6*random(id, 3)+0.4*youth)
			m = join(m, leafAt(at, vec3{0, 0.35, 1}, lerp(0.38, 0.2, youth), color, id))
		}
	}
	return m.twoSided()
}

// weeds makes tufts of grass here and there on a circle.
func weeds(radius float64, tufts, seed int) mesh {
	const blades = 7
	var m mesh
	for i := range tufts {
		root := around((float64(i)+0.5*jitter(seed, i))/float64(tufts), radius, 0)
		for k := range blades {
			height := (0.09 + 0.13*random(seed, i, 1)) * (1 + 0.4*jitter(seed, i, k))
			blade := polygon(
				corner{position: vec3{0.026, 0, 0.03}}, corner{position: vec3{-0.026, 0, 0.03}},
				corner{position: vec3{0, height, 0.08 + 0.12*random(seed, i, k, 2)}})
			m = join(m, blade.smooth(flat).dress(leaf, hex(0x566c34)).
				stain(hex(0xb8c468), func(c corner) float64 { return c.position.Y() / height }).
				turn(360*float64(k)/blades).move(root[0], 0, root[2]))
		}
	}
	// Both sides lean their normals up, so that a tuft is lit like the ground.
	return m.twoSided().eachCorner(func(c *corner) { c.normal = c.normal.Mul(0.4).Add(vec3{0, 0.3, 0}).Normalize() })
}
