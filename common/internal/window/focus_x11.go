//go:build linux && !wayland

package window

/*
#cgo LDFLAGS: -lX11
#include <X11/Xatom.h>
#include <X11/Xlib.h>

static void clearUserTime(Display* display, Window window) {
	long never = 0;
	Atom name = XInternAtom(display, "_NET_WM_USER_TIME", False);
	XChangeProperty(display, window, name, XA_CARDINAL, 32, PropModeReplace, (unsigned char*)&never, 1);
}
*/
import "C"

import (
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// declineFocus must be called before the window is shown. An X11 window manager focuses a new window
// even if GLFW does not ask it to, unless the time of the window's last use is zero.
func declineFocus(w *glfw.Window) {
	C.clearUserTime((*C.Display)(unsafe.Pointer(glfw.GetX11Display())), C.Window(w.GetX11Window()))
}
