package detail

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cairn/cairn/common/model"
)

// requireChain checks what Levels promises of any mesh.
func requireChain(t require.TestingT, m *model.Mesh, levels []model.Level) {
	require.Less(t, len(levels), model.MaxLevels)
	previous, total := model.Level{Indices: m.Indices}, 0
	for _, level := range levels {
		require.NotEmpty(t, level.Indices)
		require.Zero(t, len(level.Indices)%3)
		require.Less(t, len(level.Indices), len(previous.Indices))
		require.Less(t, int(slices.Max(level.Indices)), len(m.Vertices))
		require.True(t, level.Error >= previous.Error && level.Error <= math.MaxFloat32, "the error is %v after %v", level.Error, previous.Error)
		previous, total = level, total+len(level.Indices)
	}
	require.LessOrEqual(t, float64(total), 0.7*float64(len(m.Indices)))
}

func TestACubeHasNoLevels(t *testing.T) {
	assert.Empty(t, Levels(box(1)))
	assert.Empty(t, Levels(&model.Mesh{}))
}

func TestTheErrorIsCloseToTheMeasuredDistance(t *testing.T) {
	for name, test := range map[string]struct {
		mesh   *model.Mesh
		excess float64 // The error may be this many times the distance, since it also counts shading.
	}{
		"sphere":    {boulder(16, 0), 4},
		"hills":     {sheet(40, hills), 4},
		"boulder":   {boulder(20, 4), 7},
		"faceted":   {faceted(boulder(12, 2)), 11},
		"two-sided": {twoSided(sheet(24, hills)), 5},
	} {
		full := facesOf(test.mesh.Vertices, test.mesh.Indices)
		for _, level := range Levels(test.mesh) {
			measured := surfaceDistance(full, facesOf(test.mesh.Vertices, level.Indices), 2000).hausdorff
			ratio := float64(level.Error) / measured
			assert.True(t, ratio >= 1 && ratio <= test.excess, "%s, %d triangles: the error is %.2f times the distance", name, len(level.Indices)/3, ratio)
		}
	}
}

func TestAwkwardMeshesReduce(t *testing.T) {
	degenerate := boulder(12, 2)
	for i := range uint32(200) {
		degenerate.Indices = append(degenerate.Indices, i, i, i+1)
	}
	for name, m := range map[string]*model.Mesh{
		"faceted":      faceted(boulder(12, 2)),
		"unindexed":    unindexed(boulder(12, 2)),
		"two-sided":    twoSided(sheet(24, hills)),
		"degenerate":   degenerate,
		"leaves":       scatter(sheet(1, flat), 2000, 0.02),
		"bolts":        scatter(box(1), 300, 0.01),
		"fan":          cone(20_000, 0.5),
		"faceted fan":  faceted(cone(20_000, 0.5)),
		"non-manifold": book(100),
	} {
		t.Run(name, func(t *testing.T) {
			levels := Levels(m)
			requireChain(t, m, levels)
			require.NotEmpty(t, levels)
			assert.Less(t, len(levels[len(levels)-1].Indices), len(m.Indices)/2)
		})
	}
}

func TestThinnedFoliageHasMoreErrorThanOneLeaf(t *testing.T) {
	const leaf = 0.02
	for _, piece := range []*model.Mesh{sheet(1, flat), twoSided(sheet(1, flat))} {
		m := scatter(piece, 2000, leaf)
		level := Levels(m)[0]
		require.Less(t, areaOf(facesOf(m.Vertices, level.Indices)), areaOf(facesOf(m.Vertices, m.Indices))/2)
		assert.Greater(t, level.Error, float32(5*leaf))
	}
}

func TestTheErrorIsInTheUnitsOfTheMesh(t *testing.T) {
	m, large := boulder(8, 2), boulder(8, 2)
	for i := range large.Vertices {
		large.Vertices[i].Position = large.Vertices[i].Position.Mul(1024)
	}
	want := Levels(m)
	for i := range want {
		want[i].Error *= 1024
	}
	assert.Equal(t, want, Levels(large))
}

func TestWorkersAgreeAndLeaveTheMeshAlone(t *testing.T) {
	m := boulder(12, 3)
	want := Levels(m)
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() { assert.Equal(t, want, Levels(m)) })
	}
	workers.Wait()
	assert.Equal(t, boulder(12, 3), m)
}

func TestDamagedMeshesGiveAValidChain(t *testing.T) {
	odd := rapid.SampledFrom([]float32{0, 1, -1, 0.5, 1e-40, 1e20, math.MaxFloat32, -math.MaxFloat32, float32(math.Inf(1)), float32(math.NaN())})
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 6).Draw(t, "size")
		m := rapid.SampledFrom([]*model.Mesh{boulder(n, 2), faceted(box(n)), twoSided(sheet(n, flat)), cone(20*n, 0), book(10 * n)}).Draw(t, "shape")
		count := len(m.Vertices)
		m.Influences, m.Targets = make([]model.Influence, count), []model.MorphTarget{{Positions: make([]mgl32.Vec3, count)}}
		for range rapid.IntRange(0, 60).Draw(t, "faults") {
			i, x := rapid.IntRange(0, count-1).Draw(t, "vertex"), odd.Draw(t, "value")
			index := rapid.Uint32Range(0, uint32(count)+1)
			switch v := &m.Vertices[i]; rapid.IntRange(0, 5).Draw(t, "fault") {
			case 0:
				v.Position[i%3] = x
			case 1:
				v.Position = m.Vertices[i/2].Position
			case 2:
				v.Normal[0], v.UV[0], m.Targets[0].Positions[i][0] = x, x, x
			case 3:
				m.Influences[i] = model.Influence{Joints: [4]uint16{uint16(i)}, Weights: mgl32.Vec4{x}}
			case 4:
				m.Indices[i%len(m.Indices)] = index.Draw(t, "index")
			case 5:
				m.Indices = append(m.Indices, rapid.SliceOfN(index, 1, 30).Draw(t, "indices")...)
			}
		}
		levels := Levels(m)
		requireChain(t, m, levels)
		require.Equal(t, levels, Levels(m))
	})
}

func BenchmarkLevels(b *testing.B) {
	for _, test := range []struct {
		name string
		make func() *model.Mesh
	}{
		{"small", func() *model.Mesh { return boulder(5, 2) }},
		{"boulder", func() *model.Mesh { return boulder(289, 6) }},
		{"faceted", func() *model.Mesh { return faceted(boulder(289, 6)) }},
		{"plane", func() *model.Mesh { return sheet(708, flat) }},
		{"leaves", func() *model.Mesh { return scatter(sheet(1, flat), 500_000, 0.002) }},
		{"fan", func() *model.Mesh { return cone(1_000_000, 0.5) }},
		{"book", func() *model.Mesh { return book(500_000) }},
	} {
		b.Run(test.name, func(b *testing.B) {
			m := test.make()
			b.ReportAllocs()
			for b.Loop() {
				Levels(m)
			}
			b.ReportMetric(float64(len(m.Indices)/3), "triangles")
		})
	}
}
