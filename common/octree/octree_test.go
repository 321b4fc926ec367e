package octree

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
)

func point(r *rand.Rand, reach float32) mgl32.Vec3 {
	return mgl32.Vec3{2*r.Float32() - 1, 2*r.Float32() - 1, 2*r.Float32() - 1}.Mul(reach)
}

func boxAt(center mgl32.Vec3, half float32) geom.Box {
	return geom.Box{Min: center.Sub(mgl32.Vec3{half, half, half}), Max: center.Add(mgl32.Vec3{half, half, half})}
}

func view(eye, target mgl32.Vec3, degrees, far float32) geom.Frustum {
	return geom.FrustumOf(geom.Perspective(mgl32.DegToRad(degrees), 1.5, 0.1, far).Mul4(geom.LookAt(eye, target, geom.Up())))
}

func TestSearchesAgreeWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		reach := rapid.SampledFrom([]float32{0, 3, 100, 1e6}).Draw(t, "reach")
		world, tree, boxes := entity.NewWorld(), &Tree{}, map[entity.ID]geom.Box{}
		ids := make([]entity.ID, 200)
		for range rapid.IntRange(0, 1500).Draw(t, "edits") {
			id := &ids[r.IntN(len(ids))]
			switch old, ok := boxes[*id]; {
			case r.IntN(5) == 0:
				tree.Remove(*id)
				world.Destroy(*id)
				delete(boxes, *id)
				continue
			case ok && r.IntN(2) == 0:
				boxes[*id] = boxAt(old.Center().Add(point(r, 1)), old.Size().X()/2)
			default:
				if !ok {
					*id = world.Reserve()
				}
				boxes[*id] = boxAt(point(r, reach), (reach+1)*float32(math.Pow(r.Float64(), 8)))
			}
			tree.Set(*id, boxes[*id])
		}
		require.Equal(t, len(boxes), tree.Len())

		frustum := view(point(r, reach+1), point(r, reach), 50, 2*reach+5)
		ray := geom.Ray{Origin: point(r, reach+1)}
		ray.Direction = point(r, reach/4).Sub(ray.Origin).Mul(2)
		var wantSeen, wantHit, gotHit []entity.ID
		for id, box := range boxes {
			if frustum.Touches(&box) {
				wantSeen = append(wantSeen, id)
			}
			if _, hit := ray.HitBox(box); hit {
				wantHit = append(wantHit, id)
			}
		}
		require.ElementsMatch(t, wantSeen, slices.Collect(tree.InFrustum(&frustum)))
		var order []float32
		for id, enter := range tree.AlongRay(ray) {
			gotHit, order = append(gotHit, id), append(order, enter)
		}
		require.ElementsMatch(t, wantHit, gotHit)
		require.True(t, slices.IsSorted(order))
	})
}

func TestFrustumAgreesWithProjection(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	matrix := geom.Perspective(1, 1.5, 1, 8).Mul4(geom.LookAt(mgl32.Vec3{1, 2, 3}, mgl32.Vec3{}, geom.Up()))
	frustum, seen := geom.FrustumOf(matrix), 0
	for range 2000 {
		box := boxAt(point(r, 6), 0)
		p, inFront := geom.Project(matrix, box.Min)
		want := inFront && slices.Min(p[:]) >= 0 && slices.Max(p[:]) <= 1
		assert.Equal(t, want, frustum.Touches(&box))
		if want {
			seen++
		}
	}
	assert.Greater(t, seen, 100)
}

// BenchmarkNarrowView culls 100,000 boxes on a plain 1 km wide, for a 20 degree view from its middle.
func BenchmarkNarrowView(b *testing.B) {
	r, world, tree := rand.New(rand.NewPCG(1, 2)), entity.NewWorld(), &Tree{}
	boxes := make([]geom.Box, 100_000)
	for i := range boxes {
		at := point(r, 500)
		boxes[i] = boxAt(mgl32.Vec3{at.X(), at.Y() / 100, at.Z()}, 0.5)
		tree.Set(world.Reserve(), boxes[i])
	}
	frustum := view(mgl32.Vec3{0, 2, 0}, mgl32.Vec3{1, 2, -3}, 20, 2000)
	b.Run("octree", func(b *testing.B) {
		seen := 0
		for b.Loop() {
			for range tree.InFrustum(&frustum) {
				seen++
			}
		}
		b.ReportMetric(float64(seen/b.N), "seen")
	})
	b.Run("every box", func(b *testing.B) {
		seen := 0
		for b.Loop() {
			for i := range boxes {
				if frustum.Touches(&boxes[i]) {
					seen++
				}
			}
		}
		b.ReportMetric(float64(seen/b.N), "seen")
	})
}
