package window

import "github.com/go-gl/mathgl/mgl32"

// metrics relates three lengths that are the same only on an ordinary display:
//
//   - pixels, of the framebuffer;
//   - points, which look the same size everywhere;
//   - units, in which GLFW reports the cursor: pixels on X11 and Windows, but
//     points on macOS and Wayland. They never leave this package.
type metrics struct {
	pixelWidth, pixelHeight int
	unitWidth               int
	pixelsPerPoint          float32
}

func (m metrics) pixelsPerUnit() float32 {
	if m.unitWidth == 0 || m.pixelWidth == 0 {
		return 1
	}
	return float32(m.pixelWidth) / float32(m.unitWidth)
}

func (m metrics) scale() float32 {
	if m.pixelsPerPoint > 0 {
		return m.pixelsPerPoint
	}
	return 1
}

func (m metrics) toPixels(x, y float64) mgl32.Vec2 {
	return mgl32.Vec2{float32(x), float32(y)}.Mul(m.pixelsPerUnit())
}

func (m metrics) toPoints(x, y float64) mgl32.Vec2 { return m.toPixels(x, y).Mul(1 / m.scale()) }
