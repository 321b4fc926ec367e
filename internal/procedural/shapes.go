package procedural

import (
	"math"
	"slices"
)

// polygon makes one face, merging neighbouring corners that coincide. It makes
// none if fewer than three remain.
func polygon(corners ...corner) mesh {
	const tolerance = 1e-7 // metres
	same := func(a, b corner) bool { return a.position.Sub(b.position).Len() < tolerance }
	corners = slices.CompactFunc(corners, same)
	if last := len(corners) - 1; same(corners[0], corners[last]) {
		corners = corners[:last]
	}
	if len(corners) < 3 {
		return nil
	}
	return mesh{{corners: corners}}
}

// grid makes a sheet of quads, whose front is the side from which i runs to the
// right and j upwards. A texture covers it once.
func grid(columns, rows int, point func(i, j int) vec3) mesh {
	at := func(i, j int) corner {
		return corner{position: point(i, j), uv: vec2{float64(i) / float64(columns), float64(j) / float64(rows)}}
	}
	var m mesh
	for j := range rows {
		for i := range columns {
			m = append(m, polygon(at(i, j), at(i+1, j), at(i+1, j+1), at(i, j+1))...)
		}
	}
	return m
}

// around returns a point on a level circle. Turns go from +Z towards +X.
func around(turns, radius, y float64) vec3 {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return vec3{radius * sin, y, radius * cos}
}

// lathe spins a profile of (radius, height) pairs, listed upwards, about Y.
func lathe(sides int, profile ...vec2) mesh {
	return grid(sides, len(profile)-1, func(i, j int) vec3 {
		return around(float64(i%sides)/float64(sides), profile[j][0], profile[j][1])
	})
}

// squareLathe is lathe with four sides that face the axes. The profile gives
// half widths.
func squareLathe(profile ...vec2) mesh {
	return grid(4, len(profile)-1, func(i, j int) vec3 {
		return around(float64(i%4)/4-0.125, profile[j][0]*math.Sqrt2, profile[j][1])
	})
}

// sphere has radius 1.
func sphere(sides, rows int) mesh {
	profile := make([]vec2, rows+1)
	for j := range profile {
		sin, cos := math.Sincos(math.Pi * float64(j) / float64(rows))
		profile[j] = vec2{sin, -cos}
	}
	return lathe(sides, profile...)
}

// block makes a box with bevelled edges that stands on the origin: 44 triangles,
// or 12 if the bevel is zero.
func block(width, height, depth, bevel float64) mesh {
	signs := [4]vec2{{1, 1}, {1, -1}, {-1, -1}, {-1, 1}}
	heights := [4]float64{0, bevel, height - bevel, height}
	// Each ring has two points at each corner, which coincide at top and bottom.
	point := func(i, j int) vec3 {
		quadrant := i % 8 / 2
		x, z := width/2-bevel, depth/2-bevel
		if j == 1 || j == 2 {
			if (i+quadrant)%2 == 0 {
				z += bevel
			} else {
				x += bevel
			}
		}
		return vec3{x * signs[quadrant][0], heights[j], z * signs[quadrant][1]}
	}
	at := func(i, j int) corner { return corner{position: point(i, j)} }
	return join(
		grid(8, 3, point),
		polygon(at(0, 3), at(2, 3), at(4, 3), at(6, 3)),
		polygon(at(6, 0), at(4, 0), at(2, 0), at(0, 0)),
	)
}

func cube() mesh {
	return block(1, 1, 1, 0).move(0, -0.5, 0).smooth(flat).project(1).dress(plain, white).
		eachCorner(func(c *corner) { c.uv = c.uv.Add(vec2{0.5, 0.5}) })
}

func orb() mesh { return sphere(10, 6).smooth(rounded).dress(plain, white) }

// cylinder has a radius of 1 and a height of 1, and is centred on the origin.
func cylinder() mesh {
	return lathe(64, vec2{0, -0.5}, vec2{1, -0.5}, vec2{1, 0.5}, vec2{0, 0.5}).smooth(crisp).dress(plain, white)
}

// Crease angles for smooth, in degrees. They avoid the angles of regular shapes,
// where rounding would decide.
const (
	flat    = 1
	crisp   = 38
	beveled = 58
	rounded = 74
)
