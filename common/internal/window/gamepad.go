package window

/*
// From GLFW, which go-gl/glfw compiles into the program. Its own wrapper allocates in each call.
typedef struct { unsigned char buttons[15]; float axes[6]; } PadState;
int glfwGetGamepadState(int joystick, PadState* state);

typedef struct { PadState state; int found; } Reading;

static Reading readPad(int joystick) {
	Reading reading = {0};
	reading.found = glfwGetGamepadState(joystick, &reading.state);
	return reading;
}
*/
import "C"

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/input"
)

// padReader returns the state of one of GLFW's joysticks, and false if that is no gamepad or is unplugged.
type padReader func(glfw.Joystick) (glfw.GamepadState, bool)

func readPad(joystick glfw.Joystick) (state glfw.GamepadState, found bool) {
	reading := C.readPad(C.int(joystick))
	for i, button := range reading.state.buttons {
		state.Buttons[i] = glfw.Action(button)
	}
	for i, axis := range reading.state.axes {
		state.Axes[i] = float32(axis)
	}
	return state, reading.found != 0
}

// ReadPads brings the gamepads in Input up to date. They are at rest while another window has the keyboard.
func (w *Window) ReadPads() { w.readPads(readPad) }

func (w *Window) readPads(read padReader) {
	var all input.Pad
	for joystick := glfw.Joystick1; joystick <= glfw.JoystickLast && w.focused; joystick++ {
		if state, found := read(joystick); found {
			mergePad(&all, &state)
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
