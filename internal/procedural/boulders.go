package procedural

import (
	"fmt"
	"math"
)

// boulderField is a square grid of boulders on a floor, seen from above one edge.
type boulderField struct {
	meshes, materials, objects int
	level                      int     // A boulder has 20 × 4^level triangles.
	spacing                    float64 // metres
}

func (f boulderField) build(s *scene) {
	const seed, paintSize = 3000, 32
	paints := make([]sceneMaterial, f.materials)
	for i := range paints {
		tint := rgb{lerp(0.35, 0.9, random(seed, i, 0)), lerp(0.35, 0.9, random(seed, i, 1)), lerp(0.35, 0.9, random(seed, i, 2))}
		grain := func(uv vec2) rgb {
			return tint.times(0.9 + 0.1*jitter(seed, i, int(uv[0]*paintSize), int(uv[1]*paintSize)))
		}
		paints[i] = s.addMaterial(surface{name: fmt.Sprint("paint", i), color: colorTexture(paintSize, grain), roughness: 0.8})
	}
	meshes := make([]sceneMesh, f.meshes)
	for i := range meshes {
		meshes[i] = s.addMesh(fmt.Sprint("m", i), wavyBoulder(f.level, i), paints[i%f.materials])
	}

	side := int(math.Ceil(math.Sqrt(float64(f.objects))))
	width := float64(side) * f.spacing
	floor := cube().warp(func(p vec3) vec3 { return vec3{p[0] * (width + 8), p[1], p[2] * (width + 8)} })
	s.addSun(45, 45, 1.2, 0.2)
	s.setCamera(vec3{0, 9, 8}, -16)
	s.place(s.addMesh("floor", floor, paints[0]), vec3{0, -1.2, -width / 2}, 0)
	for i := range f.objects {
		choice := i // Every mesh is used at least once.
		if i >= f.meshes {
			choice = int(random(seed+1, i) * float64(f.meshes))
		}
		column, row := float64(i%side)+0.4*random(seed+2, i), float64(i/side)+0.4*random(seed+3, i)
		s.place(meshes[choice], vec3{column*f.spacing - width/2, 0, -row * f.spacing}, 2*math.Pi*random(seed+4, i))
	}
}

// wavyBoulder is a sphere of radius 1 with three sine waves on it for each level. Each level's waves are half as long and half as high.
func wavyBoulder(level, seed int) mesh {
	type sine struct {
		frequency     vec3
		phase, height float64
	}
	var waves []sine
	for i := range 3 * level {
		octave := math.Exp2(float64(i / 3))
		frequency := vec3{gaussian(seed, i, 0), gaussian(seed, i, 1), gaussian(seed, i, 2)}.Mul(1.5 * octave)
		waves = append(waves, sine{frequency, 2 * math.Pi * random(seed, i, 3), 0.11 / octave})
	}
	return icosphere(level).eachCorner(func(c *corner) {
		p, radius := c.position, 1.0
		for _, w := range waves {
			radius += w.height * math.Sin(w.frequency.Dot(p)+w.phase)
		}
		c.position, c.uv = p.Mul(radius), vec2{p[0] + p[2], 1 - p[1]}
	}).smooth(180)
}

// gaussian has a normal distribution with a deviation of 1, by the Box-Muller transform.
func gaussian(seed, i, j int) float64 {
	return math.Sqrt(-2*math.Log(1-random(seed, i, j, 0))) * math.Cos(2*math.Pi*random(seed, i, j, 1))
}

// icosphere is an icosahedron of radius 1, whose triangles have each been cut into four so many times.
func icosphere(level int) mesh {
	m := make(mesh, 0, 20<<(2*level))
	var cut func(a, b, c vec3, level int)
	cut = func(a, b, c vec3, level int) {
		if level == 0 {
			m = append(m, face{corners: []corner{{position: a}, {position: b}, {position: c}}})
			return
		}
		ab, bc, ca := a.Add(b).Normalize(), b.Add(c).Normalize(), c.Add(a).Normalize()
		for _, t := range [4][3]vec3{{a, ab, ca}, {b, bc, ab}, {c, ca, bc}, {ab, bc, ca}} {
			cut(t[0], t[1], t[2], level-1)
		}
	}
	// Between the poles are two rings of five corners. The even corners are the upper ring.
	corner := func(i int) vec3 { return around(float64(i%10)/10, 2, float64(1-i%2*2)).Normalize() }
	for i := 0; i < 10; i += 2 {
		cut(vec3{0, 1, 0}, corner(i), corner(i+2), level)
		cut(corner(i), corner(i+1), corner(i+2), level)
		cut(corner(i+1), corner(i+3), corner(i+2), level)
		cut(vec3{0, -1, 0}, corner(i+3), corner(i+1), level)
	}
	return m
}
