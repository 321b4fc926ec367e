package window

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/input"
)

func TestGamepadsComeAndGo(t *testing.T) {
	pad := glfw.GamepadState{Axes: [6]float32{0.25, -1, 0, 0, -1, 1}}
	pad.Buttons[glfw.ButtonDpadLeft] = glfw.Press
	plugged := map[glfw.Joystick]glfw.GamepadState{glfw.Joystick3: pad, glfw.Joystick5: {Axes: [6]float32{4: -1, 5: -1}}}
	w := Window{focused: true}
	down := func() (keys []input.Key) {
		w.readPads(func(j glfw.Joystick) (glfw.GamepadState, bool) {
			state, found := plugged[j]
			return state, found
		})
		for key := input.PadA; key.OnPad(); key++ {
			if w.Input.Down(key) {
				keys = append(keys, key)
			}
		}
		return keys
	}
	assert.Equal(t, []input.Key{input.PadLeft, input.PadRightTrigger, input.LeftStickUp}, down())
	assert.Equal(t, mgl32.Vec2{0.25, 1}, w.Input.Pad.LeftStick)
	w.focused = false
	assert.Empty(t, down())
	w.focused = true
	assert.Len(t, down(), 3)
	delete(plugged, glfw.Joystick3)
	assert.Empty(t, down())
}

func TestEveryKeysNameReadsBack(t *testing.T) {
	for key := range input.RightStickLeft + 1 {
		read, err := input.ParseKey(key.String())
		assert.NoError(t, err)
		assert.Equal(t, key, read)
	}
}
