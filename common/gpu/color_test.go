package gpu_test

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/resolve"
	"github.com/cairn/cairn/common/vk"
)

func TestLightIsEncodedOnceOnEveryScreen(t *testing.T) {
	for _, format := range []vk.Format{vk.FormatB8G8R8A8Unorm, vk.FormatR8G8B8A8Unorm, vk.FormatB8G8R8A8Srgb, vk.FormatR8G8B8A8Srgb} {
		t.Run(format.String(), func(t *testing.T) {
			frames, _ := gpu.FakeFrames(t, format)
			light := image.NewNRGBA(image.Rect(0, 0, 8, 8))
			draw.Draw(light, light.Rect, image.NewUniform(color.NRGBA{R: 255, G: 128, A: 255}), image.Point{}, draw.Src)
			source, err := frames.Device().UploadTexture("light", light, gpu.Linear)
			require.NoError(t, err)
			defer source.Destroy()
			pass, err := resolve.NewPass(frames.Device(), format)
			require.NoError(t, err)
			defer pass.Destroy()

			frame, err := frames.Begin()
			require.NoError(t, err)
			require.NoError(t, pass.Draw(frame, source))
			require.NoError(t, frames.End())
			shot, err := frames.Screenshot()
			require.NoError(t, err)
			assert.InDeltaSlice(t, []byte{255, 188, 0}, shot.Pix[:3], 1)
		})
	}
}
