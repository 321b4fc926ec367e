package screens

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/hud"
	"github.com/cairn/cairn/common/playground"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/internal/test/enginetest"
	"github.com/cairn/cairn/steps/09-post/post"
	"github.com/cairn/cairn/steps/10-atmosphere/fog"
	"github.com/cairn/cairn/steps/10-atmosphere/gi"
	"github.com/cairn/cairn/steps/11-animation/animation"
	"github.com/cairn/cairn/steps/14-effects/particles"
	"github.com/cairn/cairn/steps/15-detail/detail"
	"github.com/cairn/cairn/steps/16-materials/pbr"
	"github.com/cairn/cairn/steps/17-lamps/lamps"
)

// The landscape has a test of its own for this, in its package.
func TestEveryFeatureDrawsEachViewAsIfItWereAlone(t *testing.T) {
	l := enginetest.New(t, 96, 54, post.Feature(), gi.Feature(), fog.Feature(), animation.Feature(), particles.Feature(),
		hud.Feature(), detail.Feature(), pbr.Feature(), lamps.Feature(), playground.Feature())
	front, back := render.NewCamera(mgl32.Vec3{3.9, 2.35, 6.6}, -20, -2.5), render.NewCamera(mgl32.Vec3{-4, 4, -6}, 150, -20)

	// film plays a new courtyard for three frames, and returns the last picture of each camera. The back one misses a frame.
	film := func(cameras ...*render.Camera) map[*render.Camera]*image.NRGBA {
		s, err := l.Engine.NewScene()
		require.NoError(t, err)
		defer func() { require.NoError(t, s.Close()) }()
		require.NoError(t, playground.Load(s))
		lampSettings, _ := engine.Find[*lamps.Settings](s)
		display, _ := engine.Find[*hud.HUD](s)
		s.Shadows.Resolution, s.Shadows.Cascades, lampSettings.Resolution = 256, 2, 512
		s.AddSystem(engine.Update, func(float32) {
			display.Label(hud.Label{Text: "12"})
			s.Lines.Box(geom.Box{Max: mgl32.Vec3{2, 2, 2}}, mgl32.Vec3{0, 1, 0})
		})
		views, shots := make([]*engine.View, len(cameras)), map[*render.Camera]*image.NRGBA{}
		for i, camera := range cameras {
			views[i], err = s.NewView(engine.ViewConfig{Format: l.Screen.Frames.Format(), Camera: camera})
			require.NoError(t, err)
		}
		for frame := range 3 {
			require.NoError(t, s.WaitForAssets())
			require.NoError(t, s.Update(0.1))
			for i, camera := range cameras {
				if camera != &back || frame != 1 {
					shots[camera] = l.Screen.Draw(views[i].Draw)
				}
			}
		}
		return shots
	}
	both := film(&back, &front)
	assert.True(t, slices.Equal(film(&front)[&front].Pix, both[&front].Pix), "A second view does not change the first.")

	// Alone, the back view gives birth to the missed frame's particles a little later, where their emitters are by then.
	different := 0
	for i, value := range film(&back)[&back].Pix {
		if geom.Abs(float32(value)-float32(both[&back].Pix[i])) > 2 {
			different++
		}
	}
	assert.Less(t, different, len(both[&back].Pix)/500)
}
