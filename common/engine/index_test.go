package engine_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/internal/test/enginetest"
)

// pickByBruteForce moves every triangle of every object into the world, and uses no octree.
func pickByBruteForce(world *entity.World, ray geom.Ray) (picked entity.ID, nearest float32) {
	nearest = 1
	for id, renderer := range entity.TableOf[engine.MeshRenderer](world).All() {
		matrix, source := world.Matrix(id), renderer.Mesh.Value.Source
		corner := func(i uint32) mgl32.Vec3 { return mgl32.TransformCoordinate(source.Vertices[i].Position, matrix) }
		for i := source.Indices; len(i) > 0; i = i[3:] {
			a, b, c := corner(i[0]), corner(i[1]), corner(i[2])
			if matrix.Det() < 0 {
				b, c = c, b
			}
			if at, hit := ray.HitTriangle(a, b, c, false); hit && at < nearest {
				picked, nearest = id, at
			}
		}
	}
	return picked, nearest
}

func TestPickingAgreesWithBruteForce(t *testing.T) {
	l, r, hits := enginetest.New(t, 1, 1), rand.New(rand.NewPCG(5, 5)), 0
	scatter := func(reach float32) mgl32.Vec3 {
		return mgl32.Vec3{2*r.Float32() - 1, 2*r.Float32() - 1, 2*r.Float32() - 1}.Mul(reach)
	}
	place := func() geom.Transform { // with mirrors and uneven scales
		return geom.Transform{Position: scatter(8), Rotation: geom.LookRotation(scatter(1), geom.Up()), Scale: scatter(3)}
	}
	l.Camera.Position = mgl32.Vec3{0, 0, 20}
	l.Preload(engine.SphereFile)
	const scenes, rays = 20, 10
	for range scenes {
		l.Clear()
		ids := []entity.ID{entity.None}
		for i := range 40 { // every other one is a child of the one before
			ids = append(ids, l.Spawn(ids[i%2*i], place(), l.Model(engine.SphereFile)))
		}
		l.Load()
		for i := range rays {
			// The index must catch up with each change.
			l.Entities.SetLocal(ids[1+2*i], place())
			l.Entities.Destroy(ids[40-i])
			ray := l.Camera.Ray(mgl32.Vec2{r.Float32(), r.Float32()}, 1)
			got, gotAt := l.Index.Pick(ray)
			want, wantAt := pickByBruteForce(l.Entities, ray)
			require.Equal(t, want, got)
			require.InDelta(t, wantAt, gotAt, 1e-5)
			if got != entity.None {
				hits++
			}
		}
	}
	assert.True(t, hits > 20 && hits < scenes*rays-20, "Some rays must hit and some miss, but %d hit.", hits)
}

func TestPickingFindsATinyObjectBehindOneOfNoSize(t *testing.T) {
	l, point := enginetest.New(t, 1, 1), mgl32.Vec3{0, 0, 0.5}
	l.Box(point, point, engine.DefaultStyle())
	tiny := l.Box(mgl32.Vec3{}, mgl32.Vec3{1e-4, 1e-4, 1e-4}, engine.DefaultStyle())
	l.Load()
	ray := geom.Ray{Origin: mgl32.Vec3{1e-5, 2e-5, 1}, Direction: mgl32.Vec3{0, 0, -2}}
	picked, _ := l.Index.Pick(ray)
	assert.Equal(t, tiny, picked)

	entity.TableOf[engine.MeshRenderer](l.Entities).Remove(tiny)
	picked, _ = l.Index.Pick(ray)
	assert.Equal(t, entity.None, picked)
}
