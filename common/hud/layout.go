package hud

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/hud/internal/text"
)

// The parts of a widget, in ems of the style's text.
const (
	widgetHeight = 2.2
	widgetInset  = 0.8 // between a widget's side and its text
	trackWidth   = 7.5 // of a slider or a bar
	numberWidth  = 3.2 // beside a slider's track
	toggleWidth  = 2.3
	choiceWidth  = trackWidth + numberWidth
	arrowWidth   = 1.2
)

const unlimited = math.MaxFloat32

// rect is a rectangle, from its top left corner.
type rect struct{ at, size mgl32.Vec2 }

func (r rect) contains(p mgl32.Vec2) bool {
	p = p.Sub(r.at)
	return p.X() >= 0 && p.Y() >= 0 && p.X() < r.size.X() && p.Y() < r.size.Y()
}

func (r rect) inset(x, y float32) rect {
	return rect{r.at.Add(mgl32.Vec2{x, y}), r.size.Sub(mgl32.Vec2{2 * x, 2 * y})}
}

// place returns a rectangle of some size at an anchor inside r.
func (r rect) place(size, anchor mgl32.Vec2) rect {
	free := r.size.Sub(size)
	return rect{r.at.Add(mgl32.Vec2{free.X() * anchor.X(), free.Y() * anchor.Y()}), size}
}

// shape returns the glyphs of one of a node's texts. There are none while its font is loading.
func (h *HUD) shape(n *node, s span) *text.Shaped {
	path := h.Style.Font
	if n.title {
		path = cmp.Or(h.Style.TitleFont, path)
	}
	font, loading := h.files.font(cmp.Or(n.file, path))
	if loading {
		s = span{}
	}
	return h.shaper.Shape(h.bytes[s.start:s.end], text.Options{Font: font, Bold: n.title, Language: h.Style.Language, Template: s.digits > 0})
}

// textSize returns the size of one of a node's texts, when it is wrapped at a width.
func (h *HUD) textSize(n *node, s span, wrap float32) mgl32.Vec2 {
	width, height := h.shape(n, s).Measure(wrap / n.fontSize)
	return mgl32.Vec2{width, height}.Mul(n.fontSize)
}

// measure finds the size that a node and each of its descendants need, given the width at which text wraps.
func (h *HUD) measure(n *node, room float32) {
	room, n.size = cmp.Or(n.want.X(), room), n.want
	switch n.kind {
	case columnKind, rowKind:
		n.size = h.measureChildren(n, room-2*n.padding).Add(mgl32.Vec2{2 * n.padding, 2 * n.padding})
	case textKind:
		n.wrap, n.size = room, h.textSize(n, n.text, room)
	case imageKind:
		if picture := h.picture(n); picture != nil && n.size.X() == 0 {
			n.size[0] = n.size.Y() * float32(picture.Extent.Width) / float32(picture.Extent.Height)
		}
	case barKind:
		n.size[0] = cmp.Or(n.size.X(), trackWidth*h.Style.TextSize)
	case buttonKind, fieldKind, sliderKind, toggleKind, choiceKind:
		label, em := h.textSize(n, n.text, unlimited), n.fontSize
		n.size = mgl32.Vec2{label.X() + 2*widgetInset*em, max(widgetHeight*em, label.Y()+em/2)}
		if n.kind != buttonKind {
			n.size[0] += em + h.controlWidth(n)
		}
	}
	n.size[0] = max(n.size.X(), n.want.X())
}

func (h *HUD) measureChildren(n *node, room float32) (size mgl32.Vec2) {
	along, across := n.axes()
	for i := n.first; i != 0; i = h.nodes[i].next {
		child, left := &h.nodes[i], room
		if i != n.first {
			size[along] += n.gap
		}
		if n.kind == rowKind { // A text that comes late in a full row must not wrap at every letter.
			left = max(room-size.X(), room/3)
		}
		h.measure(child, left)
		size[along], size[across] = size[along]+child.size[along], max(size[across], child.size[across])
	}
	return size
}

func (n *node) axes() (along, across int) {
	if n.kind == rowKind {
		return 0, 1
	}
	return 1, 0
}

// controlWidth returns the width of the part of a widget that is to the right of its label.
func (h *HUD) controlWidth(n *node) float32 {
	switch n.kind {
	case sliderKind:
		return (trackWidth + numberWidth) * n.fontSize
	case toggleKind:
		return toggleWidth * n.fontSize
	case choiceKind:
		return max(choiceWidth*n.fontSize, h.textSize(n, n.value, unlimited).X()+2*arrowWidth*n.fontSize)
	}
	return h.textSize(n, n.value, unlimited).X()
}

// grows reports whether a node takes some of the width that its row has left over.
func (n *node) grows() bool {
	return n.want.X() == 0 && (n.kind >= buttonKind || n.kind == barKind || n.kind == columnKind)
}

// arrange gives each child of a box its rectangle, in order.
func (h *HUD) arrange(n *node, r rect, visit func(*node, rect)) {
	r = r.inset(n.padding, n.padding)
	along, _ := n.axes()
	spare, growing := r.size.X()+n.gap, float32(0)
	for i := n.first; i != 0 && n.kind == rowKind; i = h.nodes[i].next {
		if spare -= h.nodes[i].size.X() + n.gap; h.nodes[i].grows() {
			growing++
		}
	}
	if n.kind == rowKind && growing == 0 {
		r.at[0] += spare * n.align
	}
	for i := n.first; i != 0; i = h.nodes[i].next {
		child := &h.nodes[i]
		size, anchor := child.size, mgl32.Vec2{child.align, 0}
		if n.kind == rowKind {
			if anchor = Left; child.grows() {
				size[0] += spare / growing
			}
		} else if child.want.X() == 0 && child.kind != imageKind {
			size[0] = r.size.X()
		}
		visit(child, r.place(size, anchor))
		r.at[along] += size[along] + n.gap
	}
}
