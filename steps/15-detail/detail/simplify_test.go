package detail

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/model"
)

func areaOf(faces []face) (area float64) {
	for _, f := range faces {
		area += f.normal().Len() / 2
	}
	return area
}

// openEdges returns the edges that no triangle crosses back along, by position.
func openEdges(m *model.Mesh, indices []uint32) (open [][2]mgl32.Vec3) {
	counts := map[[2]mgl32.Vec3]int{}
	for i, index := range indices {
		counts[[2]mgl32.Vec3{m.Vertices[index].Position, m.Vertices[indices[i/3*3+(i+1)%3]].Position}]++
	}
	for edge, count := range counts {
		if count > counts[[2]mgl32.Vec3{edge[1], edge[0]}] {
			open = append(open, edge)
		}
	}
	return open
}

func TestAFlatSquareBecomesTwoTriangles(t *testing.T) {
	m := sheet(20, flat)
	level := Simplify(m, 2)
	require.Len(t, level.Indices, 6)
	assert.InDelta(t, 1, areaOf(facesOf(m.Vertices, level.Indices)), 1e-6)
	assert.Less(t, level.Error, float32(1e-3))
}

func TestABoxKeepsItsHardNormals(t *testing.T) {
	m := box(8)
	level := Simplify(m, 12)
	require.Len(t, level.Indices, 36)
	assert.Less(t, level.Error, float32(1e-3))
	simple := &model.Mesh{Vertices: m.Vertices, Indices: level.Indices}
	for i, index := range level.Indices {
		require.True(t, faceNormal(simple, i/3).Normalize() == m.Vertices[index].Normal, "A corner of the box has the normal of another side.")
	}
}

func TestSeamsNeitherCrackNorMixTheirCharts(t *testing.T) {
	m := boulder(16, 0)
	levels := Levels(m)
	require.Equal(t, 6, len(levels), "A mesh of 3,072 triangles should get six levels.")
	for _, level := range levels {
		require.Zero(t, len(openEdges(m, level.Indices)), "A closed mesh should stay closed, but the level of %d triangles has open edges.", len(level.Indices)/3)
		// The six charts need twelve triangles.
		for corners := range slices.Chunk(level.Indices, 3) {
			chart := func(k int) int { return int(m.Vertices[corners[k]].UV[0]) / 2 }
			require.True(t, chart(0) == chart(1) && chart(1) == chart(2), "In the level of %d triangles, one has vertices from both sides of a seam.", len(level.Indices)/3)
		}
	}
}

// Nothing but the jump in UV says that this seam matters.
func TestASeamOnAFlatSurfaceStaysWithinTheError(t *testing.T) {
	half := func(left, chart float32) *model.Mesh {
		return sheet(32, func(x, y float32) model.Vertex {
			x += left
			v := flat(x+0.2*(1-geom.Abs(x))*geom.Sin(8*y), y)
			v.UV[0] += chart
			return v
		})
	}
	left := half(-1, 0)
	m := join(left, half(0, 5))
	for _, level := range Levels(m) {
		var kept []uint32
		for corners := range slices.Chunk(level.Indices, 3) {
			if slices.Max(corners) < uint32(len(left.Vertices)) {
				kept = append(kept, corners...)
			}
		}
		moved := surfaceDistance(facesOf(m.Vertices, left.Indices), facesOf(m.Vertices, kept), 3000).hausdorff
		assert.LessOrEqual(t, moved, float64(level.Error)+1e-6, "%d triangles", len(level.Indices)/3)
	}
}

// Another mesh may abut on a border, so the gap or the overlap must stay within the error.
func TestBordersStayWithinTheError(t *testing.T) {
	outline := func(m *model.Mesh, indices []uint32) (edges []face) {
		for _, edge := range openEdges(m, indices) {
			edges = append(edges, facesOf([]model.Vertex{{Position: edge[0]}, {Position: edge[1]}}, []uint32{0, 1, 1})...)
		}
		return edges
	}
	for _, m := range []*model.Mesh{washer(64), sheet(40, hills)} {
		full := outline(m, m.Indices)
		for _, level := range Levels(m) {
			simple, gap := newTree(outline(m, level.Indices)), 0.0
			for _, edge := range full {
				gap = max(gap, simple.distance(edge[0], math.Inf(1)))
			}
			require.LessOrEqual(t, gap, float64(level.Error)+1e-6, "In the level of %d triangles, a border has moved by more than the error.", len(level.Indices)/3)
		}
	}
}

func TestNoTriangleFlips(t *testing.T) {
	for name, m := range map[string]*model.Mesh{"washer": washer(48), "hills": sheet(48, hills), "cone": cone(500, 0.2)} {
		for _, level := range Levels(m) {
			for _, f := range facesOf(m.Vertices, level.Indices) {
				require.GreaterOrEqual(t, f.normal()[2], 0.0, "A triangle has flipped in the %s with %d triangles.", name, len(level.Indices)/3)
			}
		}
	}
	m := boulder(24, 0)
	for _, level := range Levels(m) {
		for _, f := range facesOf(m.Vertices, level.Indices) {
			require.Positive(t, f.normal().Dot(f[0]), "A triangle has flipped in the sphere with %d triangles.", len(level.Indices)/3)
		}
	}
}

func TestANeedleIsNotCheapToRemove(t *testing.T) {
	m := sheet(30, flat)
	tip := uint32(len(m.Vertices) / 2)
	m.Vertices[tip].Position[2] = 2
	for i := range m.Vertices {
		m.Vertices[i].UV = mgl32.Vec2{}
	}
	for _, level := range Levels(m) {
		assert.True(t, slices.Contains(level.Indices, tip) || level.Error >= 2)
	}
}

// Each square is flat, and one attribute has a ridge along x = 0.5 that the geometry knows nothing of.
func TestAttributesShapeTheResultAndItsError(t *testing.T) {
	for name, set := range map[string]func(m *model.Mesh, i int, ridge float32){
		"normal":       func(m *model.Mesh, i int, ridge float32) { m.Vertices[i].Normal[0] = ridge },
		"colour":       func(m *model.Mesh, i int, ridge float32) { m.Vertices[i].Color[1] = ridge },
		"UV":           func(m *model.Mesh, i int, ridge float32) { m.Vertices[i].UV[1] += ridge },
		"second UV":    func(m *model.Mesh, i int, ridge float32) { m.Vertices[i].UV2[1] = ridge },
		"morph":        func(m *model.Mesh, i int, ridge float32) { m.Targets[0].Positions[i][2] = ridge },
		"morph normal": func(m *model.Mesh, i int, ridge float32) { m.Targets[1].Normals[i][0] = ridge },
		"skin": func(m *model.Mesh, i int, ridge float32) {
			m.Influences[i] = model.Influence{Joints: [4]uint16{0, 1}, Weights: mgl32.Vec4{2 * ridge, 1 - 2*ridge}}
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := sheet(16, flat)
			n := len(m.Vertices)
			m.Targets = []model.MorphTarget{{Positions: make([]mgl32.Vec3, n)}, {Normals: make([]mgl32.Vec3, n)}}
			m.Influences = make([]model.Influence, n)
			for i, v := range m.Vertices {
				set(m, i, 0.5-geom.Abs(v.Position[0]-0.5))
			}
			for _, f := range facesOf(m.Vertices, Simplify(m, 12).Indices) {
				assert.False(t, min(f[0][0], f[1][0], f[2][0]) < 0.5 && max(f[0][0], f[1][0], f[2][0]) > 0.5, "%v cuts the ridge", f)
			}
			assert.Greater(t, Simplify(m, 2).Error, float32(0.05), "the error ignores the lost ridge")
		})
	}
}
