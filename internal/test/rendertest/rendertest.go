// Package rendertest lets a test draw for real and read the pixels back.
package rendertest

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/common/vk"
)

// Screen is a headless device with its frames.
type Screen struct {
	Device *gpu.Device
	Frames *gpu.Frames
	t      testing.TB
}

// NewScreen opens a device under validation and the strict limits. The test
// fails if the layer reports anything, or if any object outlives it.
func NewScreen(t testing.TB, width, height uint32) *Screen {
	t.Helper()
	before := vk.LiveObjects()
	_, timed := t.(*testing.B) // A benchmark should time Cairn, and not the layer.
	device, err := gpu.Open(gpu.Config{Validate: !timed, Strict: true, Log: t.Output()})
	require.NoError(t, err)
	frames, err := device.NewFrames(gpu.FramesConfig{Extent: vk.Extent2D{Width: width, Height: height}, KeepLast: true})
	require.NoError(t, err)
	t.Cleanup(func() {
		frames.Destroy()
		assert.NoError(t, device.Close())
		assert.Equal(t, before, vk.LiveObjects(), "live Vulkan objects")
	})
	return &Screen{device, frames, t}
}

// Frame draws one frame without waiting for it.
func (s *Screen) Frame(record func(*gpu.Frame) error) {
	s.t.Helper()
	frame, err := s.Frames.Begin()
	require.NoError(s.t, err)
	require.NoError(s.t, record(frame))
	require.NoError(s.t, s.Frames.End())
}

// Draw draws one frame and returns its picture.
func (s *Screen) Draw(record func(*gpu.Frame) error) *image.NRGBA {
	s.t.Helper()
	s.Frame(record)
	shot, err := s.Frames.Screenshot()
	require.NoError(s.t, err)
	return shot
}

// Quad returns a square with sides of 2, centred on the origin and facing +Z.
func Quad(material model.Material) *model.Model {
	quad := model.Mesh{Indices: []uint32{0, 1, 2, 0, 2, 3}, Bounds: geom.EmptyBox()}
	for _, corner := range []mgl32.Vec3{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}} {
		quad.Bounds = quad.Bounds.Extend(corner)
		quad.Vertices = append(quad.Vertices, model.Vertex{
			Position: corner, Normal: mgl32.Vec3{0, 0, 1}, Color: mgl32.Vec4{1, 1, 1, 1},
			UV: mgl32.Vec2{(1 + corner.X()) / 2, (1 - corner.Y()) / 2},
		})
	}
	return &model.Model{Parts: []model.Part{{Node: model.None}}, Meshes: []model.Mesh{quad}, Materials: []model.Material{material}}
}

// AssertLight checks that a pixel shows a linear colour, to within 2 of 255 steps.
func AssertLight(t testing.TB, want mgl32.Vec3, shot *image.NRGBA, x, y int) {
	t.Helper()
	var encoded, got [3]float32
	for i := range want {
		encoded[i] = 255 * picture.ToSRGB(mgl32.Clamp(want[i], 0, 1))
		got[i] = float32(shot.Pix[shot.PixOffset(x, y)+i])
	}
	assert.InDeltaSlice(t, encoded[:], got[:], 2, "pixel (%d, %d): want %.0f, got %.0f", x, y, encoded, got)
}
