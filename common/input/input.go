// Package input is the state of the keyboard, mouse and gamepads for one frame. It knows
// no window: a window fills it in, and so can a test.
package input

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// State is the keyboard and mouse as of the latest poll. The zero value has
// nothing pressed.
type State struct {
	// Cursor is in framebuffer pixels, from the top left corner.
	Cursor mgl32.Vec2
	// Motion is how far the mouse went since the poll before, with Y down. It is
	// in points, which unlike pixels are the same size on every display.
	Motion mgl32.Vec2
	// Wheel is how many notches the wheel turned since the poll before. Y is away from the user.
	Wheel mgl32.Vec2
	// Events are what happened since the poll before, in order. The next poll overwrites them.
	Events []Event
	// Dropped are the paths of the files dropped on the window since the poll before.
	Dropped []string
	// Pad has the sticks and triggers of the gamepads. Their buttons are keys, such as [PadA].
	Pad Pad

	down, pressed [keyCount]bool
}

// Down reports whether a key or button is held.
func (s *State) Down(key Key) bool { return key.valid() && s.down[key] }

// Pressed reports whether a key or button went down since the poll before,
// even if it is up again. A held key does not repeat.
func (s *State) Pressed(key Key) bool { return key.valid() && s.pressed[key] }

// Modifiers returns the modifier keys that are held.
func (s *State) Modifiers() (held Modifiers) {
	for i := range KeyRightShift - KeyLeftShift {
		if s.down[KeyLeftShift+i] || s.down[KeyRightShift+i] {
			held |= Shift << i
		}
	}
	return held
}

// Set records that a key or button went down or up.
func (s *State) Set(key Key, down bool) {
	if key.valid() {
		s.pressed[key] = s.pressed[key] || down && !s.down[key]
		s.down[key] = down
	}
}

// Consume hides this frame's presses of a key from the code that runs later. The key is still [State.Down].
func (s *State) Consume(key Key) {
	if key.valid() {
		s.pressed[key] = false
		s.Events = slices.DeleteFunc(s.Events, func(e Event) bool { return e.Kind == Press && e.Key == key })
	}
}

// NextFrame forgets events, presses, motion and drops, and keeps what is held.
func (s *State) NextFrame() {
	clear(s.pressed[:])
	s.Motion, s.Wheel, s.Events, s.Dropped = mgl32.Vec2{}, mgl32.Vec2{}, s.Events[:0], nil
}

// Axis returns 1 or -1 if just one of two opposite keys is held, and otherwise 0.
func (s *State) Axis(positive, negative Key) (value float32) {
	if s.Down(positive) {
		value++
	}
	if s.Down(negative) {
		value--
	}
	return value
}
