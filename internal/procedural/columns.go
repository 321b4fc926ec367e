package procedural

import "math"

const (
	columnHeight = 4.4 // metres, as are the rest
	shaftBottom  = 0.42
	shaftTop     = 3.92
	bayLength    = 3.2
)

// shaft makes a fluted shaft with a ring of points at each height. lift raises
// or lowers the points of the last ring.
func shaft(heights []float64, lift func(p vec3) float64) (sides mesh, rim []vec3) {
	const flutes, depth = 12, 0.09 // the depth is a fraction of the radius
	const points = 3 * flutes
	point := func(i, j int) vec3 {
		t := (heights[j] - shaftBottom) / (shaftTop - shaftBottom)
		radius := 0.38 - 0.07*t*t // the slight swell of a classical column
		if i%3 != 0 {
			radius *= 1 - depth
		}
		p := around(float64(i%points)/points, radius, heights[j])
		if j == len(heights)-1 {
			p[1] += lift(p)
		}
		return p
	}
	for i := range points {
		rim = append(rim, point(i, len(heights)-1))
	}
	sides = grid(points, len(heights)-1, point).smooth(crisp).dress(limestone, cream).
		stain(grime, func(c corner) float64 { return 0.2 * float64(min(1, int(math.Round(c.uv[0]*points))%3)) })
	return sides.eachCorner(func(c *corner) { c.uv[1] = c.position.Y() / limestoneRepeat }), rim
}

func columnBase() mesh {
	plinth := block(1.1, 0.22, 1.1, 0.03).without(facesDown).roughen(0.012, 3, 500).smooth(beveled)
	molding := lathe(12, vec2{0.49, 0.21}, vec2{0.52, 0.29}, vec2{0.46, 0.37}, vec2{0.33, shaftBottom + 0.03}).smooth(rounded)
	return join(plinth, molding).project(limestoneRepeat).dress(limestone, cream)
}

func column() mesh {
	const seed, abacusHeight = 510, 0.2
	sides, _ := shaft([]float64{shaftBottom, 1.7, shaftTop}, func(vec3) float64 { return 0 })
	under := columnHeight - abacusHeight
	cushion := lathe(12, vec2{0.26, shaftTop - 0.04}, vec2{0.35, shaftTop}, vec2{0.35, shaftTop + 0.08}, vec2{0.5, under + 0.01}).smooth(crisp)
	abacus := block(1.04, abacusHeight, 1.04, 0.025).smooth(beveled).move(0, under, 0)
	capital := join(cushion, abacus).project(limestoneRepeat).dress(limestone, cream)
	return join(columnBase(), sides, capital).weather(1.6, seed)
}

func brokenColumn() mesh {
	const seed, height = 520, 1.5
	sides, rim := shaft([]float64{shaftBottom, height}, func(p vec3) float64 { return 0.55*p[0] + 0.14*noise(p.Mul(5), seed) })
	fracture := grid(len(rim), 1, func(i, j int) vec3 {
		if j == 1 {
			return vec3{0, height + 0.03, 0}
		}
		return rim[i%len(rim)]
	}).smooth(crisp).project(limestoneRepeat).dress(limestone, cream.mix(ochre, 0.4))
	return join(columnBase(), sides, fracture).weather(1.4, seed)
}

// lintel spans one bay along X: a beam and a cornice, with teeth between them.
func lintel() mesh {
	const seed, length, teeth = 530, bayLength - 0.02, 5
	m := join(
		block(length, 0.56, 0.74, 0.035).dress(limestone, quarried(seed)),
		block(length, 0.2, 1.06, 0.04).move(0, 0.55, 0).dress(limestone, cream),
	)
	for i := range teeth {
		x := bayLength * ((float64(i)+0.5)/teeth - 0.5)
		m = join(m, block(0.26, 0.2, 0.9, 0).move(x, 0.37, 0).dress(limestone, cream))
	}
	return m.roughen(0.012, 2, seed).smooth(beveled).project(limestoneRepeat).blotch(seed)
}
