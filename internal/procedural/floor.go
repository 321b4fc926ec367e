package procedural

import (
	"math"

	"github.com/cairn/cairn/common/courtyard"
)

const (
	courtEdge  = 10.3 // metres from the origin to the edge of the paving, under the walls
	daisRadius = 3.3
)

// paving is the court's floor, dirtier and greener where nobody walks.
func paving() mesh {
	const cells, seed = 29, 400
	step := func(i int) float64 { return courtEdge * (2*float64(i)/cells - 1) }
	var feet []vec3
	for _, placement := range courtyard.Placements() {
		if at := position(placement); at.Y() <= 0 && at.Len() > 0 {
			feet = append(feet, at)
		}
	}
	neglect := func(c corner) float64 {
		p := c.position
		clearance := min(courtEdge-0.5-max(math.Abs(p[0]), math.Abs(p[2])), p.Len()-daisRadius+0.1)
		for _, foot := range feet {
			clearance = min(clearance, p.Sub(foot).Len()-0.3)
		}
		return ramp(1.5, 0, clearance)
	}
	top := grid(cells, cells, func(i, j int) vec3 { return vec3{step(i), 0, -step(j)} }).
		without(func(f face) bool { return f.center().Len() < daisRadius-0.7 })
	kerb := squareLathe(vec2{courtEdge, 2 * groundLevel}, vec2{courtEdge, 0})
	return join(top, kerb).smooth(flat).project(pavingRepeat).dress(flagstones, white).
		stain(hex(0xb4b0b0), func(c corner) float64 { return ramp(-0.2, 0.9, noise(c.position.Mul(0.35), seed)) * 0.6 }).
		stain(grime, func(c corner) float64 { return 0.6 * neglect(c) * neglect(c) }).
		stain(hex(0x88a05c), func(c corner) float64 {
			return (0.1 + 0.4*neglect(c)) * ramp(-0.2, 0.7, noise(c.position.Mul(0.7), seed+1))
		})
}

// dais is three round steps of separate blocks, about a patterned top.
func dais() mesh {
	const steps, tread, seed = 3, 0.4, 410
	height := float64(courtyard.Stage().Min.Y())
	rise := height / steps
	var m mesh
	for step := range steps {
		radius, top := daisRadius-tread*float64(step), rise*float64(step+1)
		count := 19 - 2*step
		for i := range count {
			id := seed + 100*step + i
			inner := radius - tread - 0.03
			m = join(m, stepBlock(inner, radius+0.015*jitter(id), top-rise, top-0.008*random(id, 1), count).
				turn(360*(float64(i)+0.4*float64(step))/float64(count)).project(limestoneRepeat).
				dress(limestone, quarried(id).times(0.96)).
				stain(grime, func(c corner) float64 {
					if step < steps-1 && math.Hypot(c.position[0], c.position[2]) < inner+0.1 {
						return 0.45 // where the next step's dirt washes down
					}
					return 0.75 * ramp(top-0.03, top-rise, c.position.Y())
				}).
				stain(moss, func(c corner) float64 {
					return ramp(0, 0.8, noise(c.position.Mul(1.1), seed)) * (0.25 + 0.6*ramp(top, top-rise, c.position.Y()))
				}))
		}
		// Dark earth shows in the joints.
		m = join(m, lathe(count, vec2{radius - 0.06, top - rise}, vec2{radius - 0.06, top - 0.03}, vec2{0, top - 0.03}).
			smooth(crisp).project(limestoneRepeat).dress(limestone, hex(0x6c6848)))
	}
	return join(m, daisTop(daisRadius-steps*tread, height), weeds(daisRadius+0.04, 15, seed))
}

// stepBlock is one of count blocks that make a ring. Only the faces that show
// are made: riser, nosing and tread.
func stepBlock(inner, outer, bottom, top float64, count int) mesh {
	const bevel, joint = 0.035, 0.008 // metres
	profile := []vec2{{outer, bottom - 0.02}, {outer, top - bevel}, {outer - bevel, top}, {inner, top}}
	return grid(2, len(profile)-1, func(i, j int) vec3 {
		span := 1/float64(count) - 2*joint/(2*math.Pi*outer)
		return around(span*float64(i)/2, profile[j][0], profile[j][1])
	}).smooth(beveled)
}

// daisTop is a disc of slate, inlaid with a ring of red and pale triangles.
func daisTop(radius, height float64) mesh {
	const sides, band = 32, 0.3
	y := height - 0.012 // just below the rim of blocks, whose inner edge covers its own
	at := func(i int, radius float64) corner { return corner{position: around(float64(i)/(2*sides), radius, y)} }
	var m mesh
	for i := 0; i < 2*sides; i += 2 {
		m = join(m,
			polygon(at(i, radius), at(i+2, radius), at(i+1, radius-band)).dress(limestone, hex(0xb8674a)),
			polygon(at(i+1, radius-band), at(i+2, radius), at(i+3, radius-band)).dress(limestone, cream),
			polygon(at(i+1, radius-band), at(i+3, radius-band), at(0, 0)).dress(limestone, hex(0xa4a4a8)).
				stain(grime, func(c corner) float64 { return 0.8 * ramp(radius/2, 0, math.Hypot(c.position[0], c.position[2])) }))
	}
	return m.smooth(flat).project(limestoneRepeat).
		stain(grime, func(c corner) float64 { return 0.3 * ramp(-0.3, 1, noise(c.position.Mul(1.5), 420)) })
}
