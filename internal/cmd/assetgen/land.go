package main

import (
	"math"

	"github.com/cairn/cairn/common/courtyard"
)

const (
	groundLevel = -0.08 // metres; the paving is a low platform on the grass
	landRadius  = 420
	grassRepeat = 3
	landSeed    = 950
)

// land is a disc of meadow, level round the court and along the path, that
// rises into hills. Its cells grow with distance.
func land() mesh {
	const sides = 80
	// The first ring is under the paving, and the last falls away behind the hills.
	radii := []float64{10, 15, 21, 29, 39, 52, 68, 86, 106, 128, 152, 178, 205, 235, 268, 300, 335, 375, landRadius}
	last := len(radii) - 1
	ground := grid(sides, last, func(i, j int) vec3 {
		p := around(float64(i%sides)/sides, radii[last-j], 0)
		p[1] = landHeight(p)
		return p
	})
	return join(ground.smooth(rounded).dress(foliage, white).eachCorner(func(c *corner) { c.color = landColor(c.position) }), track()).
		eachCorner(func(c *corner) { c.uv = vec2{c.position.X(), c.position.Z()}.Mul(1.0 / grassRepeat) })
}

func landHeight(p vec3) float64 {
	distance := p.Len()
	clearance := distance - 62 // of the level ground
	for _, point := range pathPoints() {
		clearance = min(clearance, p.Sub(point).Len()-34)
	}
	knolls := 13 * ramp(0, 70, clearance) * (0.6 + 0.6*noise(p.Mul(1.0/55), landSeed))
	ridges := 1 - math.Abs(noise(p.Mul(1.0/120), landSeed+1))
	mountains := ramp(215, 370, distance) * (12 + 40*ridges*ridges + 7*noise(p.Mul(1.0/40), landSeed+2))
	return groundLevel + (knolls+mountains)*(1-0.6*ramp(375, landRadius, distance))
}

// landColor fades from grass to blue with distance, as air would make it.
func landColor(p vec3) rgb {
	color := hex(0x8fa850).
		mix(hex(0xd0c070), ramp(-0.2, 0.7, noise(p.Mul(1.0/17), landSeed+3))).
		mix(hex(0x587c48), 0.8*ramp(0, 0.7, noise(p.Mul(1.0/37), landSeed+4)))
	return color.mix(hex(0x8aa8a8), 0.7*ramp(50, 240, p.Len())).mix(hex(0xa0b4ec), ramp(180, 330, p.Len()))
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
func track() mesh {
	const lift, pieces = 0.04, 2 // pieces to each stretch of the path
	points := pathPoints()
	across := []float64{-1.6, -0.8, 0.8, 1.6}
	return grid(len(across)-1, pieces*(len(points)-1), func(i, j int) vec3 {
		from, to := points[j/pieces], points[min(j/pieces+1, len(points)-1)]
		p := from.Add(to.Sub(from).Mul(float64(j%pieces) / pieces))
		return vec3{p[0] + across[i] + 0.2*jitter(landSeed, i, j), groundLevel + lift, p[2]}
	}).smooth(flat).dress(foliage, hex(0xf8dcb0)).eachCorner(func(c *corner) {
		if c.uv[0] == 0 || c.uv[0] == 1 || c.uv[1] == 1 {
			c.color = landColor(c.position)
		}
	})
}
