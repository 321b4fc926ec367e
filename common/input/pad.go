package input

import "github.com/go-gl/mathgl/mgl32"

// A gamepad's controls are keys too, named for their place on an Xbox controller. All gamepads act as one.
// The buttons are in GLFW's order. A trigger, or a direction of a stick, is down while it is pushed over half way.
const (
	PadA Key = 352 + iota
	PadB
	PadX
	PadY
	PadLeftBumper
	PadRightBumper
	PadBack
	PadStart
	PadGuide
	PadLeftThumb
	PadRightThumb
	PadUp
	PadRight
	PadDown
	PadLeft

	PadLeftTrigger
	PadRightTrigger
	LeftStickUp
	LeftStickRight
	LeftStickDown
	LeftStickLeft
	RightStickUp
	RightStickRight
	RightStickDown
	RightStickLeft

	keyCount
)

// OnPad reports whether the key is a part of a gamepad.
func (k Key) OnPad() bool { return k >= PadA && k < keyCount }

// Pad is the state of a gamepad, with no dead zone applied. The zero value is one at rest, or none.
type Pad struct {
	Buttons                   [PadLeftTrigger - PadA]bool
	LeftStick, RightStick     mgl32.Vec2 // from -1 to 1, with Y up
	LeftTrigger, RightTrigger float32    // from 0 to 1
}

// Value returns how far one of the gamepad's keys is pushed, from 0 to 1. It is 0 for any other key.
func (p *Pad) Value(key Key) float32 {
	switch {
	case !key.OnPad():
		return 0
	case key < PadLeftTrigger:
		if p.Buttons[key-PadA] {
			return 1
		}
		return 0
	}
	l, r := p.LeftStick, p.RightStick
	return max(0, [...]float32{p.LeftTrigger, p.RightTrigger, l[1], l[0], -l[1], -l[0], r[1], r[0], -r[1], -r[0]}[key-PadLeftTrigger])
}

// The gap between these keeps a stick that trembles at the threshold from making many presses.
const pressAt, releaseAt = 0.55, 0.45

// SetPad records the gamepad's state, and adds an event for each of its keys that has gone down or up.
func (s *State) SetPad(pad Pad) {
	s.Pad = pad
	for key := PadA; key < keyCount; key++ {
		switch value := pad.Value(key); {
		case value >= pressAt && !s.down[key]:
			s.Add(Event{Kind: Press, Key: key})
		case value <= releaseAt && s.down[key]:
			s.Add(Event{Kind: Release, Key: key})
		}
	}
}
