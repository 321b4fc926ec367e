package window

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// FullScreen reports whether the window fills a monitor.
func (w *Window) FullScreen() bool { return !w.windowed.Empty() }

// SetFullScreen makes the window fill its monitor, in the monitor's present video mode, or gives it back its size and place.
func (w *Window) SetFullScreen(full bool) error {
	if full == w.FullScreen() {
		return nil
	}
	return guard(func() error {
		if !full {
			place := w.windowed
			w.windowed = image.Rectangle{}
			w.glfw.SetMonitor(nil, place.Min.X, place.Min.Y, place.Dx(), place.Dy(), glfw.DontCare)
			return nil
		}
		place := w.bounds()
		if monitor, mode := monitorAt(place); mode != nil {
			w.windowed = place
			w.glfw.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
		}
		return nil
	})
}

// bounds returns the window's content on the desktop. Its corner is zero on Wayland, which does not tell.
func (w *Window) bounds() image.Rectangle {
	return image.Rectangle{Max: image.Pt(w.glfw.GetSize())}.Add(image.Pt(w.glfw.GetPos()))
}

// monitorAt returns the monitor that has the middle of a rectangle, or else the first. The mode is nil if there is none.
func monitorAt(place image.Rectangle) (found *glfw.Monitor, foundMode *glfw.VidMode) {
	middle := place.Min.Add(place.Size().Div(2))
	for _, monitor := range glfw.GetMonitors() {
		mode := monitor.GetVideoMode()
		if mode != nil && (found == nil || middle.In(image.Rect(0, 0, mode.Width, mode.Height).Add(image.Pt(monitor.GetPos())))) {
			found, foundMode = monitor, mode
		}
	}
	return found, foundMode
}
