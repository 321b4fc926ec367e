package procedural

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

type (
	vec2 = mgl64.Vec2
	vec3 = mgl64.Vec3
)

type corner struct {
	position, normal vec3
	uv               vec2 // (0, 0) is the bottom left of a texture, as in OBJ
	color            rgb
	hold             hold // in a figure
}

// face is a convex polygon, counter-clockwise when seen from the front.
type face struct {
	corners  []corner
	material *material
}

// mesh is a list of faces that share nothing; encodeOBJ finds what they have in
// common. Methods change the mesh in place and return it, so that they chain.
type mesh []face

func join(parts ...mesh) mesh { return slices.Concat(parts...) }

// areaNormal is perpendicular to the face, and as long as twice its area.
func (f face) areaNormal() vec3 {
	var sum vec3
	for i, c := range f.corners {
		sum = sum.Add(c.position.Cross(f.corners[(i+1)%len(f.corners)].position))
	}
	return sum
}

func (f face) center() vec3 {
	var sum vec3
	for _, c := range f.corners {
		sum = sum.Add(c.position)
	}
	return sum.Mul(1 / float64(len(f.corners)))
}

func (m mesh) eachCorner(change func(c *corner)) mesh {
	for _, f := range m {
		for i := range f.corners {
			change(&f.corners[i])
		}
	}
	return m
}

// eachTriangle cuts each face into a fan.
func (m mesh) eachTriangle(visit func(a, b, c corner)) {
	for _, f := range m {
		for i := 2; i < len(f.corners); i++ {
			visit(f.corners[0], f.corners[i-1], f.corners[i])
		}
	}
}

// warp moves every point. Normals are left for smooth to work out.
func (m mesh) warp(to func(p vec3) vec3) mesh {
	return m.eachCorner(func(c *corner) { c.position = to(c.position) })
}

func (m mesh) move(x, y, z float64) mesh {
	return m.warp(func(p vec3) vec3 { return p.Add(vec3{x, y, z}) })
}

func (m mesh) scale(by float64) mesh { return m.warp(func(p vec3) vec3 { return p.Mul(by) }) }

func (m mesh) rotate(by mgl64.Mat3) mesh {
	return m.eachCorner(func(c *corner) { c.position, c.normal = by.Mul3x1(c.position), by.Mul3x1(c.normal) })
}

// turn rotates about Y.
func (m mesh) turn(degrees float64) mesh { return m.rotate(mgl64.Rotate3DY(mgl64.DegToRad(degrees))) }

// lean rotates about Z.
func (m mesh) lean(degrees float64) mesh { return m.rotate(mgl64.Rotate3DZ(mgl64.DegToRad(degrees))) }

// roughen pushes points about by up to amount metres, in waves about a metre
// divided by frequency long.
func (m mesh) roughen(amount, frequency float64, seed int) mesh {
	return m.warp(func(p vec3) vec3 {
		q := p.Mul(frequency)
		return p.Add(vec3{noise(q, seed), noise(q, seed+101), noise(q, seed+202)}.Mul(amount))
	})
}

// twoSided adds a back to every face.
func (m mesh) twoSided() mesh {
	backs := slices.Clone(m)
	for i := range backs {
		backs[i].corners = slices.Clone(backs[i].corners)
		slices.Reverse(backs[i].corners)
	}
	return join(m, backs.eachCorner(func(c *corner) { c.normal = c.normal.Mul(-1) }))
}

// without drops faces that could never be seen.
func (m mesh) without(hidden func(f face) bool) mesh { return slices.DeleteFunc(m, hidden) }

func facesDown(f face) bool { return f.areaNormal().Normalize().Y() < -0.3 }

// smooth gives each corner the mean normal of the faces that meet there, except
// across edges sharper than the crease angle. Weighting by area keeps large
// faces flat and makes a narrow bevel look round.
func (m mesh) smooth(creaseDegrees float64) mesh {
	const stepsPerMeter = 7919 // a prime, so that round numbers do not fall between two steps
	key := func(p vec3) (k [3]int) {
		for i := range k {
			k[i] = int(math.Round(p[i] * stepsPerMeter))
		}
		return k
	}
	meeting := map[[3]int][]vec3{}
	for _, f := range m {
		for _, c := range f.corners {
			meeting[key(c.position)] = append(meeting[key(c.position)], f.areaNormal())
		}
	}
	limit := math.Cos(mgl64.DegToRad(creaseDegrees))
	for _, f := range m {
		own := f.areaNormal().Normalize()
		for i, c := range f.corners {
			var sum vec3
			for _, other := range meeting[key(c.position)] {
				if other.Normalize().Dot(own) > limit {
					sum = sum.Add(other)
				}
			}
			f.corners[i].normal = sum.Normalize()
		}
	}
	return m
}

// project lays a texture on each face along the axis that the face is most
// nearly square to, repeating it every so many metres.
func (m mesh) project(repeat float64) mesh {
	const bias = 1.01 // settles faces at exactly 45 degrees, whatever the rounding
	for _, f := range m {
		n := f.areaNormal()
		x, y, z := math.Abs(n[0]), math.Abs(n[1])*bias*bias, math.Abs(n[2])*bias
		u, v := 0, 1
		if y > x && y > z {
			v = 2
		} else if x > z {
			u = 2
		}
		for i, c := range f.corners {
			f.corners[i].uv = vec2{c.position[u], c.position[v]}.Mul(1 / repeat)
		}
	}
	return m
}

// tile scales the texture coordinates that the shape came with.
func (m mesh) tile(across, up float64) mesh {
	return m.eachCorner(func(c *corner) { c.uv = vec2{c.uv[0] * across, c.uv[1] * up} })
}

// dress gives the whole mesh a material and a colour.
func (m mesh) dress(with *material, color rgb) mesh {
	for i := range m {
		m[i].material = with
	}
	return m.eachCorner(func(c *corner) { c.color = color })
}

// stain blends a colour in, by an amount from 0 to 1 that depends on the corner.
func (m mesh) stain(color rgb, amount func(c corner) float64) mesh {
	return m.eachCorner(func(c *corner) { c.color = c.color.mix(color, amount(*c)) })
}
