package vertexcache

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// acmr returns the average cache miss ratio: how many vertices are shaded for each triangle.
func acmr(indices []uint32, cacheSize int) float64 {
	var cache []uint32
	for _, index := range indices {
		if !slices.Contains(cache[max(0, len(cache)-cacheSize):], index) {
			cache = append(cache, index)
		}
	}
	return float64(len(cache)) / float64(max(1, len(indices)/3))
}

// grid returns the triangles of some rows of squares, a row at a time.
func grid(columns, rows uint32) (indices []uint32) {
	for i := range columns * rows {
		a := i + i/columns
		b := a + columns + 1
		indices = append(indices, a, b, a+1, a+1, b, b+1)
	}
	return indices
}

func shuffled(indices []uint32) []uint32 {
	triangles := slices.Collect(slices.Chunk(indices, 3))
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(triangles), func(i, j int) { triangles[i], triangles[j] = triangles[j], triangles[i] })
	return slices.Concat(triangles...)
}

func sortedTriangles(indices []uint32) [][]uint32 {
	return slices.SortedFunc(slices.Chunk(indices, 3), slices.Compare)
}

// A large grid has two triangles for each vertex, so no order is below 0.5. Whole rows give 1, and chance nearly 3.
func TestAGridShadesFewVerticesTwice(t *testing.T) {
	rows := grid(100, 100)
	require.InDelta(t, 1, acmr(rows, 16), 0.02)
	require.InDelta(t, 3, acmr(shuffled(rows), 16), 0.02)
	for _, indices := range [][]uint32{rows, shuffled(rows)} {
		ordered := New(101 * 101).Optimize(indices)
		assert.Less(t, acmr(ordered, 16), 0.65)
		assert.Less(t, acmr(ordered, 32), 0.65)
	}
}

func TestAGoodOrderIsKept(t *testing.T) {
	narrow := grid(6, 100) // Two rows fit in the cache, so each vertex is shaded once.
	assert.Same(t, &narrow[0], &New(7 * 101).Optimize(narrow)[0])
}

// The lists have degenerate and repeated triangles, separate pieces and unused vertices.
func TestAnyListKeepsItsTrianglesAndTheirWinding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		vertices := rapid.IntRange(1, 100).Draw(t, "vertices")
		random, shared := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), New(vertices)
		for range 3 {
			indices := make([]uint32, 3*rapid.IntRange(0, 200).Draw(t, "triangles"))
			for i := range indices {
				indices[i] = random.Uint32N(uint32(vertices))
			}
			before := slices.Clone(indices)
			ordered := shared.Optimize(indices)
			require.Equal(t, before, indices)
			require.Equal(t, sortedTriangles(indices), sortedTriangles(shared.tipsify(indices)))
			require.LessOrEqual(t, acmr(ordered, size), acmr(indices, size))
			require.Equal(t, New(vertices).Optimize(indices), ordered, "An earlier list must leave no trace.")
		}
	})
}

// BenchmarkOptimize should show a like time for each triangle, whatever the shape and the size.
func BenchmarkOptimize(b *testing.B) {
	for _, triangles := range []uint32{10_000, 1_000_000} {
		var fan, separate []uint32
		for i := range triangles {
			fan, separate = append(fan, 0, i+1, i+2), append(separate, 3*i, 3*i+1, 3*i+2)
		}
		rows := grid(500, triangles/1000)
		names := []string{"grid", "shuffled", "fan", "separate"}
		for i, indices := range [][]uint32{rows, shuffled(rows), fan, separate} {
			b.Run(fmt.Sprint(names[i], "=", triangles), func(b *testing.B) {
				optimizer := New(3_000_000) // The small lists use few of the vertices, as coarse levels do.
				for b.Loop() {
					optimizer.Optimize(indices)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(triangles), "ns/triangle")
			})
		}
	}
}
