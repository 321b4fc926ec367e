package input

import "github.com/go-gl/mathgl/mgl32"

// EventKind says what happened, and so which fields of an [Event] count.
type EventKind int

// The kinds of event.
const (
	Press   EventKind = iota // Key, Label and Modifiers; a held key does not repeat
	Release                  // Key and Modifiers
	Type                     // Char; a held key repeats
	Move                     // Cursor and Motion
	Scroll                   // Wheel
	Leave                    // the cursor left the window
	Focus                    // the window gained the keyboard
	Blur                     // the window lost the keyboard; releases of all that is held follow
)

// Modifiers is a set of modifier keys, left and right alike. The numbers are GLFW's.
type Modifiers int

// The modifiers.
const (
	Shift Modifiers = 1 << iota
	Control
	Alt
	Super
)

// Event is one thing that the user did. A [State] is enough to steer a camera;
// a user interface needs the order too, since much can happen in one slow frame.
type Event struct {
	Kind EventKind
	Key  Key
	// Label is what the keyboard's layout calls Key, which is what a shortcut
	// goes by: on a German keyboard KeyY has the label KeyZ. Zero means Key.
	Label                 Key
	Modifiers             Modifiers // held once the event has happened
	Char                  rune
	Cursor, Motion, Wheel mgl32.Vec2 // as in State
}

// Add appends an event to Events and brings the rest of the state up to date.
func (s *State) Add(event Event) {
	s.Events = append(s.Events, event)
	switch event.Kind {
	case Press, Release:
		s.Set(event.Key, event.Kind == Press)
	case Move:
		s.Cursor, s.Motion = event.Cursor, s.Motion.Add(event.Motion)
	case Scroll:
		s.Wheel = s.Wheel.Add(event.Wheel)
	}
}
