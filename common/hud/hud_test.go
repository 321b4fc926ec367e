package hud

import (
	"image"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/internal/test/enginetest"
	"github.com/cairn/cairn/internal/test/rendertest"
)

const wide, high = 200, 100 // pixels

func newLab(t *testing.T, show func(*HUD)) *enginetest.Lab {
	l := enginetest.New(t, wide, high, Feature())
	h := enginetest.Find[*HUD](l)
	l.AddSystem(engine.Update, func(float32) { show(h) })
	return l
}

// inked returns the rectangle around the pixels that are bright.
func inked(shot *image.NRGBA) (area image.Rectangle) {
	for i := range wide * high {
		if x, y := i%wide, i/wide; shot.NRGBAAt(x, y).R > 128 {
			area = area.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return area
}

func TestASpriteIsAnchoredInsideThePictureForOneFrame(t *testing.T) {
	sprite := &Sprite{Size: mgl32.Vec2{40, 20}}
	l := newLab(t, func(h *HUD) {
		if sprite != nil {
			h.Sprite(*sprite)
		}
	})
	for anchor, want := range map[mgl32.Vec2]image.Rectangle{
		{0, 0}: image.Rect(0, 0, 40, 20), {0.5, 0.5}: image.Rect(80, 40, 120, 60), {1, 1}: image.Rect(160, 80, 200, 100),
	} {
		sprite.Anchor = anchor
		assert.Equal(t, want, inked(l.Draw(0)), anchor)
	}

	*sprite = Sprite{Size: mgl32.Vec2{40, 40}, Radius: 20, Color: mgl32.Vec4{0.5, 0, 0, 1}}
	shot := l.Draw(0)
	rendertest.AssertLight(t, mgl32.Vec3{0.5, 0, 0}, shot, 20, 20)
	rendertest.AssertLight(t, mgl32.Vec3{}, shot, 3, 3) // outside the round corner
	sprite = nil
	assert.Zero(t, inked(l.Draw(0)))
}

func TestLabels(t *testing.T) {
	label := Label{Text: "HHH", Anchor: mgl32.Vec2{0.5, 0.5}, Size: 30}
	l := newLab(t, func(h *HUD) { h.Label(label) })
	ink := inked(l.Draw(0))
	assert.InDelta(t, 0.72*30, ink.Dy(), 2, "A capital is about 0.72 of the font's size.")
	assert.InDelta(t, wide, ink.Min.X+ink.Max.X, 3, "It is centred.")

	for _, label.Text = range []string{strings.Repeat("H", 30), strings.Repeat("wide ", 5000), "100% \xff\x00 日本"} {
		ink = inked(l.Draw(0))
		assert.True(t, ink.In(image.Rect(labelMargin, 0, wide-labelMargin, high)), "%.20q is drawn at %v", label.Text, ink)
	}

	count := func() int {
		for i := range 8 {
			label.Text = strconv.Itoa(i)
			l.Draw(0)
		}
		return vk.LiveObjects()
	}
	assert.Equal(t, count(), count(), "Text that is no longer shown is freed.")
}
