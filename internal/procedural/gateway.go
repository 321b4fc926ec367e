package procedural

import "math"

// The gateway's sizes, in metres.
const (
	archRadius    = 1.85
	archThickness = 0.66
	archSpring    = 3.2 // the height at which the arch starts
	gateDepth     = 1.1
	pierWidth     = 1.3
)

// gateway is a free-standing arch on two piers, hung with banners.
func gateway() mesh {
	const seed = 700
	stone := join(gatePier(-1, seed), gatePier(1, seed+50), arch(seed+100)).weather(1.5, seed)
	const x, y, z = archRadius + pierWidth/2, archSpring - 0.3, gateDepth/2 + 0.07
	return join(stone, banner(seed).move(-x, y, z), banner(seed+1).move(x, y, z))
}

// gatePier stands on the side of the opening that sign gives.
func gatePier(sign float64, seed int) mesh {
	const courses, impost = 5, 0.26
	const course = (archSpring - impost - groundLevel) / courses
	x := sign * (archRadius + pierWidth/2)
	var m mesh
	for i := range courses {
		spread := 0.03 * jitter(seed, i)
		if i == 0 {
			spread = 0.2
		}
		m = join(m, cutStone(pierWidth+spread, course+0.01, gateDepth+spread, seed+i).move(x, groundLevel+course*float64(i), 0))
	}
	m = join(m, cutStone(pierWidth+0.24, impost, gateDepth+0.24, seed+10).move(x, archSpring-impost, 0))
	// What is left of the wall that once stood over the arch.
	for i, width := range []float64{0.8, 0.86} {
		middle := archRadius + pierWidth - width/2 - 0.22*float64(i)
		m = join(m, cutStone(width, 0.56, gateDepth-0.2, seed+20+i).move(sign*middle, archSpring-0.01+0.55*float64(i), 0))
	}
	return m
}

func arch(seed int) mesh {
	const stones = 11
	const span = math.Pi / stones
	var m mesh
	for i := range stones {
		thickness, depth := archThickness+0.07*jitter(seed, i), gateDepth
		if i == stones/2 { // the keystone
			thickness, depth = archThickness+0.3, gateDepth+0.2
		}
		const width = span * archRadius
		m = join(m, cutStone(width+0.01, thickness, depth, seed+i).
			warp(func(p vec3) vec3 { return vec3{p[0] * (1 + p[1]/archRadius), archRadius + p[1], p[2]} }).
			smooth(beveled).lean(180*((float64(i)+0.5)/stones-0.5)).move(0, archSpring, 0))
	}
	return m
}

// banner hangs down from the origin: blue cloth with gold edges, a pointed hem
// and a lozenge. It lies against a pier, so it needs no back.
func banner(seed int) mesh {
	const halfWidth, length, point = 0.4, 1.75, 0.3
	blue, gold := hex(0x24587a), hex(0xe0ae4e)
	drape := func(x, down float64) vec3 {
		fold := 0.035 * (1 + math.Sin(15*x+float64(seed))) * (0.3 + down)
		return vec3{x, -down * (length + point*(1-math.Abs(x)/halfWidth)), fold}
	}
	across := []float64{-halfWidth, -0.33, -0.18, 0, 0.18, 0.33, halfWidth}
	down := []float64{1, 0.95, 0.56, 0.4, 0.24, 0}
	var m mesh
	for j := range len(down) - 1 {
		for i := range len(across) - 1 {
			at := func(di, dj int) corner { return corner{position: drape(across[i+di], down[j+dj])} }
			quad := []corner{at(0, 0), at(1, 0), at(1, 1), at(0, 1)}
			switch {
			case i == 0 || i == len(across)-2 || j == 0:
				m = join(m, polygon(quad...).dress(cloth, gold))
			case (i == 2 || i == 3) && (j == 2 || j == 3):
				// The four quads round the lozenge's centre each give it one corner.
				k := [2][2]int{{2, 3}, {1, 0}}[j-2][i-2]
				m = join(m,
					polygon(quad[(k+3)%4], quad[k], quad[(k+1)%4]).dress(cloth, gold),
					polygon(quad[(k+1)%4], quad[(k+2)%4], quad[(k+3)%4]).dress(cloth, blue))
			default:
				m = join(m, polygon(quad...).dress(cloth, blue))
			}
		}
	}
	rod := block(2*halfWidth+0.16, 0.05, 0.16, 0).move(0, -0.02, 0).smooth(flat).dress(iron, hex(0x3c3630))
	return join(m.smooth(rounded), rod).project(1)
}
