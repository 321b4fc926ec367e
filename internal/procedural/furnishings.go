package procedural

import "math"

// curtain hangs from a rod at the origin, across one bay of the atrium, and is gathered to one side.
func curtain(seed int) mesh {
	const width, length = 1.9, 2.8
	rod := slab(atriumBay, 0.07, -0.06, 0).project(50)
	return join(rod, sheet(64, 28, func(u, v float64) vec3 {
		gathered := 0.45 * random(seed) * ramp(1, 0.35, v)
		fold := math.Sin(44*u+3*noise(vec3{5 * u, 1.5 * v, 0}, seed)) * (0.09 - 0.06*v)
		return vec3{width * (u*(1-gathered) - 0.5), length*(v-1) - 0.04*v*math.Abs(math.Sin(22*u)), fold}
	}))
}

// longBanner is draped over a rail at the origin, and hangs clear of the wall below.
func longBanner(seed int) mesh {
	const width, length = 1.4, 2.7
	return sheet(32, 48, func(u, v float64) vec3 {
		down := 1 - v
		fold := 0.07 * down * math.Sin(17*u+4*noise(vec3{3 * u, 2 * v, 0}, seed))
		hem := 0.3 * down * (1 - 2*math.Abs(u-0.5))
		return vec3{width * (u - 0.5), 0.02 - length*down*ramp(-0.1, 0.15, down) - hem, 0.52*ramp(0, 0.2, down) + fold}
	})
}

// vase is a ribbed urn, 0.9 m tall, that stands on the origin.
func vase() mesh {
	return sheet(48, 32, func(u, v float64) vec3 {
		up := min(v/0.9, 1) // The last tenth is the soil.
		belly := math.Sin(math.Pi * ramp(0.05, 1, up))
		radius := 0.12 + 0.1*ramp(0.15, 0, up) + belly*(0.2+0.012*math.Cos(24*math.Pi*u)) + 0.17*ramp(0.65, 1, up)
		return around(u, radius*ramp(1, 0.9, v), 0.9*up-0.08*ramp(0.9, 0.95, v))
	})
}

// fern is a clump of arching cards, which overlap many times from any side.
func fern(seed int) (m mesh) {
	const fronds, goldenDegrees = 60, 137.5
	for i := range fronds {
		reach, rise := lerp(0.2, 0.85, float64(i)/fronds), 0.6+0.3*random(seed, i)
		m = append(m, sheet(2, 8, func(u, v float64) vec3 {
			return vec3{0.26 * (0.5 - u), rise*v*(2-(0.7+reach)*v) + 0.05*math.Abs(u-0.5), reach * v * (0.5 + 0.5*v)}
		}).turn(goldenDegrees*float64(i+seed))...)
	}
	return m
}

// creeper is a tangle of cards that hang from near the origin.
func creeper(seed int) (m mesh) {
	for i := range 24 {
		length := 0.7 + 1.2*random(seed, i, 0)
		m = append(m, sheet(2, 8, func(u, v float64) vec3 { return vec3{0.4 * (u - 0.5), length * (v - 1), 0} }).
			move(0.7*jitter(seed, i, 1), 0.1, 0.12*random(seed, i, 2)).roughen(0.07, 3, seed+i).smooth(rounded).tile(1, length/0.8)...)
	}
	return m
}

const bowlRadius = 0.32 // metres

// hangingBowl has its rim round the origin.
func hangingBowl() mesh {
	return sheet(48, 16, func(u, v float64) vec3 {
		sin, cos := math.Sincos(math.Pi * v)
		return around(u, bowlRadius*sin*(1+0.04*math.Cos(24*math.Pi*u)), -0.24*max(cos, -0.4*cos))
	})
}

// chains are three strips that lead from a bowl's rim to a point above it.
func chains(height float64) (m mesh) {
	for i := range 3 {
		m = append(m, sheet(1, 1, func(u, v float64) vec3 { return vec3{0.05 * (u - 0.5), height * v, bowlRadius * (1 - v)} }).
			tile(1, 8*height).turn(120*float64(i))...)
	}
	return m
}

// medallion is a carved rosette that faces +Z.
func medallion() mesh {
	return sheet(128, 32, func(u, v float64) vec3 {
		ring, across := split(3 * v)
		petal := math.Abs(math.Sin(math.Pi*u*float64(int(8)<<ring))) * math.Sin(math.Pi*across)
		sin, cos := math.Sincos(2 * math.Pi * u)
		return vec3{0.75 * v * sin, 0.75 * v * cos, 0.16*(1-v*v) + 0.08*petal}
	}).project(limestoneRepeat)
}
