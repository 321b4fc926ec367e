package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/cairn/cairn/common/input"
)

// standardCursors are in the order of input's shapes.
var standardCursors = [...]glfw.StandardCursor{
	glfw.ArrowCursor, glfw.IBeamCursor, glfw.HandCursor, glfw.CrosshairCursor, glfw.HResizeCursor, glfw.VResizeCursor,
}

// SetCursor changes the shape of the pointer while it is over the window.
func (w *Window) SetCursor(shape input.Cursor) {
	if shape == w.shape {
		return
	}
	if w.shapes[shape] == nil {
		w.shapes[shape] = glfw.CreateStandardCursor(standardCursors[shape])
	}
	w.glfw.SetCursor(w.shapes[shape])
	w.shape = shape
}

// CaptureCursor hides the cursor and lets the mouse move without end, or undoes that.
func (w *Window) CaptureCursor(capture bool) {
	if capture == w.captured {
		return
	}
	mode := glfw.CursorNormal
	if capture {
		mode = glfw.CursorDisabled
	}
	w.glfw.SetInputMode(glfw.CursorMode, mode)
	w.captured = capture
	w.cursor.x, w.cursor.y = w.glfw.GetCursorPos() // it may have jumped, which is not motion
	w.cursor.jumped = true
}
