package polygon

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// outline makes a flat face of x, y pairs.
func outline(xy ...float32) (points []mgl32.Vec3) {
	for pair := range slices.Chunk(xy, 2) {
		points = append(points, mgl32.Vec3{pair[0], pair[1], 0})
	}
	return points
}

func inOrder(count int) (face []int32) {
	for i := range int32(count) {
		face = append(face, i)
	}
	return face
}

// star has a corner at each radius, evenly spaced around the origin.
func star(radii []float32) (points []mgl32.Vec3) {
	for i, radius := range radii {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(radii)))
		points = append(points, mgl32.Vec3{radius * float32(cos), radius * float32(sin), 0})
	}
	return points
}

// withHole joins a hole to an outline by a cut between their first corners.
func withHole(outer, hole []mgl32.Vec3) []mgl32.Vec3 {
	inner := append(slices.Clone(hole), hole[0])
	slices.Reverse(inner)
	return slices.Concat(outer, outer[:1], inner)
}

func comb(teeth int) []mgl32.Vec3 {
	points := outline(0, 0, float32(2*teeth), 0)
	for x := float32(2 * teeth); x > 0; x -= 2 {
		points = append(points, outline(x, 5, x-1, 5, x-1, 1, x-2, 1)...)
	}
	return points
}

// requireCovered relies on this: the signed areas of the triangles always sum
// to that of the face, so their sizes do only if none is flipped or overlaps.
func requireCovered(t require.TestingT, points []mgl32.Vec3) {
	face := inOrder(len(points))
	triangles, ok := new(Triangulator).Triangulate(points, face)
	require.True(t, ok)
	require.Len(t, triangles, 3*(len(points)-2))
	want, sum := areaVector(points, face), 0.0
	for triangle := range slices.Chunk(triangles, 3) {
		area := areaVector(points, triangle)
		require.GreaterOrEqual(t, area.Dot(want), 0.0, "triangle %v is flipped", triangle)
		sum += area.Len()
	}
	require.InDelta(t, want.Len(), sum, want.Len()*1e-9)
}

func TestShapesFromEveryStartAndSide(t *testing.T) {
	for name, points := range map[string][]mgl32.Vec3{
		"square":         outline(0, 0, 1, 0, 1, 1, 0, 1),
		"dart":           outline(0, 0, 2, 1, 4, 0, 2, 4),
		"L":              outline(0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2),
		"straight runs":  outline(0, 0, 1, 0, 2, 0, 2, 1, 2, 2, 1, 2, 0, 2, 0, 1),
		"repeated point": outline(0, 0, 2, 0, 2, 0, 2, 1, 1, 1, 1, 1, 1, 2, 0, 2, 0, 0),
		"spike":          outline(0, 0, 2, 0, 4, 0, 2, 0, 2, 2, 0, 2),
		"no area":        outline(0, 0, 1, 0, 2, 0, 3, 0, 4, 0),
		"comb":           comb(5),
		"frame":          withHole(outline(0, 0, 3, 0, 3, 3, 0, 3), outline(1, 1, 2, 1, 2, 2, 1, 2)),
		"two holes": outline(0, 0, 1, 1, 1, 2, 2, 2, 2, 1, 1, 1, 0, 0, 5, 0, 5, 3,
			4, 2, 4, 1, 3, 1, 3, 2, 4, 2, 5, 3, 0, 3),
	} {
		t.Run(name, func(t *testing.T) {
			for range 6 {
				for start := range points {
					requireCovered(t, slices.Concat(points[start:], points[:start]))
				}
				slices.Reverse(points)
				for i, p := range points {
					points[i] = mgl32.Vec3{p[1], p[2], p[0]}
				}
			}
		})
	}
}

func TestRandomRings(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		outer := star(rapid.SliceOfN(rapid.Float32Range(5, 20), 4, 40).Draw(t, "outer"))
		hole := star(rapid.SliceOfN(rapid.Float32Range(0.5, 3), 3, 40).Draw(t, "hole"))
		requireCovered(t, outer)
		requireCovered(t, withHole(outer, hole))
	})
}

// Whole coordinates put many corners exactly on each other's diagonals.
func TestRandomSkylines(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		heights := rapid.SliceOfN(rapid.IntRange(1, 4), 1, 20).Draw(t, "heights")
		points := outline(float32(len(heights)), 0, 0, 0)
		for x, height := range heights {
			points = append(points, outline(float32(x), float32(height), float32(x+1), float32(height))...)
		}
		requireCovered(t, points)
	})
}

func TestHugeFaces(t *testing.T) {
	requireCovered(t, comb(10_000))
	requireCovered(t, withHole(star(slices.Repeat([]float32{10}, 5000)), star(slices.Repeat([]float32{9}, 5000))))
}

func TestTangledFacesStillGiveEveryTriangle(t *testing.T) {
	var triangulator Triangulator
	rapid.Check(t, func(t *rapid.T) {
		face := rapid.SliceOfN(rapid.Int32Range(0, 8), 3, 60).Draw(t, "face")
		triangles, _ := triangulator.Triangulate(outline(0, 0, 1, 0, 2, 0, 0, 1, 1, 1, 2, 1, 0, 2, 1, 2, 2, 2), face)
		require.Len(t, triangles, 3*(len(face)-2))
		require.Equal(t, inOrder(len(face)), slices.Compact(slices.Sorted(slices.Values(triangles))))
	})
}

func TestHopelessFaceIsGivenUp(t *testing.T) {
	points := make([]mgl32.Vec3, 8000)
	for i := range points {
		points[i] = mgl32.Vec3{float32(i * i % 10007), float32(i * i % 9973), 0}
	}
	triangles, ok := new(Triangulator).Triangulate(points, inOrder(len(points)))
	assert.False(t, ok)
	assert.Len(t, triangles, 3*(len(points)-2))
}

func TestSmoothNormalIgnoresHowFacesAreCut(t *testing.T) {
	// Three sides of a cube meet at the origin, one of them as two triangles.
	s := NewSmoother([]mgl32.Vec3{{}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}})
	var ids []int32
	for _, face := range [][]int32{{0, 1, 4}, {0, 4, 2}, {0, 2, 3}, {0, 3, 1}} {
		ids = s.Add(ids, face, 1)
	}
	third := math.Sqrt(1.0 / 3)
	assert.InDeltaSlice(t, []float64{third, third, third}, s.Normals()[ids[0]][:], 1e-6)
}

func TestNormalsOfDegenerateFacesHaveUnitLength(t *testing.T) {
	for _, group := range []Group{Flat, ByAngle, 1} {
		s := NewSmoother(outline(0, 0, 1, 0, 0, 1, 5, 5, 6, 6, 7, 7, 1e-30, 0, 0, 1e-30))
		for _, face := range [][]int32{{0, 1, 2}, {2, 1, 0}, {3, 3, 3}, {3, 4, 5}, {0, 6, 7}} {
			for _, id := range s.Add(nil, face, group) {
				assert.InDelta(t, 1, s.Normals()[id].Len(), 1e-6)
			}
		}
	}
}
