package main

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/internal/test/rendertest"
)

// orbApp returns an empty application, and a function that spawns spheres in it.
func orbApp(t testing.TB) (*App, func(parent entity.ID, at geom.Transform) entity.ID) {
	assets, err := NewAssets(rendertest.NewScreen(t, 1, 1).Device, asset.Config{Builtin: courtyard.Files()})
	require.NoError(t, err)
	t.Cleanup(assets.Destroy)
	app := NewApp(NewCamera(mgl32.Vec3{0, 0, 20}, 0, 0), &input.State{}, assets)
	t.Cleanup(app.Scene.Clear)
	file := assets.File("builtin:orb.obj")
	t.Cleanup(file.Release)
	require.NoError(t, finishLoading(app))
	orb := asset.Ref{File: file.Key, Key: file.Value.Model.Meshes[0].Key}
	return app, func(parent entity.ID, at geom.Transform) entity.ID {
		return app.Scene.Spawn(parent, at, With(MeshRenderer{Mesh: assets.Meshes.Acquire(orb), Material: assets.Materials.Acquire(material.Recipe{})}))
	}
}

func scatter(r *rand.Rand, reach float32) mgl32.Vec3 {
	return mgl32.Vec3{2*r.Float32() - 1, 2*r.Float32() - 1, 2*r.Float32() - 1}.Mul(reach)
}

func TestRayGoesThroughItsPixel(t *testing.T) {
	camera := NewCamera(mgl32.Vec3{100, 2, -30}, 40, -20)
	ray := camera.Ray(mgl32.Vec2{0.2, 0.9}, 1.5)
	back, _ := geom.Project(camera.Projection(1.5).Mul4(camera.View()), ray.At(0.01))
	assert.InDeltaSlice(t, []float32{0.2, 0.9}, back[:2], 1e-4)
	assert.InDelta(t, camera.Near, ray.Origin.Sub(camera.Position).Dot(camera.Forward()), 1e-4)
	assert.InDelta(t, camera.Far, ray.At(1).Sub(camera.Position).Dot(camera.Forward()), 1)
}

// The reference moves every vertex of every object into the world, and uses no octree.
func TestPickingAndCullingAgreeWithBruteForce(t *testing.T) {
	app, spawn := orbApp(t)
	world, meshRenderers, hits := app.Scene.Entities, entity.TableOf[MeshRenderer](app.Scene.Entities), 0
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		place := func() geom.Transform { // with mirrors and uneven scales
			return geom.Transform{Position: scatter(r, 12), Rotation: geom.LookRotation(scatter(r, 1), geom.Up()), Scale: scatter(r, 3)}
		}
		app.Scene.Clear()
		ids := []entity.ID{entity.None}
		for i := range 40 {
			ids = append(ids, spawn(ids[i%2*i], place()))
		}
		app.Scene.ApplyQueues()
		drawListSystem(app, 0)
		world.SetLocal(ids[1], place())
		meshRenderers.Remove(ids[4])
		world.Destroy(ids[7])
		drawListSystem(app, 0)

		ray := app.Camera.Ray(mgl32.Vec2{r.Float32(), r.Float32()}, app.Aspect)
		frustum := geom.FrustumOf(app.Camera.Projection(app.Aspect).Mul4(app.Camera.View()))
		want, visible := float32(1), 0
		for id, meshRenderer := range meshRenderers.All() {
			matrix, source := world.Matrix(id), meshRenderer.Mesh.Value.Source
			if box := source.Bounds.Transformed(matrix); frustum.Touches(&box) {
				visible++
			}
			corner := func(i uint32) mgl32.Vec3 { return mgl32.TransformCoordinate(source.Vertices[i].Position, matrix) }
			for i := source.Indices; len(i) > 0; i = i[3:] {
				a, b, c := corner(i[0]), corner(i[1]), corner(i[2])
				if material.Mirrors(&matrix) {
					b, c = c, b
				}
				if at, hit := ray.HitTriangle(a, b, c, false); hit {
					want = min(want, at)
				}
			}
		}
		picked, got := app.Index.Pick(ray)
		require.InDelta(t, want, got, 1e-5)
		require.Equal(t, want == 1, picked == entity.None)
		require.Len(t, app.DrawList.Objects, visible)
		if picked != entity.None {
			hits++
		}
	})
	assert.Positive(t, hits)
}

func TestTinyAndFlatObjects(t *testing.T) {
	app, spawn := orbApp(t)
	scaled := func(scale, z float32) geom.Transform {
		return geom.Transform{Position: mgl32.Vec3{0, 0, z}, Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{scale, scale, scale}}
	}
	spawn(entity.None, scaled(0, 0.5))
	tiny := spawn(entity.None, scaled(1e-4, 0))
	app.Scene.ApplyQueues()
	drawListSystem(app, 0)
	picked, _ := app.Index.Pick(geom.Ray{Origin: mgl32.Vec3{1e-5, 2e-5, 1}, Direction: mgl32.Vec3{0, 0, -2}})
	assert.Equal(t, tiny, picked)
}

func TestFreezingKeepsTheOldView(t *testing.T) {
	app, spawn := orbApp(t)
	spawn(entity.None, geom.Identity())
	app.Scene.ApplyQueues()
	drawListSystem(app, 0)
	app.Camera.Turn(180, 0)
	for _, freeze := range []bool{true, false} {
		app.Overlays.Freeze = freeze
		drawListSystem(app, 0)
		assert.Equal(t, freeze, len(app.DrawList.Objects) == 1)
		assert.Equal(t, 1, app.DrawList.Instances)
	}
}

// BenchmarkPick picks among 100,000 spheres on a plain 1 km wide, from eye height.
func BenchmarkPick(b *testing.B) {
	app, spawn := orbApp(b)
	r := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		at := scatter(r, 500)
		spawn(entity.None, geom.At(mgl32.Vec3{at.X(), at.Y() / 100, at.Z()}))
	}
	app.Scene.ApplyQueues()
	drawListSystem(app, 0)
	for b.Loop() {
		app.Index.Pick(app.Camera.Ray(mgl32.Vec2{r.Float32(), 0.4 + 0.2*r.Float32()}, app.Aspect))
	}
}
