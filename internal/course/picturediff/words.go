package picturediff

import (
	"fmt"
	"image"
	"image/draw"
	"math"
	"slices"
	"strings"
)

// Main returns the few regions that are worth pointing at.
func (d Difference) Main() []Region {
	const most, leastShare = 3, 0.2 // of the largest
	regions := d.Regions[:min(len(d.Regions), most)]
	return slices.DeleteFunc(slices.Clone(regions), func(r Region) bool { return float64(r.Blocks) < leastShare*float64(regions[0].Blocks) })
}

// Describe says how the first picture looks in each main region, as in
// "darker at the bottom left (x 0-40, y 96-180)".
func (d Difference) Describe() []string {
	var lines []string
	for _, r := range d.Main() {
		b := r.Bounds
		lines = append(lines, fmt.Sprintf("%s %s (x %d-%d, y %d-%d)", r.look(), place(b, d.size), b.Min.X, b.Max.X, b.Min.Y, b.Max.Y))
	}
	return lines
}

func (r Region) look() string {
	const agreed = 0.6 // of the whole difference must point one way
	low, high := slices.Min(r.shift[:]), slices.Max(r.shift[:])
	switch {
	case largest(r.shift) < agreed*r.total:
		return "partly brighter and partly darker"
	case high < 0 && high < low/4:
		return "darker"
	case low > 0 && low > high/4:
		return "brighter"
	}
	names := [channels]string{"red", "green", "blue"}
	if high > math.Abs(low) {
		return "more " + names[slices.Index(r.shift[:], high)]
	}
	return "less " + names[slices.Index(r.shift[:], low)]
}

func place(area image.Rectangle, size image.Point) string {
	// third names the third of an axis that the area is in, unless it spans most of it.
	third := func(low, high, length int, names ...string) (name string, spans bool) {
		if 3*(high-low) > 2*length {
			return "", true
		}
		return names[3*(low+high)/(2*length)], false
	}
	row, tall := third(area.Min.Y, area.Max.Y, size.Y, "top", "", "bottom")
	column, wide := third(area.Min.X, area.Max.X, size.X, "left", "", "right")
	switch name := strings.TrimSpace(row + " " + column); {
	case tall && wide:
		return "all over"
	case name == "":
		return "in the middle"
	default:
		return "at the " + name
	}
}

// Blunder names a fault of the whole of got, such as "upside down", or returns "".
func Blunder(got, want *image.NRGBA) string {
	const nearly = 0.05 // of the picture may differ
	size := got.Rect.Size()
	remap := func(from func(x, y int) (int, int)) *image.NRGBA {
		remapped := image.NewNRGBA(got.Rect)
		for i := range size.X * size.Y {
			remapped.SetNRGBA(i%size.X, i/size.X, got.NRGBAAt(from(i%size.X, i/size.X)))
		}
		return remapped
	}
	matches := func(a, b *image.NRGBA) bool { return Compare(a, b, DefaultLevels).Share < nearly }
	switch {
	case matches(got, want):
		return ""
	case Compare(got, image.NewNRGBA(got.Rect), DefaultLevels).Share == 0:
		return "all black"
	case isPlain(got) && isPlain(want):
		return "the wrong colour"
	case isPlain(got):
		return "all one colour"
	case matches(remap(func(x, y int) (int, int) { return x, size.Y - 1 - y }), want):
		return "upside down"
	case matches(remap(func(x, y int) (int, int) { return size.X - 1 - x, y }), want):
		return "mirrored from left to right"
	}
	return ""
}

// isPlain reports whether the whole of a picture looks like its first pixel.
func isPlain(picture *image.NRGBA) bool {
	plain := image.NewNRGBA(picture.Rect)
	draw.Draw(plain, plain.Rect, image.NewUniform(picture.At(0, 0)), image.Point{}, draw.Src)
	return Compare(picture, plain, DefaultLevels).Share == 0
}
