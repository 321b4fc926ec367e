package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/cairn/cairn/common/input"
)

// listen turns GLFW's callbacks into state. Asking GLFW every frame would allocate.
func (w *Window) listen() {
	w.glfw.SetSizeCallback(func(*glfw.Window, int, int) { w.measure() })
	w.glfw.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { w.measure() })
	w.glfw.SetContentScaleCallback(func(*glfw.Window, float32, float32) { w.measure() })
	w.glfw.SetIconifyCallback(func(_ *glfw.Window, iconified bool) { w.minimized = iconified })

	// GLFW releases every key and button by itself when the window loses focus.
	w.glfw.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		w.Input.Set(input.Key(key), action != glfw.Release)
	})
	w.glfw.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		w.Input.Set(input.Key(button), action != glfw.Release)
	})
	w.glfw.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { w.moveCursor(x, y) })
	w.glfw.SetDropCallback(func(_ *glfw.Window, paths []string) { w.Input.Dropped = append(w.Input.Dropped, paths...) })
}

func (w *Window) measure() {
	w.metrics.unitWidth, _ = w.glfw.GetSize()
	w.metrics.pixelWidth, w.metrics.pixelHeight = w.glfw.GetFramebufferSize()
	w.metrics.pixelsPerPoint, _ = w.glfw.GetContentScale()
}

func (w *Window) moveCursor(x, y float64) {
	if w.cursor.known {
		w.Input.Motion = w.Input.Motion.Add(w.metrics.toPoints(x-w.cursor.x, y-w.cursor.y))
	}
	w.cursor.x, w.cursor.y, w.cursor.known = x, y, true
	w.Input.Cursor = w.metrics.toPixels(x, y)
}
