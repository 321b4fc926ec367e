// Package enginetest lets a test run a scene of the engine, draw it for real and read the pixels back.
package enginetest

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/internal/test/rendertest"
)

// Lab is a dark, empty scene on a headless device, with a camera at the origin that looks down -Z.
type Lab struct {
	*engine.Scene
	T      testing.TB
	Screen *rendertest.Screen

	view *engine.View
}

// New returns a lab with some features, and with the courtyard's files built in.
func New(t testing.TB, width, height uint32, features ...engine.Feature) *Lab {
	return NewWith(t, width, height, engine.Config{Features: features, Builtin: courtyard.Files()})
}

// NewWith returns a lab with any configuration. The test fails if any Vulkan object outlives it.
func NewWith(t testing.TB, width, height uint32, config engine.Config) *Lab {
	t.Helper()
	screen := rendertest.NewScreen(t, width, height)
	e, err := engine.New(screen.Device, config)
	require.NoError(t, err)
	t.Cleanup(e.Close)
	s, err := e.NewScene()
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, s.Close()) })
	s.Camera, s.Backdrop, s.Shadows.Resolution = render.NewCamera(mgl32.Vec3{}, 0, 0), render.Backdrop{}, 128
	return &Lab{Scene: s, T: t, Screen: screen}
}

// Find returns a service or settings that the scene must have.
func Find[T any](l *Lab) T {
	l.T.Helper()
	service, ok := engine.Find[T](l.Scene)
	require.True(l.T, ok, "The feature should provide a %T.", service)
	return service
}

// View returns the lab's view, which the first call makes. Its colour, depth and normals can be read back.
func (l *Lab) View() *engine.View {
	if l.view == nil {
		var err error
		l.view, err = l.NewView(engine.ViewConfig{Format: l.Screen.Frames.Format()})
		require.NoError(l.T, err)
		for _, image := range []*graph.Image{l.view.Color, l.view.Depth, l.view.GBuffer.Normal} {
			image.Want.Usage |= vk.ImageUsageTransferSrcBit
		}
	}
	return l.view
}

// Load waits for the assets.
func (l *Lab) Load() {
	l.T.Helper()
	require.NoError(l.T, l.WaitForAssets())
}

// Step runs one frame of dt seconds, and draws nothing. What was pressed before it counts as pressed in it.
func (l *Lab) Step(dt float32) {
	if err := l.Update(dt); err != nil {
		l.T.Fatal(err)
	}
	l.Input.NextFrame()
}

// Draw waits for the assets, runs one frame of dt seconds, and returns its picture.
func (l *Lab) Draw(dt float32) *image.NRGBA {
	l.T.Helper()
	view := l.View()
	l.Load()
	l.Step(dt)
	return l.Screen.Draw(view.Draw)
}

// Light draws a frame in which no time passes, and returns its linear colours, row by row.
func (l *Lab) Light() []mgl32.Vec3 {
	l.T.Helper()
	l.Draw(0)
	return rendertest.ReadLight(l.T, l.Screen.Device, l.view.Color.Image)
}

// Look aims the camera from one point at another, and returns [Lab.Light].
func (l *Lab) Look(from, at mgl32.Vec3) []mgl32.Vec3 {
	way := at.Sub(from).Normalize()
	yaw, pitch := math.Atan2(float64(way.X()), float64(-way.Z())), math.Asin(float64(way.Y()))
	l.Camera = render.NewCamera(from, mgl32.RadToDeg(float32(yaw)), mgl32.RadToDeg(float32(pitch)))
	return l.Light()
}

// Box spawns a box of a plain white material between two corners.
func (l *Lab) Box(low, high mgl32.Vec3, style engine.Style) entity.ID {
	data := l.Kinds.MeshRenderer.Initial()
	data.Style = style
	at := geom.Transform{Position: low.Add(high).Mul(0.5), Rotation: mgl32.QuatIdent(), Scale: high.Sub(low)}
	return l.Spawn(entity.None, at, l.Mesh(data))
}

// Wall spawns a box of some colour that casts a shadow.
func (l *Lab) Wall(low, high, color mgl32.Vec3) entity.ID {
	return l.Box(low, high, engine.Style{Tint: color.Vec4(1), CastsShadow: true})
}

// Sun spawns a white directional light of intensity 1, with only a diffuse term.
func (l *Lab) Sun(travelling mgl32.Vec3) entity.ID {
	light := render.DirectionalLight{LightColor: render.LightColor{Color: mgl32.Vec3{1, 1, 1}, Intensity: 1, Diffuse: 1}}
	return l.Spawn(entity.None, geom.Facing(mgl32.Vec3{}, travelling), engine.With(light))
}

// WriteFile makes a file with some extension in a new folder, and returns its path.
func (l *Lab) WriteFile(extension string, data []byte) string {
	path := filepath.Join(l.T.TempDir(), "test"+extension)
	require.NoError(l.T, os.WriteFile(path, data, 0o600))
	return path
}
