package input

// Cursor is a shape of the mouse's pointer.
type Cursor int

// The shapes.
const (
	CursorArrow Cursor = iota
	CursorText
	CursorHand
	CursorCross
	CursorLeftRight
	CursorUpDown
)
