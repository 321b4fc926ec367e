package detail

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/model"
)

var (
	normalWeight = 1.0
	colorWeight  = 2.0
	bend         = 0.5
)

// attributes holds all that a vertex has besides its position, as a row of numbers called channels.
// The first channels change the shading, and have no unit. The rest move the texture or the animated
// surface, and are lengths.
type attributes struct {
	values         []float32
	width, shading int // A row has width channels, of which the first shading have no unit.
}

func newAttributes(m *model.Mesh, t *topology) attributes {
	v := m.Vertices
	var channels [][]float32
	// A channel that is the same everywhere, such as the colour of most meshes, is left out.
	add := func(count int, scale float64, value func(vertex, k int) float32) {
		for k := range count {
			for i := range v {
				if value(i, k) != value(0, k) {
					channel := make([]float32, len(v))
					for i := range v {
						if x := value(i, k) * float32(scale); isFinite(float64(x)) {
							channel[i] = x
						}
					}
					channels = append(channels, channel)
					break
				}
			}
		}
	}
	addOffsets := func(scale float64, offsets []mgl32.Vec3) {
		if len(offsets) == len(v) {
			add(3, scale, func(i, k int) float32 { return offsets[i][k] })
		}
	}

	add(3, normalWeight, func(i, k int) float32 { return v[i].Normal[k] })
	add(4, colorWeight, func(i, k int) float32 { return v[i].Color[k] })
	add(1, 1.0/math.MaxInt16, func(i, _ int) float32 { return float32(v[i].Tangent[3]) })
	for _, target := range m.Targets {
		addOffsets(normalWeight, target.Normals)
	}
	shading := len(channels)
	for _, uv := range []func(i, k int) float32{
		func(i, k int) float32 { return v[i].UV[k] },
		func(i, k int) float32 { return v[i].UV2[k] },
	} {
		add(2, textureSize(t, uv), uv)
	}
	for _, target := range m.Targets {
		addOffsets(1, target.Positions)
	}
	if len(m.Influences) == len(v) {
		addOffsets(bend, trialPose(m))
	}

	a := attributes{values: make([]float32, len(v)*len(channels)), width: len(channels), shading: shading}
	for k, channel := range channels {
		for i, x := range channel {
			a.values[i*a.width+k] = x
		}
	}
	return a
}

// textureSize returns the length on the surface of one unit of UV, on average.
func textureSize(t *topology, uv func(vertex, k int) float32) float64 {
	var length, uvLength float64
	for i := range t.triangles {
		a, b := t.triangles[i][0], t.triangles[i][1]
		du, dv := uv(int(a.vertex), 0)-uv(int(b.vertex), 0), uv(int(a.vertex), 1)-uv(int(b.vertex), 1)
		length += t.positions[a.point].sub(t.positions[b.point]).squared()
		uvLength += float64(du*du + dv*dv)
	}
	// A mesh that takes flat colours from a palette has next to no length in UV.
	return min(math.Sqrt(length/uvLength), 16*t.size)
}

// trialPose returns how far each vertex moves when every joint turns by a radian about an axis of its
// own. The mesh does not know its skeleton, so a joint turns about the centre of its vertices.
func trialPose(m *model.Mesh) []mgl32.Vec3 {
	type joint struct {
		sum, axis mgl32.Vec3
		weight    float32
	}
	joints, random := make([]joint, m.JointCount()), rand.New(rand.NewPCG(1, 1))
	for j := range joints {
		joints[j].axis = mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Normalize()
	}
	each := func(do func(vertex int, j *joint, weight float32)) {
		for i, influence := range m.Influences {
			for k, weight := range influence.Weights {
				if weight > 0 {
					do(i, &joints[influence.Joints[k]], weight)
				}
			}
		}
	}
	each(func(i int, j *joint, weight float32) {
		j.sum, j.weight = j.sum.Add(m.Vertices[i].Position.Mul(weight)), j.weight+weight
	})
	offsets := make([]mgl32.Vec3, len(m.Vertices))
	each(func(i int, j *joint, weight float32) {
		arm := m.Vertices[i].Position.Sub(j.sum.Mul(1 / j.weight))
		offsets[i] = offsets[i].Add(j.axis.Cross(arm).Mul(weight))
	})
	return offsets
}

func (a *attributes) row(vertex uint32) []float32 {
	return a.values[int(vertex)*a.width:][:a.width]
}

// contrast returns the squared difference between vertex u and a blend of p, q and r, as seen on a
// patch of the given area. It is about 1 if they look nothing alike, as when a texture slides right
// across the patch.
func (a *attributes) contrast(u, p, q, r uint32, weightQ, weightR float32, area float64) float64 {
	rowU, rowP, rowQ, rowR := a.row(u), a.row(p), a.row(q), a.row(r)
	var shade, slide float32
	for k, x := range rowP {
		d := x + weightQ*(rowQ[k]-x) + weightR*(rowR[k]-x) - rowU[k]
		if k < a.shading {
			shade += d * d
		} else {
			slide += d * d
		}
	}
	return float64(shade) + float64(slide)/area
}

// jump returns the contrast between two vertices.
func (a *attributes) jump(u, v uint32, area float64) float64 {
	if u == v {
		return 0
	}
	return a.contrast(u, v, v, v, 0, 0, area)
}
