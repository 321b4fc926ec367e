package host

import (
	"github.com/cairn/cairn/common/input"
)

// Headless reports whether the program runs without a window.
func (h *Host) Headless() bool { return h.window == nil }

// Size returns the size of the framebuffer in pixels, which is zero while the window is minimised.
func (h *Host) Size() (width, height int) {
	if h.window == nil {
		return h.options.width, h.options.height
	}
	return h.window.FramebufferSize()
}

// Scale returns the number of pixels in a point: 1 on an ordinary display, or on none.
func (h *Host) Scale() float32 {
	if h.window == nil {
		return 1
	}
	return h.window.Scale()
}

// CaptureCursor hides the cursor and lets the mouse move without end, or undoes that.
func (h *Host) CaptureCursor(capture bool) {
	if h.window != nil {
		h.window.CaptureCursor(capture)
	}
}

// SetCursor changes the shape of the mouse's pointer.
func (h *Host) SetCursor(shape input.Cursor) {
	if h.window != nil {
		h.window.SetCursor(shape)
	}
}

// Clipboard returns the text on the clipboard. A headless run has one of its own.
func (h *Host) Clipboard() string {
	if h.window == nil {
		return h.clipboard
	}
	return h.window.Clipboard()
}

// SetClipboard puts text on the clipboard.
func (h *Host) SetClipboard(text string) {
	if h.window == nil {
		h.clipboard = text
	} else {
		h.window.SetClipboard(text)
	}
}

// ListenTo makes the host look for its own key, T, in keys and not in Input,
// so that a T typed into a text field reloads no shaders.
func (h *Host) ListenTo(keys *input.State) { h.keys = keys }

// OnClose has Poll call mayClose when the user asks to close the window, which
// stays open if it returns false. Signals, -frames and Quit do not ask.
func (h *Host) OnClose(mayClose func() bool) { h.mayClose = mayClose }

func (h *Host) closing() bool {
	if h.window == nil || !h.window.ShouldClose() {
		return false
	}
	if h.mayClose == nil || h.mayClose() {
		return true
	}
	h.window.StayOpen()
	return false
}
