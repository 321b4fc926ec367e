package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/input"
)

// padReader returns the state of one of GLFW's joysticks, or nil if that is no gamepad or is unplugged.
type padReader func(glfw.Joystick) *glfw.GamepadState

func readPad(joystick glfw.Joystick) *glfw.GamepadState {
	if !joystick.IsGamepad() { // Asking for the state would allocate, even with nothing plugged in.
		return nil
	}
	return joystick.GetGamepadState()
}

// ReadPads brings the gamepads in Input up to date. They are at rest while another window has the keyboard.
func (w *Window) ReadPads() { w.readPads(readPad) }

func (w *Window) readPads(read padReader) {
	var all input.Pad
	for joystick := glfw.Joystick1; joystick <= glfw.JoystickLast && w.focused; joystick++ {
		if state := read(joystick); state != nil {
			mergePad(&all, state)
		}
	}
	w.Input.SetPad(all)
}

// mergePad keeps whichever of two gamepads' controls is pushed further. GLFW has Y down, and triggers from -1 to 1.
func mergePad(all *input.Pad, state *glfw.GamepadState) {
	for i, action := range state.Buttons {
		all.Buttons[i] = all.Buttons[i] || action == glfw.Press
	}
	axes := &state.Axes
	all.LeftStick = longer(all.LeftStick, mgl32.Vec2{axes[glfw.AxisLeftX], -axes[glfw.AxisLeftY]})
	all.RightStick = longer(all.RightStick, mgl32.Vec2{axes[glfw.AxisRightX], -axes[glfw.AxisRightY]})
	all.LeftTrigger = max(all.LeftTrigger, (axes[glfw.AxisLeftTrigger]+1)/2)
	all.RightTrigger = max(all.RightTrigger, (axes[glfw.AxisRightTrigger]+1)/2)
}

func longer(a, b mgl32.Vec2) mgl32.Vec2 {
	if b.LenSqr() > a.LenSqr() {
		return b
	}
	return a
}
