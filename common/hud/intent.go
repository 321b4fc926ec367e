package hud

import (
	"slices"

	"github.com/cairn/cairn/common/input"
)

const (
	repeatDelay    = 0.4  // A direction starts to repeat when it has been held for this many seconds.
	repeatInterval = 0.08 // It then repeats at this interval.
)

// intent is what the keys and the gamepad ask of a menu in one frame.
type intent struct {
	x, y          int // These are 1 for right and down, and -1 for left and up.
	next          int // It is 1 for Tab, and -1 with Shift.
	confirm, back bool
}

// direction is a way to move, with the keys that ask for it.
type direction struct {
	x, y int
	keys []input.Key
}

var (
	directions = []direction{
		{0, -1, []input.Key{input.KeyUp, input.KeyW, input.PadUp, input.LeftStickUp}},
		{0, 1, []input.Key{input.KeyDown, input.KeyS, input.PadDown, input.LeftStickDown}},
		{-1, 0, []input.Key{input.KeyLeft, input.KeyA, input.PadLeft, input.LeftStickLeft}},
		{1, 0, []input.Key{input.KeyRight, input.KeyD, input.PadRight, input.LeftStickRight}},
	}
	confirmKeys = []input.Key{input.KeyEnter, input.KeySpace, input.PadA}
	backKeys    = []input.Key{input.KeyEscape, input.PadB}
)

// repeater repeats the direction that was pressed last, for as long as it is held.
type repeater struct {
	held *direction
	wait float32 // The next repeat is due in this many seconds.
}

func (r *repeater) read(in *input.State, dt float32) (i intent) {
	if r.held != nil && !slices.ContainsFunc(r.held.keys, in.Down) {
		r.held = nil
	}
	if r.wait -= dt; r.held != nil && r.wait <= 0 {
		i.x, i.y, r.wait = r.held.x, r.held.y, max(r.wait+repeatInterval, 0)
	}
	for index := range directions {
		if d := &directions[index]; slices.ContainsFunc(d.keys, in.Pressed) {
			i.x, i.y, r.held, r.wait = d.x, d.y, d, repeatDelay
		}
	}
	if in.Pressed(input.KeyTab) {
		if i.next = 1; in.Modifiers()&input.Shift != 0 {
			i.next = -1
		}
	}
	i.confirm = slices.ContainsFunc(confirmKeys, in.Pressed) && in.Modifiers()&input.Alt == 0 // Alt+Enter is for full screen.
	i.back = slices.ContainsFunc(backKeys, in.Pressed)
	return i
}
