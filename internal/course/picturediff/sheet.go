package picturediff

import (
	"image"
	"image/color"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

// The sheet's measures, in pixels.
const (
	gap         = 8
	labelHeight = 22
	leastWidth  = 480 // of a panel; a smaller picture is enlarged
)

var (
	paper   = color.NRGBA{28, 28, 32, 255}
	outline = color.NRGBA{80, 220, 255, 255}
)

// Sheet draws two pictures of one size and their difference in a row, under
// their names, with a frame around each of the marked regions.
func Sheet(left, right *image.NRGBA, leftName, rightName string, marked []Region) *image.NRGBA {
	return row([]panel{{leftName, left}, {rightName, right}, {"difference", heat(left, right)}}, marked)
}

// Pair draws two pictures of one size side by side, under their names.
func Pair(left, right *image.NRGBA, leftName, rightName string) *image.NRGBA {
	return row([]panel{{leftName, left}, {rightName, right}}, nil)
}

// Crop returns a copy of a part of a picture.
func Crop(picture *image.NRGBA, part image.Rectangle) *image.NRGBA {
	cropped := image.NewNRGBA(image.Rectangle{Max: part.Size()})
	draw.Draw(cropped, cropped.Rect, picture, part.Min, draw.Src)
	return cropped
}

type panel struct {
	name    string
	picture *image.NRGBA
}

func row(panels []panel, marked []Region) *image.NRGBA {
	size := panels[0].picture.Rect.Size()
	zoom := (leastWidth + size.X - 1) / size.X
	size = size.Mul(zoom)
	sheet := image.NewNRGBA(image.Rect(0, 0, len(panels)*(size.X+gap)+gap, labelHeight+size.Y+gap))
	draw.Draw(sheet, sheet.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
	for i, panel := range panels {
		corner := image.Pt(gap+i*(size.X+gap), labelHeight)
		draw.NearestNeighbor.Scale(sheet, image.Rectangle{corner, corner.Add(size)}, panel.picture, panel.picture.Rect, draw.Src, nil)
		label := font.Drawer{Dst: sheet, Src: image.White, Face: basicfont.Face7x13, Dot: fixed.P(corner.X, labelHeight-gap+1)}
		label.DrawString(panel.name)
		for _, region := range marked {
			frame(sheet, image.Rectangle{region.Bounds.Min.Mul(zoom), region.Bounds.Max.Mul(zoom)}.Add(corner))
		}
	}
	return sheet
}

// heat shows a difference as red, then yellow, then white, over a faint grey copy of b.
func heat(a, b *image.NRGBA) *image.NRGBA {
	const gain, faint = 8, 5
	out := image.NewNRGBA(b.Rect)
	for y := range b.Rect.Dy() {
		for x := range b.Rect.Dx() {
			hot := gain * largest(meanShift(a, b, image.Rect(x, y, x+1, y+1)))
			grey := float64(b.NRGBAAt(x, y).G) / faint
			channel := func(from float64) uint8 { return uint8(min(max(hot-from, grey), 255)) }
			out.SetNRGBA(x, y, color.NRGBA{channel(0), channel(255), channel(2 * 255), 255})
		}
	}
	return out
}

func frame(sheet *image.NRGBA, area image.Rectangle) {
	for x := area.Min.X; x < area.Max.X; x++ {
		sheet.SetNRGBA(x, area.Min.Y, outline)
		sheet.SetNRGBA(x, area.Max.Y-1, outline)
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		sheet.SetNRGBA(area.Min.X, y, outline)
		sheet.SetNRGBA(area.Max.X-1, y, outline)
	}
}
