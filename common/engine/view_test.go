package engine_test

import (
	"cmp"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/playground"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/internal/test/enginetest"
	"github.com/cairn/cairn/internal/test/rendertest"
)

func glowing(color mgl32.Vec3) engine.Style {
	return engine.Style{Tint: mgl32.Vec4{0, 0, 0, 1}, Glow: color}
}

func TestViewsOfOneSceneAreIndependent(t *testing.T) {
	red, green := mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}
	l := enginetest.New(t, 9, 9)
	ahead := l.Box(mgl32.Vec3{-1, -1, -5}, mgl32.Vec3{1, 1, -4}, glowing(red))
	l.Box(mgl32.Vec3{-1, -1, 8}, mgl32.Vec3{1, 1, 9}, glowing(green))
	behind, err := l.NewView(engine.ViewConfig{Format: l.Screen.Frames.Format(), Camera: new(render.NewCamera(mgl32.Vec3{}, 180, 0))})
	require.NoError(t, err)

	rendertest.AssertLight(t, red, l.Draw(0), 4, 4)
	rendertest.AssertLight(t, green, l.Screen.Draw(behind.Draw), 4, 4)

	l.Entities.SetLocal(ahead, geom.At(mgl32.Vec3{0, 0, 3}))
	l.Draw(0)
	rendertest.AssertLight(t, mgl32.Vec3{}, l.Draw(0), 4, 4)
	rendertest.AssertLight(t, red, l.Screen.Draw(behind.Draw), 4, 4) // it has missed the frame in which the box moved

	openAndClose := func() int {
		view, err := l.NewView(engine.ViewConfig{Format: l.Screen.Frames.Format()})
		require.NoError(t, err)
		l.Screen.Draw(view.Draw)
		view.Destroy()
		for range 2 * gpu.FramesInFlight {
			l.Draw(0)
		}
		return vk.LiveObjects()
	}
	assert.Equal(t, openAndClose(), openAndClose(), "A closed view frees its pipelines while its scene lives on.")
}

func TestScenesShareAssetsAndNothingElse(t *testing.T) {
	l := enginetest.New(t, 9, 9, installs(func(s *engine.Scene) { engine.Settings(s, "tint", tintSettings{Red: 1}) }))
	other, err := l.Engine.NewScene()
	require.NoError(t, err)
	for _, s := range []*engine.Scene{l.Scene, other} {
		s.Spawn(entity.None, geom.Identity(), s.Model(engine.CubeFile))
		require.NoError(t, s.WaitForAssets())
	}
	_, loads, _ := l.Assets.Totals()
	assert.EqualValues(t, 2, loads, "There is one mesh and one material.")

	*other.Switch("test") = false
	tint, _ := engine.Find[*tintSettings](other)
	tint.Red = 0
	assert.True(t, l.Enabled("test"))
	assert.NotZero(t, enginetest.Find[*tintSettings](l).Red)

	require.NoError(t, other.Close())
	l.Camera.Position = mgl32.Vec3{0, 0, 3}
	l.Sun(mgl32.Vec3{0, 0, -1})
	assert.Greater(t, l.Draw(0).NRGBAAt(4, 4).R, uint8(100), "The first scene still has its cube.")
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	l := enginetest.New(t, 16, 9, playground.Feature())
	require.NoError(t, playground.Load(l.Scene))
	view := l.View()
	frame := func() {
		l.Step(engine.FixedStep)
		f, err := l.Screen.Frames.Begin()
		if err = cmp.Or(err, view.Draw(f), l.Screen.Frames.End()); err != nil {
			t.Fatal(err)
		}
	}
	for range 5 {
		frame()
	}
	assert.Zero(t, testing.AllocsPerRun(5, frame))
}

func TestBeforeViewIsToldAllThatAnOrthographicCameraSees(t *testing.T) {
	l := enginetest.New(t, 8, 8)
	l.Camera = render.Camera{Position: mgl32.Vec3{0, 2, 0}, Pitch: -90, FieldOfView: 60, Near: 0.1, Far: 100, OrthoDistance: 2}
	aboveTheCamera, touched := geom.Box{Min: mgl32.Vec3{0, 5, 0}, Max: mgl32.Vec3{1, 6, 1}}, false
	l.BeforeView(func(_ *gpu.Frame, seen geom.Frustum) error {
		touched = seen.Touches(&aboveTheCamera)
		return nil
	})
	l.Draw(0)
	assert.True(t, touched)
}
