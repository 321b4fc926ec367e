package picturediff

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/stretchr/testify/assert"
)

func paint(shade func(x, y int) color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 122, 60)) // no whole number of blocks
	for i := range 122 * 60 {
		img.SetNRGBA(i%122, i/122, shade(i%122, i/122))
	}
	return img
}

func grey(level uint8) *image.NRGBA {
	return paint(func(int, int) color.NRGBA { return color.NRGBA{level, level, level, 255} })
}

func TestTheMeanDoesNotLetErrorsCancel(t *testing.T) {
	a, b := image.NewNRGBA(image.Rect(0, 0, 2, 1)), image.NewNRGBA(image.Rect(0, 0, 2, 1))
	a.Pix[0], b.Pix[4] = 9, 9
	assert.InDelta(t, 18.0/6, Mean(a, b), 1e-9)
}

func TestRegionsInWords(t *testing.T) {
	got := grey(100)
	fill := func(area image.Rectangle, c color.NRGBA) {
		draw.Draw(got, area, image.NewUniform(c), image.Point{}, draw.Src)
	}
	fill(image.Rect(0, 40, 32, 60), color.NRGBA{50, 50, 50, 255})
	fill(image.Rect(100, 0, 122, 16), color.NRGBA{160, 100, 100, 255})
	fill(image.Rect(60, 28, 64, 32), color.NRGBA{255, 255, 255, 255}) // too small to mention
	d := Compare(got, grey(100), DefaultLevels)
	assert.InDelta(t, (40+24+1)/(31.0*15), d.Share, 1e-9)
	assert.Equal(t, []string{"darker at the bottom left (x 0-32, y 40-60)", "more red at the top right (x 100-122, y 0-16)"}, d.Describe())
	assert.Equal(t, []string{"brighter all over (x 0-122, y 0-60)"}, Compare(grey(107), grey(100), DefaultLevels).Describe())

	sheet := Sheet(got, grey(100), "a", "b", d.Main())
	const zoom = 4
	at := func(panel, x, y int) color.NRGBA {
		return sheet.NRGBAAt(gap+panel*(122*zoom+gap)+x*zoom, labelHeight+y*zoom)
	}
	assert.Equal(t, []uint8{50, 100, 255, 20}, []uint8{at(0, 9, 50).R, at(1, 9, 50).R, at(2, 9, 50).R, at(2, 50, 50).R})
	assert.Equal(t, outline, at(1, 9, 40))
}

func TestWhatIsNoDifference(t *testing.T) {
	assert.Zero(t, Compare(grey(106), grey(100), DefaultLevels).Share)
	stripes := func(phase int) *image.NRGBA {
		return paint(func(x, _ int) color.NRGBA { return color.NRGBA{G: uint8((x + phase) % 2 * 200)} })
	}
	assert.Empty(t, Compare(stripes(0), stripes(1), DefaultLevels).Describe(), "detail that moved by a pixel")
}

func TestBlunders(t *testing.T) {
	ramp := func(x, y int) color.NRGBA { return color.NRGBA{uint8(2 * x), uint8(4 * y), 0, 255} }
	for want, got := range map[string]*image.NRGBA{
		"all black":                   grey(0),
		"all one colour":              grey(90),
		"upside down":                 paint(func(x, y int) color.NRGBA { return ramp(x, 59-y) }),
		"mirrored from left to right": paint(func(x, y int) color.NRGBA { return ramp(121-x, y) }),
		"":                            paint(func(x, y int) color.NRGBA { return ramp(x/2, y) }),
	} {
		assert.Equal(t, want, Blunder(got, paint(ramp)))
	}
	assert.Equal(t, "the wrong colour", Blunder(grey(90), grey(200)))
}
