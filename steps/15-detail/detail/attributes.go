package detail

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/model"
)

// A normal or a colour that changes by 1/shadingWeight looks nothing like it did. A higher weight keeps
// the shading of bumpy surfaces to a greater distance, and so draws more triangles.
const shadingWeight = 2

// attributes holds what each vertex has besides its position, as a row of numbers called channels.
// The first channels of a row change the shading, and have no unit. The others move the texture or
// the animated surface, and are lengths.
type attributes struct {
	rows            []float32
	width, unitless int
}

// reader returns component k of one attribute of a vertex.
type reader func(vertex, k int) float32

func newAttributes(m *model.Mesh, t *topology) attributes {
	type channel struct {
		read  reader
		k     int
		scale float32
	}
	var channels []channel
	v := m.Vertices
	// A component that is the same at every vertex, such as the colour of most meshes, needs no channel.
	add := func(components int, scale float32, read reader) {
		for k := range components {
			for i := 1; i < len(v); i++ {
				if read(i, k) != read(i-1, k) {
					channels = append(channels, channel{read, k, scale})
					break
				}
			}
		}
	}
	addOffsets := func(scale float32, offsets []mgl32.Vec3) {
		if len(offsets) == len(v) {
			add(3, scale, func(i, k int) float32 { return offsets[i][k] })
		}
	}
	addUV := func(uv reader) { add(2, textureSize(t, uv), uv) }

	add(3, shadingWeight, func(i, k int) float32 { return v[i].Normal[k] })
	add(4, shadingWeight, func(i, k int) float32 { return v[i].Color[k] })
	// The tangent's fourth component changes its sign where a normal map is mirrored.
	add(1, 1.0/math.MaxInt16, func(i, _ int) float32 { return float32(v[i].Tangent[3]) })
	for _, target := range m.Targets {
		addOffsets(shadingWeight, target.Normals)
	}
	unitless := len(channels)
	addUV(func(i, k int) float32 { return v[i].UV[k] })
	addUV(func(i, k int) float32 { return v[i].UV2[k] })
	for _, target := range m.Targets {
		addOffsets(1, target.Positions)
	}
	if len(m.Influences) == len(v) {
		addOffsets(1, trialPose(m))
	}

	rows := make([]float32, 0, len(v)*len(channels))
	for i := range v {
		for _, c := range channels {
			rows = append(rows, c.scale*c.read(i, c.k))
		}
	}
	return attributes{rows, len(channels), unitless}
}

// textureSize returns the length that one unit of UV has on the surface, from a sample of the edges.
func textureSize(t *topology, uv reader) float32 {
	var onSurface, inUV float64
	for i := 0; i < len(t.triangles); i += 1 + len(t.triangles)/500 {
		a, b := t.triangles[i][i%3], t.triangles[i][(i+1)%3]
		onSurface += t.positions[a.point].sub(t.positions[b.point]).length()
		du, dv := uv(int(a.vertex), 0)-uv(int(b.vertex), 0), uv(int(a.vertex), 1)-uv(int(b.vertex), 1)
		inUV += vector{float64(du), float64(dv), 0}.length()
	}
	// A mesh may give a whole triangle one UV, to pick a flat colour. Then inUV is nearly 0, so the result needs a cap.
	return float32(min(onSurface/inUV, 16*t.size))
}

// trialPose turns skin weights into lengths. It returns how far each vertex moves when every joint turns
// by about half a radian. A mesh does not know its skeleton, so a joint gets a random axis through the
// centre of its vertices.
func trialPose(m *model.Mesh) []mgl32.Vec3 {
	axes := make([]mgl32.Vec3, m.JointCount())
	random := rand.New(rand.NewPCG(1, 1))
	for j := range axes {
		axes[j] = mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}
	}
	sums := make([]mgl32.Vec4, len(axes)) // The fourth component adds up the weights.
	for i, influence := range m.Influences {
		for k, j := range influence.Joints {
			if weight := influence.Weights[k]; weight > 0 {
				sums[j] = sums[j].Add(m.Vertices[i].Position.Vec4(1).Mul(weight))
			}
		}
	}
	offsets := make([]mgl32.Vec3, len(m.Vertices))
	for i, influence := range m.Influences {
		for k, j := range influence.Joints {
			if weight := influence.Weights[k]; weight > 0 {
				arm := m.Vertices[i].Position.Sub(sums[j].Vec3().Mul(1 / sums[j][3]))
				offsets[i] = offsets[i].Add(axes[j].Cross(arm).Mul(weight))
			}
		}
	}
	return offsets
}

func (a *attributes) row(vertex uint32) []float32 { return a.rows[int(vertex)*a.width:][:a.width] }

// difference compares vertex u with a barycentric blend of vertices p, q and r, on a patch of the given
// area. The result is a sum of squares. It reaches 1 when they look nothing alike, as when the texture
// slides by the width of the patch.
func (a *attributes) difference(u, p, q, r uint32, weightQ, weightR float32, area float64) float64 {
	rowU, rowP, rowQ, rowR := a.row(u), a.row(p), a.row(q), a.row(r)
	var shading, sliding float32
	for k, x := range rowP {
		d := x + weightQ*(rowQ[k]-x) + weightR*(rowR[k]-x) - rowU[k]
		if k < a.unitless {
			shading += d * d
		} else {
			sliding += d * d
		}
	}
	return float64(shading) + float64(sliding)/area
}

// jump returns the difference between two vertices at one point.
func (a *attributes) jump(u, v uint32, area float64) float64 {
	if u == v {
		return 0
	}
	return a.difference(u, v, v, v, 0, 0, area)
}
