package hud

import (
	"image"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// maxTextPixels bounds the height of a font, and so the size of a line's image.
const maxTextPixels = 512

// rasterize draws a line of white text on a clear ground. The font is pixels
// high, or smaller if the line would be wider than room. What still does not fit is cut off.
func rasterize(typeface *opentype.Font, text string, pixels float64, room int) (*image.NRGBA, error) {
	pixels = min(max(pixels, 1), maxTextPixels)
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: pixels, DPI: 72})
	if err != nil {
		return nil, err
	}
	width := font.MeasureString(face, text).Ceil()
	if width > room && pixels > 1 {
		return rasterize(typeface, text, math.Floor(pixels*float64(room)/float64(width)), room)
	}

	metrics := face.Metrics()
	mask := image.NewAlpha(image.Rect(0, 0, max(min(width, room), 1), (metrics.Ascent + metrics.Descent).Ceil()))
	(&font.Drawer{Dst: mask, Src: image.Opaque, Face: face, Dot: fixed.P(0, metrics.Ascent.Ceil())}).DrawString(text)
	line := image.NewNRGBA(mask.Rect)
	for i, alpha := range mask.Pix {
		copy(line.Pix[4*i:], []byte{255, 255, 255, alpha})
	}
	return line, nil
}
