package window

import (
	"cmp"
	"image"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// usualRefreshRate, in hertz, stands in for a rate that the system does not tell.
const usualRefreshRate = 60

// RefreshInterval returns the time between two pictures on the monitor that has the middle of the window.
func (w *Window) RefreshInterval() time.Duration {
	if w.refresh == 0 {
		w.refresh = time.Second / time.Duration(cmp.Or(w.refreshRate(), usualRefreshRate))
	}
	return w.refresh
}

// refreshRate returns the rate of the fastest monitor if the window's place is unknown, as it is on Wayland.
func (w *Window) refreshRate() (rate int) {
	_ = guard(func() error {
		corner, size := image.Pt(w.glfw.GetPos()), image.Pt(w.glfw.GetSize())
		for _, monitor := range glfw.GetMonitors() {
			mode := monitor.GetVideoMode()
			if mode == nil {
				continue
			}
			if corner.Add(size.Div(2)).In(image.Rect(0, 0, mode.Width, mode.Height).Add(image.Pt(monitor.GetPos()))) {
				rate = mode.RefreshRate
				break
			}
			rate = max(rate, mode.RefreshRate)
		}
		return nil
	})
	return max(rate, 0)
}
