package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/demo"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/speaker"
	"github.com/cairn/cairn/common/voxel"
)

// play runs the frame loop, without drawing, for some seconds after pressing some keys.
func (b *bench) play(seconds float32, keys ...input.Key) {
	for _, key := range keys {
		b.Input.Set(key, true)
		b.Input.Set(key, false)
	}
	for range int(seconds / fixedStep) {
		b.Scene.ApplyQueues()
		b.Document.Update()
		b.Simulate(fixedStep)
		b.Run(Interact, fixedStep)
		b.Run(PreRender, fixedStep)
		b.Input.NextFrame()
	}
}

func TestTheCourtyardIsStillUntilThePlayerActs(t *testing.T) {
	if os.Getenv("CAIRN_FULL") != "1" {
		t.Skip("slow; CAIRN_FULL=1 runs it")
	}
	b := newBench(t)
	var err error
	b.Landscape, err = voxel.Open(voxel.Config{Mesher: meshChunk, PoolBytes: 1 << 20})
	require.NoError(t, err)
	defer b.Landscape.Close()
	b.Game.Load(b.App)
	defer b.Game.Unload()
	LoadWorld(&b.Scene, b.Assets, host.Exhibit{})
	require.NoError(t, finishLoading(b.App))
	b.Scene.ApplyQueues()
	b.Camera.Position = demo.Pose().Position
	b.Add(Update, rockSystem, spinSystem)
	addPhysics(b.App)
	addGame(b.App, nil)
	sounds := entity.TableOf[Sound](b.Scene.Entities)
	flames := sounds.Len()
	b.play(0.1, input.KeyEnter)
	for range 22 { // the pilgrim goes all the way round
		require.Equal(t, flames, sounds.Len(), "Nothing has knocked by %.0f s.", b.Time)
		b.play(2)
	}
	assert.Zero(t, b.Game.Score)
}

func TestAGame(t *testing.T) {
	offFlag["voxels"] = true
	defer clear(offFlag)
	b := newBench(t)
	g, world := &b.Game, b.Scene.Entities
	g.Load(b.App)
	defer g.Unload()
	b.slab(mgl32.Vec3{0, -0.5, 0}, mgl32.Vec3{200, 1, 200})
	b.add(geom.At(mgl32.Vec3{0, 0, -6.5}), With(Target{Stones: 5}))
	second := b.add(geom.At(mgl32.Vec3{4.5, 0, 0}), With(Target{Stones: 7}))
	b.Camera.Position = mgl32.Vec3{0, eyeHeight, 0}
	addPhysics(b.App)
	addGame(b.App, nil)
	b.Speaker = &speaker.Speaker{}
	b.Add(PreRender, emitterSystem, listenerSystem)
	emitters, sounds := entity.TableOf[Emitter](world), entity.TableOf[Sound](world)

	b.play(0.1, input.MouseLeft)
	assert.Zero(t, g.Thrown, "Before the game, a click is the editor's.")
	before := world.Len()
	b.play(20, input.KeyEnter)
	require.True(t, g.Playing)
	assert.Zero(t, g.Score, "The cairns stand by themselves.")
	assert.Zero(t, sounds.Len())
	assert.Zero(t, testing.AllocsPerRun(5, func() { b.play(0.1) }))

	b.Document.Pause()
	b.play(0.1, input.MouseLeft)
	assert.Zero(t, g.Thrown, "Nothing is thrown in a pause.")
	b.Document.Play()

	b.Camera.Pitch = -6
	b.play(0.6, input.MouseLeft)
	assert.Greater(t, min(sounds.Len(), emitters.Len()-2), 1, "A hit makes dust and a sound.")
	b.play(3)
	assert.Equal(t, []int{1, 1, 60}, []int{g.Thrown, g.Toppled, g.Score})

	world.SetLocal(second, geom.At(mgl32.Vec3{50, 0, 0})) // which the game takes no notice of
	b.Camera.Yaw, b.Camera.Pitch = 90, -10
	b.play(15, input.MouseLeft)
	assert.Equal(t, []int{2, 100, 100}, []int{g.Toppled, g.Score, g.Best})
	assert.Zero(t, sounds.Len()+emitters.Len(), "The dust has been tidied away.")

	b.play(2, input.KeyEnter)
	assert.Equal(t, []int{0, 0, 100, before + 1}, []int{g.Toppled, g.Score, g.Best, world.Len()}, "All is as it was, with the player.")
	assert.Zero(t, b.Camera.Yaw)
	b.play(0.1, input.KeyEscape)
	assert.False(t, g.Playing)
	assert.Equal(t, before, world.Len())

	path := filepath.Join(b.folder, "scene.json")
	require.NoError(t, b.Document.Save(path))
	require.NoError(t, b.Document.Open(path))
	b.play(0.1)
	assert.Equal(t, before, world.Len(), "The targets are saved, and their stones are not.")
}
