package host

import (
	"cmp"
	"image"
	"slices"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/internal/window"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/vk"
)

// Window is a window with its input and its swapchain. In a headless run it is images in memory.
type Window struct {
	Input       *input.State // nothing is ever pressed in a headless run
	NoReloadKey bool         // T does not reload the shaders

	host   *Host
	window *window.Window // nil when headless
	frames *gpu.Frames
	keys   *input.State // where the host looks for its own key, T
	title  title
	drawn  int

	mayClose                        func() bool
	closeRequested, leaving, closed bool

	screenshot    *image.NRGBA // It is taken as the window closes, if -screenshot is about this one.
	screenshotErr error
}

// WindowConfig describes a further window.
type WindowConfig struct {
	Title         string // It comes before the program's own in the title bar.
	Width, Height int    // in points; zero, -size and -headless each give the size that the first window started with
	Unfocused     bool   // The window does not ask for the keyboard when it opens.
}

// OpenWindow opens another window on the same device. Call it between frames.
func (h *Host) OpenWindow(config WindowConfig) (*Window, error) {
	config.Title = cmp.Or(config.Title, "Window") + " - " + h.title.name
	w, err := h.newWindow(config)
	if err != nil {
		return nil, err
	}
	if err := w.createFrames(); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

func (h *Host) newWindow(config WindowConfig) (w *Window, err error) {
	o := h.options
	w = &Window{Input: &input.State{}, host: h, title: title{name: config.Title}}
	if o.sized || config.Width <= 0 || config.Height <= 0 {
		config.Width, config.Height = o.width, o.height
	}
	if !o.headless {
		w.window, err = window.Open(window.Config{
			Title: config.Title, Width: config.Width, Height: config.Height, InPixels: o.sized, Unfocused: config.Unfocused,
		})
		if err != nil {
			return nil, err
		}
		w.Input = &w.window.Input
	}
	w.keys, h.windows = w.Input, append(h.windows, w)
	return w, nil
}

func (w *Window) createFrames() (err error) {
	o := w.host.options
	config := gpu.FramesConfig{Extent: vk.Extent2D{Width: uint32(o.width), Height: uint32(o.height)}, VSync: o.vsync, KeepLast: o.screenshot != ""}
	if w.window != nil {
		config.Window = w.window
	}
	w.frames, err = w.host.Device.NewFrames(config)
	return err
}

// Close waits for the GPU and closes the window. Call it between frames. The host closes those that are left at the end.
func (w *Window) Close() {
	h := w.host
	if w.closed {
		return
	}
	if w == h.reported && h.options.screenshot != "" {
		w.screenshot, w.screenshotErr = w.frames.Screenshot()
	}
	if w == h.windows[0] {
		h.gpuTrack = gpuTrack{end: h.gpuTrack.end} // The next window has other frames in flight.
	}
	w.frames.Destroy() // The swapchain and the surface must go before the window that they refer to.
	if w.window != nil {
		w.window.Close()
	}
	w.closed, h.windows = true, slices.DeleteFunc(h.windows, func(other *Window) bool { return other == w })
}

// Headless reports whether the program runs without a window.
func (w *Window) Headless() bool { return w.window == nil }

// Size returns the size of the framebuffer in pixels, which is zero while the window is minimised.
func (w *Window) Size() (width, height int) {
	if w.window == nil {
		return w.host.options.width, w.host.options.height
	}
	return w.window.FramebufferSize()
}

// Scale returns the number of pixels in a point: 1 on an ordinary display, or on none.
func (w *Window) Scale() float32 {
	if w.window == nil {
		return 1
	}
	return w.window.Scale()
}

// CaptureCursor hides the cursor and lets the mouse move without end, or undoes that.
func (w *Window) CaptureCursor(capture bool) {
	if w.window != nil {
		w.window.CaptureCursor(capture)
	}
}

// FullScreen reports whether the window fills a monitor.
func (w *Window) FullScreen() bool { return w.window != nil && w.window.FullScreen() }

// SetFullScreen makes the window fill its monitor, or gives it back its size and place. A headless run ignores it.
func (w *Window) SetFullScreen(full bool) {
	if w.window == nil {
		return
	}
	if err := w.window.SetFullScreen(full); err != nil {
		notice.Warn("cannot change to or from full screen: " + err.Error())
	}
}

// KeyName returns a key's name for the user, which for a letter depends on the keyboard's layout.
func (w *Window) KeyName(key input.Key) string {
	if w.window == nil {
		return key.String()
	}
	return cmp.Or(w.window.KeyName(key), key.String())
}

// SetCursor changes the shape of the mouse's pointer.
func (w *Window) SetCursor(shape input.Cursor) {
	if w.window != nil {
		w.window.SetCursor(shape)
	}
}

// Clipboard returns the text on the clipboard. A headless run has one of its own.
func (w *Window) Clipboard() string {
	if w.window == nil {
		return w.host.clipboard
	}
	return w.window.Clipboard()
}

// SetClipboard puts text on the clipboard.
func (w *Window) SetClipboard(text string) {
	if w.window == nil {
		w.host.clipboard = text
	} else {
		w.window.SetClipboard(text)
	}
}

// ListenTo makes the host look for its own key, T, in keys and not in Input,
// so that a T typed into a text field reloads no shaders.
func (w *Window) ListenTo(keys *input.State) { w.keys = keys }

// Minimised reports whether the window has no pixels to draw.
func (w *Window) Minimised() bool {
	width, height := w.Size()
	return width == 0 || height == 0
}

// Focused reports whether the window has the keyboard.
func (w *Window) Focused() bool { return w.window != nil && w.window.Focused() }

// SetStatus shows text in the window's title, after the frame time.
func (w *Window) SetStatus(text string) { w.title.status = text }

// OnClose has ShouldClose call mayClose when the user asks to close the window, which
// stays open if it returns false. Signals, -frames and Quit do not ask.
func (w *Window) OnClose(mayClose func() bool) { w.mayClose = mayClose }

// RequestClose acts as if the user had pressed the window's close button.
func (w *Window) RequestClose() { w.closeRequested = true }

// Quit makes ShouldClose return true without asking, and so the next Poll return false.
func (w *Window) Quit() { w.leaving = true }

// ShouldClose reports whether the window should now be closed.
func (w *Window) ShouldClose() bool {
	if w.window != nil && w.window.ShouldClose() {
		w.window.StayOpen()
		w.closeRequested = true
	}
	if w.closeRequested && !w.leaving {
		w.closeRequested = false
		if w.mayClose == nil || w.mayClose() {
			w.leaving = true
		}
	}
	return w.leaving
}
