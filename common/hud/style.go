package hud

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Style is the look of the whole interface. A game may change it in any frame.
type Style struct {
	Font      string // the path of a font; "" is the Go font
	TitleFont string // the font of titles; "" is Font, or else the bold Go font
	Language  string // a tag such as "ja" or "zh-Hant", which chooses among a font's regional forms

	Scale     float32 // multiplies every length
	TextSize  float32 // the size of text, from which the widgets take theirs
	TitleSize float32
	MenuWidth float32 // a menu is wider only if a widget needs it to be
	Padding   float32 // inside a panel; a menu has twice as much
	Gap       float32 // between the things in a box
	Margin    float32 // between a box and the edge of the screen
	Radius    float32 // of a widget's corners
	Dim       float32 // how much a menu darkens what is behind it, from 0 to 1

	Text, Panel, Widget mgl32.Vec4
	Accent              mgl32.Vec4 // marks the focus, and fills bars, sliders and toggles
}

// DefaultStyle returns light text on dark slate, with an amber accent.
func DefaultStyle() Style {
	return Style{
		Scale: 1, TextSize: 20, TitleSize: 38, MenuWidth: 380, Padding: 14, Gap: 8, Margin: 20, Radius: 9, Dim: 0.35,
		Text: RGB(0xF2EFE9), Panel: faded(RGB(0x14171F), 0.97), Widget: RGB(0x262B37), Accent: RGB(0xF5B04C),
	}
}

// The usual anchors. Any point from (0, 0) to (1, 1) is one.
var (
	TopLeft     = mgl32.Vec2{0, 0}
	Top         = mgl32.Vec2{0.5, 0}
	TopRight    = mgl32.Vec2{1, 0}
	Left        = mgl32.Vec2{0, 0.5}
	Center      = mgl32.Vec2{0.5, 0.5}
	Right       = mgl32.Vec2{1, 0.5}
	BottomLeft  = mgl32.Vec2{0, 1}
	Bottom      = mgl32.Vec2{0.5, 1}
	BottomRight = mgl32.Vec2{1, 1}
)

// RGB returns the opaque linear colour of an sRGB one, which is written as on the web: 0xFF8000 is orange.
func RGB(hex uint32) mgl32.Vec4 {
	color := white
	for i := range 3 {
		encoded := float64(hex>>(16-8*i)&0xFF) / 255
		color[i] = float32(encoded / 12.92)
		if encoded > 0.04045 {
			color[i] = float32(math.Pow((encoded+0.055)/1.055, 2.4))
		}
	}
	return color
}

var white = mgl32.Vec4{1, 1, 1, 1}

func black(alpha float32) mgl32.Vec4 { return mgl32.Vec4{0, 0, 0, alpha} }

func faded(color mgl32.Vec4, alpha float32) mgl32.Vec4 { return color.Vec3().Vec4(color.W() * alpha) }

func mix(a, b mgl32.Vec4, fraction float32) mgl32.Vec4 { return a.Add(b.Sub(a).Mul(fraction)) }

// unit clamps a number to the range from 0 to 1, and takes NaN for 0.
func unit(x float32) float32 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}
