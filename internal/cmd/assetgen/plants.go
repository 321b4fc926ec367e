package main

import "math"

// cypress is a flame-shaped tree about 8 m tall, on a short trunk.
func cypress() mesh {
	const seed, sides, rows, bottom, top = 900, 9, 12, 0.5, 8
	bulge := func(i, j int) float64 { return jitter(seed, i%sides, j) }
	crown := grid(sides, rows, func(i, j int) vec3 {
		t := float64(j) / rows
		radius := 0.95 * math.Pow(max(0, math.Sin(math.Pi*math.Pow(t, 0.6))), 0.8) * (1 + 0.2*bulge(i, j))
		if j == rows {
			radius = 0
		}
		turns := (float64(i%sides) + 0.5*float64(j)) / sides
		return around(turns, radius, lerp(bottom, top, t)+0.2*radius*bulge(i, j)).Add(vec3{0.2 * t * t * t, 0, 0})
	}).smooth(rounded).dress(foliage, hex(0x3c5c38)).
		stain(hex(0x7c9648), func(c corner) float64 {
			return 0.35 + 0.35*bulge(int(math.Round(c.uv[0]*sides)), int(math.Round(c.uv[1]*rows))) + 0.2*(c.uv[1]-0.5)
		}).tile(3, 3)
	trunk := lathe(5, vec2{0.2, 2 * groundLevel}, vec2{0.13, bottom + 0.3}).smooth(rounded).dress(foliage, hex(0x6e5640))
	return join(crown, trunk)
}

// shrub is a few mounds of leaves, about 1.1 m tall.
func shrub() mesh {
	const seed = 910
	var m mesh
	for i, mound := range []struct{ x, z, radius float64 }{{0, 0, 0.68}, {0.55, 0.25, 0.46}, {-0.4, 0.42, 0.4}} {
		m = join(m, sphere(8, 5).roughen(0.17, 2.2, seed+i).
			warp(func(p vec3) vec3 { return p.Mul(mound.radius) }).move(mound.x, 0.65*mound.radius, mound.z).
			smooth(rounded).without(func(f face) bool { return f.center().Y() < -0.1 }).project(1.6).dress(foliage, hex(0x38502e)).
			stain(hex(0x8ea650), func(c corner) float64 { return ramp(0, 1.7*mound.radius, c.position.Y()) }))
	}
	return m
}
