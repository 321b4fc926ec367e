package hud

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/input"
)

// Cue is something that the player has done in the interface. See [HUD.OnCue].
type Cue int

// The cues.
const (
	CueFocus  Cue = iota // the focus has moved
	CuePress             // a button or a field was pressed
	CueChange            // a slider, a toggle or a choice has a new value
	CueBack              // [Box.Back] has returned true
)

const (
	maxTrail       = 16 // This many nested menus remember their focus.
	settlingFrames = 4  // A captured cursor jumps within this many frames of being freed, which must not move the focus.
)

// menuID is a hash of a menu's title. It is 0 outside a menu.
type menuID uint64

// widgetID knows a widget from frame to frame, by its place in its menu. The numbers start at 1.
type widgetID struct {
	menu   menuID
	number int
}

// stop is a widget that can have the focus.
type stop struct {
	id      widgetID
	row     int  // Widgets that stand side by side have the same row, which is not 0.
	adjusts bool // Left and right change its value.
}

// target is where a widget or a panel was drawn, in pixels. Only a widget that can be used has an id.
type target struct {
	id            widgetID
	area, control rect
	reach         float32 // A press this near to the control's ends is on the control.
}

// use is what the player is doing to one widget.
type use struct {
	focused, held, pressed bool
	step                   int     // It is -1 for left and 1 for right.
	dragged                bool    // The mouse went down on the widget's control.
	along                  float32 // The cursor is this fraction of the way along the control.
}

// controls is the state of the focus and the mouse. A frame's input is applied to the widgets of the frame before, which are what the player saw.
type controls struct {
	trail           []widgetID // This has the focus of each menu on the way to the active one, which is last.
	shown           menuID     // This is the last menu of this frame so far.
	stops, oldStops []stop
	targets         []target
	viewCorner      mgl32.Vec2 // The targets are measured from this pixel of the window.

	dt       float32
	listened bool
	intent   intent
	repeat   repeater

	cursor            mgl32.Vec2
	outside           bool // The cursor has left the window.
	settling          int
	hovered, grabbed  target
	overPanel         bool
	released, onTrack bool
}

func (c *controls) nextFrame(dt float32) {
	c.dt, c.listened, c.stops, c.oldStops = dt, false, c.oldStops[:0], c.stops
	if c.shown != c.active().menu {
		c.grabbed, c.repeat = target{}, repeater{}
		switch known := slices.IndexFunc(c.trail, func(focus widgetID) bool { return focus.menu == c.shown }); {
		case c.shown == 0:
			c.trail = c.trail[:0]
		case known >= 0:
			c.trail = c.trail[:known+1]
		default:
			c.trail = append(c.trail[:min(len(c.trail), maxTrail-1)], widgetID{menu: c.shown})
		}
	}
	c.shown = 0
}

// active returns the focus of the menu that takes input in this frame. It is zero if there is no such menu.
func (c *controls) active() widgetID {
	if len(c.trail) == 0 {
		return widgetID{}
	}
	return c.trail[len(c.trail)-1]
}

// InMenu reports whether a menu has been shown in this frame or the one before. While it is true the
// game should ignore the player's input, so that the press that closes a menu does nothing else.
func (h *HUD) InMenu() bool { return h.shown != 0 || len(h.trail) > 0 }

// HasMouse reports whether the mouse belongs to the interface: a menu is open, the cursor is over a panel or a widget, or a widget is being dragged.
func (h *HUD) HasMouse() bool {
	h.listen()
	return h.InMenu() || h.overPanel || h.grabbed.id.number != 0
}

// listen reads the input, once in a frame. It is called at the first need, when the editor has taken its part.
func (h *HUD) listen() {
	if h.listened {
		return
	}
	h.listened, h.intent = true, intent{}
	h.oldStops = slices.DeleteFunc(h.oldStops, func(s stop) bool { return s.id.menu != h.active().menu })
	if h.active().menu != 0 && h.active().number == 0 && len(h.oldStops) > 0 {
		h.trail[len(h.trail)-1] = h.oldStops[0].id
	}
	before := h.active()
	if before.menu != 0 {
		h.intent = h.repeat.read(h.scene.Input, h.dt)
		h.moveFocus()
	}
	h.followMouse(h.scene.Input)
	h.cue(h.active() != before, CueFocus)
}

// moveFocus applies the directions. Up and down go from row to row, left and right go along a row, and both wrap round.
func (c *controls) moveFocus() {
	stops, focus := c.oldStops, &c.trail[len(c.trail)-1]
	if len(stops) == 0 {
		return
	}
	at := slices.IndexFunc(stops, func(s stop) bool { return s.id.number >= focus.number })
	if at < 0 { // The widget has gone, and so have all after it.
		at = len(stops) - 1
	}
	start, end := rowAround(stops, at)
	switch {
	case c.intent.next != 0:
		at = wrapped(at+c.intent.next, len(stops))
	case c.intent.y != 0:
		neighbour := end
		if c.intent.y < 0 {
			neighbour = start - 1
		}
		first, limit := rowAround(stops, wrapped(neighbour, len(stops)))
		at = min(first+at-start, limit-1)
	case !stops[at].adjusts:
		at = start + wrapped(at-start+c.intent.x, end-start)
	}
	if stops[at].id != *focus {
		c.intent.x = 0 // The step has been spent on moving.
	}
	*focus = stops[at].id
}

// rowAround returns the range of the stops that stand side by side with one of them.
func rowAround(stops []stop, at int) (start, end int) {
	row := stops[at].row
	for start = at; row != 0 && start > 0 && stops[start-1].row == row; {
		start--
	}
	for end = at + 1; row != 0 && end < len(stops) && stops[end].row == row; {
		end++
	}
	return start, end
}

func (h *HUD) followMouse(in *input.State) {
	captured := h.scene.Controller.Looking() || h.scene.CaptureCursor && !h.scene.Controller.Suspended
	if h.settling = max(h.settling-1, 0); captured {
		h.settling = settlingFrames
	}
	moved := h.cursor != in.Cursor.Sub(h.viewCorner) && h.settling == 0
	h.cursor, h.hovered, h.overPanel = in.Cursor.Sub(h.viewCorner), target{}, false
	if h.released {
		h.grabbed = target{}
	}
	for _, t := range h.targets {
		if t.area.contains(h.cursor) && !h.outside && !captured {
			h.hovered, h.overPanel = t, true
		}
	}
	if h.hovered.id.menu != h.active().menu {
		h.hovered = target{}
	}
	pressed := in.Pressed(input.MouseLeft)
	if pressed {
		control := h.hovered.control.inset(-h.hovered.reach, 0)
		h.grabbed, h.onTrack = h.hovered, control.contains(mgl32.Vec2{h.cursor.X(), control.at.Y()})
	}
	h.released = !in.Down(input.MouseLeft)
	// A cursor that lies still leaves the focus to the keys.
	if h.hovered.id.menu != 0 && (pressed || moved && h.grabbed.id.number == 0) {
		h.trail[len(h.trail)-1] = h.hovered.id
	}
}

// endFrame follows the input even in a frame that shows nothing.
func (h *HUD) endFrame(float32) {
	for _, event := range h.scene.Input.Events {
		if event.Kind == input.Move || event.Kind == input.Leave {
			h.outside = event.Kind == input.Leave
		}
	}
	h.listen()
}

// register notes a widget for the next frame's navigation, and returns what is being done to it in this one.
func (c *controls) register(s stop) (u use) {
	first := len(c.stops) == 0 || c.stops[len(c.stops)-1].id.menu != s.id.menu
	c.stops = append(c.stops, s)
	if s.id.menu != c.active().menu {
		// A menu that has only just appeared takes no input, but already shows where its focus will be.
		known := slices.IndexFunc(c.trail, func(focus widgetID) bool { return focus.menu == s.id.menu })
		u.focused = s.id.menu != 0 && (known < 0 && first || known >= 0 && c.trail[known] == s.id)
		return u
	}
	u.focused = s.id == c.active() || s.id.menu == 0 && s.id == c.hovered.id
	if s.id == c.active() {
		u.pressed, u.step, c.intent.x = take(&c.intent.confirm), c.intent.x, 0
	}
	if s.id == c.grabbed.id {
		u.held, u.dragged = !c.released, c.onTrack
		u.pressed = u.pressed || c.released && s.id == c.hovered.id
		u.along = (c.cursor.X() - c.grabbed.control.at.X()) / c.grabbed.control.size.X()
	}
	return u
}
