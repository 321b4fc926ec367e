package window

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/input"
)

func TestTheSameGestureOnEveryDisplay(t *testing.T) {
	for _, scale := range []float32{1, 1.5, 2} {
		pixels := int(800 * scale) // a window 800 points wide
		for system, units := range map[string]int{"X11": pixels, "macOS": 800} {
			w := Window{metrics: metrics{pixelWidth: pixels, unitWidth: units, pixelsPerPoint: scale}}
			w.moveCursor(float64(units)/4, 0)
			w.moveCursor(float64(units)/2, 0)
			assert.Equal(t, mgl32.Vec2{float32(pixels) / 2, 0}, w.Input.Cursor, "%s at %v", system, scale)
			assert.InDelta(t, 200, w.Input.Motion.X(), 1e-3, "%s at %v", system, scale)
		}
	}
}

func TestOpenRefusesOtherThreads(t *testing.T) {
	_, err := Open(Config{Width: 1, Height: 1}) // tests never run on the main goroutine
	require.ErrorContains(t, err, "main goroutine")
}

func TestKeysHaveGLFWsNumbers(t *testing.T) {
	for ours, theirs := range map[input.Key]glfw.Key{
		input.Key9: glfw.Key9, input.KeyZ: glfw.KeyZ, input.KeyUp: glfw.KeyUp, input.KeyRightSuper: glfw.KeyRightSuper,
		input.KeySpace: glfw.KeySpace, input.MouseRight: glfw.Key(glfw.MouseButtonRight),
	} {
		assert.EqualValues(t, theirs, ours)
	}
}
