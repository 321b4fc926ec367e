package picture

import (
	"image"
	"image/color"
	"io"

	"golang.org/x/image/webp"
)

// decodeWebP converts lossy pictures itself. Their luma runs from 16 to 235,
// but Go's YCbCr assumes JPEG's full range, which would wash them out.
func decodeWebP(r io.Reader) (image.Image, error) {
	img, err := webp.Decode(r)
	switch src := img.(type) {
	case *image.YCbCr:
		return fill(src.Rect, func(x, y int) color.NRGBA { return fromVideoRange(src.YCbCrAt(x, y), 0xff) }), err
	case *image.NYCbCrA:
		return fill(src.Rect, func(x, y int) color.NRGBA {
			c := src.NYCbCrAAt(x, y)
			return fromVideoRange(c.YCbCr, c.A)
		}), err
	}
	return img, err
}

// fromVideoRange applies the matrix of ITU-R BT.601.
func fromVideoRange(c color.YCbCr, alpha uint8) color.NRGBA {
	y, cb, cr := 1.164*(float32(c.Y)-16), float32(c.Cb)-128, float32(c.Cr)-128
	channel := func(value float32) uint8 { return uint8(min(max(value+0.5, 0), 0xff)) }
	return color.NRGBA{R: channel(y + 1.596*cr), G: channel(y - 0.392*cb - 0.813*cr), B: channel(y + 2.017*cb), A: alpha}
}
