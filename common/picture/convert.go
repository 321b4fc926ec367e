package picture

import (
	"image"
	"image/color"
	"image/draw"
)

const bytesPerTexel = 4

// toNRGBA converts a freshly decoded image, whose memory it may take over.
func toNRGBA(img image.Image) *image.NRGBA {
	bounds := img.Bounds()
	tight := image.Rectangle{Max: bounds.Size()}
	stride := bytesPerTexel * bounds.Dx()

	switch src := img.(type) {
	case *image.NRGBA:
		if bounds == tight && src.Stride == stride {
			return src
		}
	case *image.RGBA:
		if bounds == tight && src.Stride == stride && src.Opaque() {
			return (*image.NRGBA)(src) // without transparency the two types agree
		}
	case *image.YCbCr, *image.Gray, *image.CMYK:
		// These are opaque too, and draw has fast loops only into RGBA.
		out := image.NewRGBA(tight)
		draw.Draw(out, tight, src, bounds.Min, draw.Src)
		return (*image.NRGBA)(out)
	case *image.Paletted:
		var palette [256]color.NRGBA
		for i, entry := range src.Palette {
			palette[i] = color.NRGBAModel.Convert(entry).(color.NRGBA)
		}
		return fill(bounds, func(x, y int) color.NRGBA { return palette[src.ColorIndexAt(x, y)] })
	case *image.NRGBA64:
		// Go's own conversion multiplies by alpha on the way, which loses the colour of faint texels.
		return fill(bounds, func(x, y int) color.NRGBA {
			c := src.NRGBA64At(x, y)
			return color.NRGBA{R: uint8(c.R >> 8), G: uint8(c.G >> 8), B: uint8(c.B >> 8), A: uint8(c.A >> 8)}
		})
	}
	out := image.NewNRGBA(tight)
	draw.Draw(out, tight, img, bounds.Min, draw.Src)
	return out
}

// fill returns an image of the size of bounds whose texels come from at.
func fill(bounds image.Rectangle, at func(x, y int) color.NRGBA) *image.NRGBA {
	out := image.NewNRGBA(image.Rectangle{Max: bounds.Size()})
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			out.SetNRGBA(x, y, at(bounds.Min.X+x, bounds.Min.Y+y))
		}
	}
	return out
}
