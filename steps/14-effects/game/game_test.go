package game

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/demo"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/hud"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/playground"
	"github.com/cairn/cairn/internal/test/enginetest"
	"github.com/cairn/cairn/steps/11-animation/animation"
	"github.com/cairn/cairn/steps/12-voxels/voxels"
	"github.com/cairn/cairn/steps/13-physics/bodies"
	"github.com/cairn/cairn/steps/14-effects/audio"
	"github.com/cairn/cairn/steps/14-effects/particles"
)

type bench struct {
	*enginetest.Lab
	*Game
}

// idleEditor stands in for an editor, with which nothing falls until the game starts.
type idleEditor struct{ hidden bool }

func (e *idleEditor) Hidden() bool               { return e.hidden }
func (e *idleEditor) SetHidden(hidden bool)      { e.hidden = hidden }
func (e *idleEditor) SceneArea() image.Rectangle { return image.Rectangle{} }

func newBench(t *testing.T, more ...engine.Feature) bench {
	lab := enginetest.New(t, 1, 1, append(more, bodies.Feature(), particles.Feature(), audio.Feature(), hud.Feature(), Feature())...)
	engine.Provide[engine.Editor](lab.Scene, &idleEditor{})
	return bench{lab, enginetest.Find[*Game](lab)}
}

// play runs frames, without drawing, for some seconds after pressing some keys.
func (b bench) play(seconds float32, keys ...input.Key) {
	for _, key := range keys {
		b.Input.Set(key, true)
		b.Input.Set(key, false)
	}
	for range int(seconds / engine.FixedStep) {
		b.Step(engine.FixedStep)
	}
}

func TestTheCourtyardIsStillUntilThePlayerActs(t *testing.T) {
	if os.Getenv("CAIRN_FULL") != "1" {
		t.Skip("slow; CAIRN_FULL=1 runs it")
	}
	b := newBench(t, animation.Feature(), voxels.Feature(), playground.Feature())
	require.NoError(t, playground.Load(b.Scene))
	b.Camera.Position = demo.Pose().Position
	sounds := entity.TableOf[audio.Sound](b.Entities)
	flames := sounds.Len()
	b.play(0.1, input.KeyEnter)
	for range 22 { // the pilgrim goes all the way round
		require.Equal(t, flames, sounds.Len(), "Nothing has knocked by %.0f s.", b.Time)
		b.play(2)
	}
	assert.Zero(t, b.Score)
}

func TestAGame(t *testing.T) {
	b := newBench(t)
	g, world := b.Game, b.Entities
	b.Attach(b.Wall(mgl32.Vec3{-100, -1, -100}, mgl32.Vec3{100, 0, 100}, mgl32.Vec3{1, 1, 1}), bodies.Static("box"))
	b.Spawn(entity.None, geom.At(mgl32.Vec3{0, 0, -6.5}), engine.With(Target{Stones: 5}))
	second := b.Spawn(entity.None, geom.At(mgl32.Vec3{4.5, 0, 0}), engine.With(Target{Stones: 7}))
	b.Load()
	b.Camera.Position = mgl32.Vec3{0, bodies.EyeHeight, 0}
	emitters, sounds := entity.TableOf[particles.Emitter](world), entity.TableOf[audio.Sound](world)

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

	path := filepath.Join(t.TempDir(), "scene.json")
	require.NoError(t, b.Document.Save(path))
	require.NoError(t, b.Document.Open(path))
	b.play(0.1)
	assert.Equal(t, before, world.Len(), "The targets are saved, and their stones are not.")
}

func TestEnterAndEscapeAskBeforeDroppingEdits(t *testing.T) {
	b := newBench(t)
	var answered func()
	b.Document.AskBeforeStop(func(then func()) { answered = then })
	b.Spawn(entity.None, geom.Identity(), engine.With(Target{Stones: 2}))
	b.Load()
	b.play(0.1)
	b.play(0.1, input.KeyEnter)
	for _, key := range []input.Key{input.KeyEnter, input.KeyEscape} {
		answered = nil
		tower := b.Document.Create(entity.None, "Tower", geom.Identity())
		b.play(0.1)
		b.play(0.1, key)
		require.NotNil(t, answered)
		require.True(t, b.Entities.Alive(tower))

		b.Document.Stop()
		answered()
		b.play(0.1)
		assert.Equal(t, key == input.KeyEnter, b.Playing)
	}
}
