package main

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
)

func newTestApp() (*App, *Scene, *entity.World) {
	app := NewApp(NewCamera(mgl32.Vec3{}, 0, 0), &input.State{})
	return app, &app.Scene, app.Scene.Entities
}

func TestSpawnsAndRemovalsWaitForApplyQueues(t *testing.T) {
	_, scene, world := newTestApp()
	parent := scene.Spawn(entity.None, geom.Identity(), With(Spin{Speed: 2}))
	child := scene.Spawn(parent, geom.Identity())
	assert.Zero(t, world.Len())
	scene.ApplyQueues()
	assert.Equal(t, parent, world.Parent(child))
	assert.Equal(t, &Spin{Speed: 2}, entity.TableOf[Spin](world).Get(parent))

	scene.Remove(parent)
	scene.Remove(parent)
	scene.Spawn(child, geom.Identity())
	assert.Equal(t, 2, world.Len())
	scene.ApplyQueues()
	assert.Zero(t, world.Len(), "a parent takes its descendants, new ones too")
	assert.Zero(t, entity.TableOf[Spin](world).Len())
}

func TestStaleIDsHarmNothing(t *testing.T) {
	_, scene, world := newTestApp()
	follower := world.Follow()
	old := scene.Spawn(entity.None, geom.Identity())
	scene.Remove(old)
	scene.ApplyQueues()
	assert.Empty(t, slices.Collect(follower.Changes()), "spawned and removed in one frame")

	heir := scene.Spawn(entity.None, geom.Identity())
	require.Equal(t, old.Index(), heir.Index())
	scene.Spawn(scene.Spawn(old, geom.Identity()), geom.Identity())
	scene.Remove(old)
	scene.ApplyQueues()
	assert.True(t, world.Alive(heir))
	assert.Equal(t, 1, world.Len(), "orphans are dropped")
}

func TestSimulationIgnoresTheFrameRate(t *testing.T) {
	states := func(rate int) (seen []geom.Transform) {
		app, scene, world := newTestApp()
		id := scene.Spawn(entity.None, geom.Identity(), With(Spin{Speed: 1}))
		scene.ApplyQueues()
		app.Add(Update, spinSystem, func(*App, float32) { seen = append(seen, world.Local(id)) })
		for range rate {
			app.Simulate(1.01 / float32(rate))
		}
		return seen
	}
	require.Len(t, states(60), 60)
	assert.Equal(t, states(60), states(7))
	assert.Equal(t, states(60), states(144))
}

func TestAPickupPaysOnceAtAnyFrameRate(t *testing.T) {
	type pickup struct{}
	type sparkle struct{}
	play := func(rate int) (paid, stepsWithSparkle int) {
		app, scene, world := newTestApp()
		scene.Spawn(entity.None, geom.Identity(), With(pickup{}))
		app.Add(Update, func(*App, float32) {
			for id := range entity.TableOf[pickup](world).All() {
				paid++
				scene.Remove(id)
				scene.Spawn(entity.None, geom.Identity(), With(sparkle{}))
			}
			stepsWithSparkle += entity.TableOf[sparkle](world).Len()
		})
		for range rate { // These frames make 60 fixed steps.
			scene.ApplyQueues()
			app.Simulate(1.01 / float32(rate))
		}
		return paid, stepsWithSparkle
	}
	for _, rate := range []int{1, 60} {
		paid, stepsWithSparkle := play(rate)
		assert.Equal(t, 1, paid, "at %d frames a second", rate)
		assert.Equal(t, 59, stepsWithSparkle, "at %d frames a second", rate)
	}
}

func TestRockReturnsToItsBase(t *testing.T) {
	app, scene, world := newTestApp()
	base := facing(mgl32.Vec3{1, 2, 3}, mgl32.Vec3{1, 0, 0})
	id := scene.Spawn(entity.None, base, With(Rock{Base: base, Angle: 30, Period: 4}))
	scene.ApplyQueues()
	for time, wantUp := range map[float64]float32{1: 0.866, 4000: 1} {
		app.Time = time
		rockSystem(app, 0)
		assert.InDelta(t, wantUp, world.Local(id).Rotation.Rotate(geom.Up()).Y(), 1e-3)
		assert.Equal(t, base.Position, world.Local(id).Position)
	}
}

func TestDrawListFollowsTheHierarchy(t *testing.T) {
	app, scene, _ := newTestApp()
	pivot := scene.Spawn(entity.None, facing(mgl32.Vec3{0, 1, 0}, mgl32.Vec3{1, 0, 0}))
	scene.Spawn(pivot, geom.At(mgl32.Vec3{0, 0, -2}), With(beamLight), With(MeshRenderer{}))
	scene.ApplyQueues()
	drawListSystem(app, 0)

	spot := app.DrawList.Lights.uniform.Spot[0]
	assert.InDeltaSlice(t, []float32{2, 1, 0}, spot.Position[:3], 1e-5)
	assert.InDeltaSlice(t, []float32{1, 0, 0}, spot.Direction[:3], 1e-5)
	assert.Equal(t, spot.Position.Vec3(), app.DrawList.Objects[0].Model.Col(3).Vec3())
	assert.False(t, app.DrawList.ShowSky)
}
