package detail

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/model"
)

// sheet returns n by n squares whose corners come from shape, which is given x and y from 0 to 1.
func sheet(n int, shape func(x, y float32) model.Vertex) *model.Mesh {
	m := &model.Mesh{}
	for y := range n + 1 {
		for x := range n + 1 {
			m.Vertices = append(m.Vertices, shape(float32(x)/float32(n), float32(y)/float32(n)))
			if a, up := uint32(y*(n+1)+x), uint32(n+1); x < n && y < n {
				m.Indices = append(m.Indices, a, a+1, a+up+1, a, a+up+1, a+up)
			}
		}
	}
	return m
}

func flat(x, y float32) model.Vertex {
	return model.Vertex{Position: mgl32.Vec3{x, y, 0}, Normal: mgl32.Vec3{0, 0, 1}, UV: mgl32.Vec2{x, y}}
}

func hills(x, y float32) model.Vertex {
	v := flat(x, y)
	v.Position[2] = 0.05 * geom.Sin(9*x) * geom.Cos(7*y)
	return v
}

func join(meshes ...*model.Mesh) *model.Mesh {
	all := &model.Mesh{}
	for _, m := range meshes {
		for _, index := range m.Indices {
			all.Indices = append(all.Indices, index+uint32(len(all.Vertices)))
		}
		all.Vertices = append(all.Vertices, m.Vertices...)
	}
	return all
}

// box returns a cube from -1 to 1 with 12n² triangles. Each side has its own normal and its own UV chart.
func box(n int) *model.Mesh {
	var sides []*model.Mesh
	for side := range 6 {
		sides = append(sides, sheet(n, func(x, y float32) (v model.Vertex) {
			v.UV = mgl32.Vec2{x + 2*float32(side), y}
			axis, sign := side/2, float32(1-side%2*2)
			if sign < 0 {
				x, y = y, x
			}
			v.Position[axis], v.Position[(axis+1)%3], v.Position[(axis+2)%3] = sign, 2*x-1, 2*y-1
			v.Normal[axis] = sign
			return v
		}))
	}
	return join(sides...)
}

// boulder returns a box that is blown up to a sphere with waves of several sizes on it, and smooth normals.
func boulder(n, octaves int) *model.Mesh {
	m, random := box(n), rand.New(rand.NewPCG(3, 4))
	waves := make([]mgl32.Vec3, 3*octaves)
	for i := range waves {
		waves[i] = mgl32.Vec3{float32(random.NormFloat64()), float32(random.NormFloat64()), float32(random.NormFloat64())}
	}
	for i := range m.Vertices {
		p, radius := m.Vertices[i].Position.Normalize(), float32(1)
		for k, wave := range waves {
			frequency := float32(int(1) << (k / 3))
			radius += 0.11 / frequency * geom.Sin(1.5*frequency*wave.Dot(p)+float32(k))
		}
		m.Vertices[i].Position = p.Mul(radius)
	}
	sums := map[mgl32.Vec3]mgl32.Vec3{}
	for i, index := range m.Indices {
		p := m.Vertices[index].Position
		sums[p] = sums[p].Add(faceNormal(m, i/3))
	}
	for i := range m.Vertices {
		m.Vertices[i].Normal = sums[m.Vertices[i].Position].Normalize()
	}
	return m
}

func faceNormal(m *model.Mesh, triangle int) mgl32.Vec3 {
	corner := func(k int) mgl32.Vec3 { return m.Vertices[m.Indices[3*triangle+k]].Position }
	return corner(1).Sub(corner(0)).Cross(corner(2).Sub(corner(0)))
}

// unindexed gives every corner a vertex of its own.
func unindexed(m *model.Mesh) *model.Mesh {
	out := &model.Mesh{}
	for i, index := range m.Indices {
		out.Vertices, out.Indices = append(out.Vertices, m.Vertices[index]), append(out.Indices, uint32(i))
	}
	return out
}

func faceted(m *model.Mesh) *model.Mesh {
	out := unindexed(m)
	for i := range out.Vertices {
		out.Vertices[i].Normal = geom.Normalize(faceNormal(out, i/3))
	}
	return out
}

// twoSided adds a back to every triangle.
func twoSided(m *model.Mesh) *model.Mesh {
	back := join(m)
	for i := range back.Vertices {
		back.Vertices[i].Normal = back.Vertices[i].Normal.Mul(-1)
	}
	for i := 0; i < len(back.Indices); i += 3 {
		back.Indices[i], back.Indices[i+1] = back.Indices[i+1], back.Indices[i]
	}
	return join(m, back)
}

// scatter returns copies of a piece, scaled and turned at random, in a cube from 0 to 1.
func scatter(piece *model.Mesh, count int, scale float32) *model.Mesh {
	random := rand.New(rand.NewPCG(5, 6))
	pieces := make([]*model.Mesh, count)
	for i := range pieces {
		at := mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()}
		turn := mgl32.QuatRotate(6*random.Float32(), at.Normalize())
		pieces[i] = join(piece)
		for k, v := range piece.Vertices {
			pieces[i].Vertices[k].Position, pieces[i].Vertices[k].Normal = at.Add(turn.Rotate(v.Position.Mul(scale))), turn.Rotate(v.Normal)
		}
	}
	return join(pieces...)
}

// cone returns n triangles that all meet at one point, and has a rim of radius 1.
func cone(n int, height float32) *model.Mesh {
	m := &model.Mesh{Vertices: []model.Vertex{{Position: mgl32.Vec3{0, 0, height}}}}
	for i := range n {
		angle := 2 * math.Pi * float32(i) / float32(n)
		m.Vertices = append(m.Vertices, model.Vertex{Position: mgl32.Vec3{geom.Cos(angle), geom.Sin(angle), 0}})
		m.Indices = append(m.Indices, 0, uint32(1+i), uint32(1+(i+1)%n))
	}
	return m
}

// book returns n pages of two triangles, which all share one edge.
func book(n int) *model.Mesh {
	m := cone(n, 1)
	m.Indices = nil
	m.Vertices = append(m.Vertices, model.Vertex{})
	for i := range uint32(n) {
		top := m.Vertices[1+i]
		top.Position[2] = 1
		m.Indices = append(m.Indices, 0, uint32(n+1), 1+i, 0, 1+i, uint32(len(m.Vertices)))
		m.Vertices = append(m.Vertices, top)
	}
	return m
}

// washer returns a flat square with a round hole in it.
func washer(n int) *model.Mesh {
	return sheet(n, func(x, y float32) model.Vertex {
		angle := 2 * math.Pi * float32(math.Mod(float64(y), 1))
		c, s := geom.Cos(angle), geom.Sin(angle)
		radius := 0.3 + x*(1/max(geom.Abs(c), geom.Abs(s))-0.3)
		return flat(radius*c, radius*s)
	})
}
