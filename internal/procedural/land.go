package procedural

import (
	"slices"

	"github.com/cairn/cairn/common/courtyard"
)

const (
	groundLevel = -0.08 // metres; the paving is a low platform on the grass
	landRadius  = 250
	grassRepeat = 2.5
	landSeed    = 950
)

// land is all that lies beyond the walls.
func land() mesh {
	path := pathPoints()
	near := join(meadow(path), track(path)).
		eachCorner(func(c *corner) { c.uv = vec2{c.position.X(), c.position.Z()}.Mul(1.0 / grassRepeat) })
	return join(near, copses(path),
		ridge(290, 36, hex(0x6c88a4), landSeed+10), ridge(380, 66, hex(0x8c98cc), landSeed+23))
}

// meadow is a disc of grass whose cells grow with distance.
func meadow(path []vec3) mesh {
	const sides = 56
	radii := []float64{landRadius, 215, 185, 158, 133, 110, 89, 70, 54, 41, 30, 21, 15, 10} // the last is under the paving
	return grid(sides, len(radii)-1, func(i, j int) vec3 {
		p := around(float64(i%sides)/sides, radii[j], 0)
		p[1] = meadowHeight(p, path)
		return p
	}).smooth(rounded).dress(foliage, white).eachCorner(func(c *corner) { c.color = meadowColor(c.position) })
}

// meadowHeight is level round the court and along the path, and rolls elsewhere.
func meadowHeight(p vec3, path []vec3) float64 {
	clearance := p.Len() - 48
	for _, point := range path {
		clearance = min(clearance, p.Sub(point).Len()-30)
	}
	return groundLevel + 13*ramp(0, 70, clearance)*(0.55+0.55*noise(p.Mul(1.0/48), landSeed))
}

// meadowColor is patched with dry and lush grass.
func meadowColor(p vec3) rgb {
	watered := ramp(45, 15, p.Len())
	return hazy(hex(0xb0c866).
		mix(hex(0xffdc80), (1-0.7*watered)*ramp(-0.5, 0.4, noise(p.Mul(1.0/19), landSeed+3))).
		mix(hex(0x7ca058), 0.7*ramp(0.1, 0.8, noise(p.Mul(1.0/31), landSeed+4))), p)
}

// hazy fades a colour with distance from the court, as air would.
func hazy(color rgb, p vec3) rgb { return color.mix(hex(0xb8ccd8), 0.8*ramp(30, 280, p.Len())) }

// copses scatters small groups of trees over the meadow, clear of the path.
func copses(path []vec3) mesh {
	const groups, trees = 17, 3
	var m mesh
	for i := range groups {
		center := around((float64(i)+0.4*jitter(landSeed, i))/groups, 80+60*random(landSeed, i, 1), 0)
		for k := range trees {
			p := center.Add(vec3{jitter(landSeed, i, k, 2), 0, jitter(landSeed, i, k, 3)}.Mul(10))
			if slices.ContainsFunc(path, func(point vec3) bool { return p.Sub(point).Len() < 16 }) {
				continue
			}
			m = join(m, farTree(landSeed+trees*i+k).project(3*grassRepeat).dress(foliage, hazy(hex(0x4c7044), p)).
				move(p[0], meadowHeight(p, path), p[2]))
		}
	}
	return m
}

// ridge is a ring of mountains, seen from inside, whose feet are pale with mist.
func ridge(radius, height float64, color rgb, seed int) mesh {
	const sides, rows, depth = 120, 2, 60
	return grid(sides, rows, func(i, j int) vec3 {
		turns, t := -float64(i%sides)/sides, float64(j)/rows
		p := around(turns, radius-depth*(1-t), 0)
		skyline := 0.58 + 0.28*zigzag(turns, 20, seed) + 0.15*zigzag(turns, 60, seed+1) + 0.06*zigzag(turns, sides, seed+2)
		p[1] = t*height*skyline - 1
		return p
	}).smooth(rounded).dress(haze, color).
		stain(hex(0xd4d0e0), func(c corner) float64 { return 0.7 * ramp(0.75*height, 0, c.position.Y()) }).
		eachCorner(func(c *corner) { // haze also flattens shading
			c.uv, c.normal = vec2{}, c.normal.Add(vec3{0, 0.8, 0}).Normalize()
		})
}

// pathPoints leads from the gateway between each pair of standing stones.
func pathPoints() []vec3 {
	var stones []vec3
	for _, placement := range courtyard.Placements() {
		if placement.Model == "standing_stone.obj" {
			stones = append(stones, position(placement))
		}
	}
	points := []vec3{{0, 0, -courtEdge + 0.1}}
	for i := 0; i+1 < len(stones); i += 2 {
		points = append(points, stones[i].Add(stones[i+1]).Mul(0.5))
	}
	return points
}

// track is a ribbon of bare earth just above the grass, whose colour its edges take.
func track(points []vec3) mesh {
	const lift, pieces = 0.04, 2 // pieces to each stretch of the path
	across := []float64{-1.6, -0.8, 0.8, 1.6}
	return grid(len(across)-1, pieces*(len(points)-1), func(i, j int) vec3 {
		from, to := points[j/pieces], points[min(j/pieces+1, len(points)-1)]
		p := from.Add(to.Sub(from).Mul(float64(j%pieces) / pieces))
		return vec3{p[0] + across[i] + 0.2*jitter(landSeed, i, j), groundLevel + lift, p[2]}
	}).smooth(flat).dress(foliage, hex(0xffe8c8)).eachCorner(func(c *corner) {
		if c.uv[0] == 0 || c.uv[0] == 1 || c.uv[1] == 1 {
			c.color = meadowColor(c.position)
		}
	})
}
