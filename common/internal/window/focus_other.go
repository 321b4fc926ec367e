//go:build !linux || wayland

package window

import "github.com/go-gl/glfw/v3.3/glfw"

// declineFocus has nothing to add to GLFW's hints here.
func declineFocus(*glfw.Window) {}
