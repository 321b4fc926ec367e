package detail

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/cairn/cairn/common/model"
)

// This file measures the distance between two surfaces, and shares no code with the simplifier.

type face [3]mgl64.Vec3

func (f face) normal() mgl64.Vec3 { return f[1].Sub(f[0]).Cross(f[2].Sub(f[0])) }

func facesOf(vertices []model.Vertex, indices []uint32) []face {
	faces := make([]face, len(indices)/3)
	for i, index := range indices {
		p := vertices[index].Position
		faces[i/3][i%3] = mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])}
	}
	return faces
}

func (f face) distance(p mgl64.Vec3) float64 {
	normal := f.normal()
	nearest, inside := math.Inf(1), normal.Len() > 0
	for k, a := range f {
		edge, t := f[(k+1)%3].Sub(a), 0.0
		if edge.LenSqr() > 0 {
			t = mgl64.Clamp(p.Sub(a).Dot(edge)/edge.LenSqr(), 0, 1)
		}
		nearest = min(nearest, a.Add(edge.Mul(t)).Sub(p).Len())
		inside = inside && edge.Cross(p.Sub(a)).Dot(normal) >= 0
	}
	if inside {
		return min(nearest, math.Abs(p.Sub(f[0]).Dot(normal))/normal.Len())
	}
	return nearest
}

// tree is a bounding volume hierarchy. A leaf has faces, and any other node has two halves.
type tree struct {
	low, high mgl64.Vec3
	faces     []face
	halves    [2]*tree
}

func newTree(faces []face) *tree {
	t := &tree{low: faces[0][0], high: faces[0][0]}
	for _, f := range faces {
		for k := range 3 {
			t.low[k], t.high[k] = min(t.low[k], f[0][k], f[1][k], f[2][k]), max(t.high[k], f[0][k], f[1][k], f[2][k])
		}
	}
	if len(faces) <= 2 {
		t.faces = faces
		return t
	}
	size := t.high.Sub(t.low)
	k := slices.Index(size[:], slices.Max(size[:]))
	slices.SortFunc(faces, func(a, b face) int { return cmp.Compare(a[0][k]+a[1][k]+a[2][k], b[0][k]+b[1][k]+b[2][k]) })
	t.halves = [2]*tree{newTree(faces[:len(faces)/2]), newTree(faces[len(faces)/2:])}
	return t
}

func (t *tree) boxDistance(p mgl64.Vec3) float64 {
	for k := range p {
		p[k] = max(t.low[k]-p[k], p[k]-t.high[k], 0)
	}
	return p.Len()
}

// distance returns the distance from p to the nearest face, or within if no face is nearer than that.
func (t *tree) distance(p mgl64.Vec3, within float64) float64 {
	if t.boxDistance(p) >= within {
		return within
	}
	for _, f := range t.faces {
		within = min(within, f.distance(p))
	}
	if near, far := t.halves[0], t.halves[1]; near != nil {
		if far.boxDistance(p) < near.boxDistance(p) {
			near, far = far, near
		}
		within = far.distance(p, near.distance(p, within))
	}
	return within
}

// samples returns points that are spread evenly over the area of the faces.
func samples(faces []face, count int) (points []mgl64.Vec3) {
	random, total := rand.New(rand.NewPCG(1, 2)), 0.0
	for _, f := range faces {
		total += f.normal().Len()
	}
	due := 0.5
	for _, f := range faces {
		for due += f.normal().Len() / total * float64(count); due >= 1; due-- {
			a, b := random.Float64(), random.Float64()
			if a+b > 1 {
				a, b = 1-a, 1-b
			}
			points = append(points, f[0].Add(f[1].Sub(f[0]).Mul(a)).Add(f[2].Sub(f[0]).Mul(b)))
		}
	}
	return points
}

// distances sums up the distances from each surface to the other.
type distances struct{ rms, p99, hausdorff float64 }

func surfaceDistance(a, b []face, count int) distances {
	var all []float64
	var sum float64
	for _, pair := range [][2][]face{{a, b}, {b, a}} {
		other := newTree(slices.Clone(pair[1]))
		for _, p := range samples(pair[0], count) {
			d := other.distance(p, math.Inf(1))
			all, sum = append(all, d), sum+d*d
		}
	}
	slices.Sort(all)
	return distances{math.Sqrt(sum / float64(len(all))), all[len(all)*99/100], all[len(all)-1]}
}
