package hud

import (
	"cmp"
	"hash/maphash"

	"github.com/go-gl/mathgl/mgl32"
)

type kind uint8

const (
	columnKind kind = iota
	rowKind
	textKind
	imageKind
	barKind
	spaceKind
	labelKind
	spriteKind
	coverKind
	buttonKind // The widgets start here.
	fieldKind
	sliderKind
	toggleKind
	choiceKind
)

// node is one thing that is shown in this frame. The nodes form a tree, in which the index 0 means none.
type node struct {
	kind              kind
	first, last, next int // its children, and its next sibling
	root              int // its ancestor that has an anchor

	anchor, want, offset mgl32.Vec2 // A wanted length of 0 is left to the layout.
	padding, gap, radius float32
	align                float32
	natural              bool // The alignment is mirrored for right-to-left text.
	color                mgl32.Vec4
	onPanel              bool

	text, value span
	fontSize    float32
	file        string // the picture or the font
	title       bool
	fraction    float32

	id                      widgetID // A root has its menu here, and counts its widgets.
	disabled, focused, held bool

	size mgl32.Vec2 // The layout fills in the rest.
	wrap float32
}

// add appends a node to its parent's children.
func (h *HUD) add(parent int, n node) int {
	index := len(h.nodes)
	n.root = cmp.Or(h.nodes[parent].root, index)
	h.nodes = append(h.nodes, n)
	p := &h.nodes[parent]
	if p.first == 0 {
		p.first = index
	} else {
		h.nodes[p.last].next = index
	}
	p.last = index
	return index
}

// handle refers to a node of one frame.
type handle struct {
	hud          *HUD
	frame, index int
}

func (r handle) live() bool { return r.frame == r.hud.frame }

func (r handle) node() *node {
	if !r.live() {
		return &r.hud.spare
	}
	return &r.hud.nodes[r.index]
}

// Box is a column or a row, which lays out what is added to it. It is good for the frame in which it was made, and after that does nothing.
// A box is as large as its contents need, and one that is larger than the screen is scaled down to fit.
type Box struct {
	handle
	disabled bool
}

// Column starts a column at an anchor of the screen, such as [TopLeft].
func (h *HUD) Column(anchor mgl32.Vec2) Box { return h.box(columnKind, anchor) }

// Row starts a row at an anchor of the screen.
func (h *HUD) Row(anchor mgl32.Vec2) Box { return h.box(rowKind, anchor) }

func (h *HUD) box(kind kind, anchor mgl32.Vec2) Box {
	return Box{handle: handle{h, h.frame, h.add(0, node{kind: kind, anchor: anchor, align: unit(anchor.X()), natural: true, gap: h.Style.Gap})}}
}

var menuSeed = maphash.MakeSeed()

// Menu dims the screen and starts a column on a panel in its middle, under a title that may be "". The title tells one menu from another.
// The last menu of a frame takes the keys, the gamepad and the mouse from the next frame on, so the press that opens a menu does nothing in it.
func (h *HUD) Menu(title string) Box {
	h.listen()
	h.Fade(h.Style.Dim)
	menu := h.Column(Center).Panel().Padding(2 * h.Style.Padding).Width(h.Style.MenuWidth)
	h.shown = menuID(maphash.String(menuSeed, title) | 1)
	menu.node().id.menu = h.shown
	if title != "" {
		menu.Title(title)
		menu.Space(h.Style.Gap / 2)
	}
	return menu
}

// add appends a child, which inherits the box's alignment.
func (b Box) add(n node) handle {
	if !b.live() {
		return b.handle
	}
	parent := b.node()
	n.align, n.natural, n.onPanel, n.disabled = parent.align, parent.natural, parent.onPanel, b.disabled
	return handle{b.hud, b.frame, b.hud.add(b.index, n)}
}

// Column adds a column to the box.
func (b Box) Column() Box {
	return Box{b.add(node{kind: columnKind, gap: b.hud.Style.Gap}), b.disabled}
}

// Row adds a row to the box. Its widgets share the width that is left over.
func (b Box) Row() Box { return Box{b.add(node{kind: rowKind, gap: b.hud.Style.Gap}), b.disabled} }

// Panel puts the box on a panel, with the style's padding. Call it before adding to the box.
func (b Box) Panel() Box { return b.Background(b.hud.Style.Panel).Padding(b.hud.Style.Padding) }

// Background sets the colour behind the box. Zero takes a menu's panel away.
func (b Box) Background(color mgl32.Vec4) Box {
	b.node().color, b.node().onPanel = color, color.W() > 0
	return b
}

// Padding sets the space between the box's edge and its contents.
func (b Box) Padding(points float32) Box {
	b.node().padding = points
	return b
}

// Gap sets the space between the things in the box.
func (b Box) Gap(points float32) Box {
	b.node().gap = points
	return b
}

// Width sets the box's least width, at which its text wraps.
func (b Box) Width(points float32) Box {
	b.node().want[0] = points
	return b
}

// Align places what is added from now on: 0 is left, 0.5 is centre and 1 is right. The default follows the anchor.
func (b Box) Align(fraction float32) Box {
	b.node().align, b.node().natural = unit(fraction), false
	return b
}

// At moves a menu, or another box of the screen, to an anchor.
func (b Box) At(anchor mgl32.Vec2) Box {
	b.node().anchor = anchor
	return b
}

// Offset moves the box right and down from where it would be.
func (b Box) Offset(x, y float32) Box {
	b.node().offset = mgl32.Vec2{x, y}
	return b
}

// Enabled returns the same box. If on is false, the widgets that are added through the result are grey and cannot be used.
func (b Box) Enabled(on bool) Box { return Box{b.handle, b.disabled || !on} }

// Item is a text, an image or a bar in a box. Its methods change it, and return it so that they can be chained.
type Item struct{ handle }

// Text adds text, which wraps at the width of the box or of the screen. Nothing in it is markup. Only its first 8 KB are shown.
func (b Box) Text(s string) Item { return b.text(b.hud.store(s)) }

// Textf adds formatted text. Its digits are of one width, and changing them allocates nothing. It knows the verbs %d, %f, %g, %s, %v
// and %%, with a width, a precision and the flag 0. The arguments are numbers and strings, whose String methods are not called.
func (b Box) Textf(format string, args ...any) Item { return b.text(b.hud.format(format, args...)) }

func (b Box) text(s span) Item {
	return Item{b.add(node{kind: textKind, text: s, fontSize: b.hud.Style.TextSize, color: b.hud.Style.Text})}
}

// Title adds large text in the title font.
func (b Box) Title(s string) Item { return b.Text(s).Bold().Size(b.hud.Style.TitleSize) }

// Image adds the picture at a path, at a height. Its width follows from its shape.
func (b Box) Image(path string, height float32) Item {
	return Item{b.add(node{kind: imageKind, file: path, want: mgl32.Vec2{0, height}, color: white})}
}

// Bar adds a bar that is filled to a fraction from 0 to 1.
func (b Box) Bar(fraction float32) Item {
	return Item{b.add(node{kind: barKind, fraction: unit(fraction), want: mgl32.Vec2{0, 0.6 * b.hud.Style.TextSize}, color: b.hud.Style.Accent})}
}

// Space adds empty space.
func (b Box) Space(points float32) {
	n := node{kind: spaceKind, want: mgl32.Vec2{0, points}}
	if b.node().kind == rowKind {
		n.want = mgl32.Vec2{points, 0}
	}
	b.add(n)
}

// Size sets the size of a text's font, or the height of an image or a bar.
func (i Item) Size(points float32) Item {
	i.node().fontSize, i.node().want[1] = points, points
	return i
}

// Width sets the width of an image or a bar, or the width that a text takes and wraps at.
func (i Item) Width(points float32) Item {
	i.node().want[0] = points
	return i
}

// Color sets the colour of a text or a bar, or multiplies that of an image.
func (i Item) Color(color mgl32.Vec4) Item {
	i.node().color = color
	return i
}

// Opacity multiplies the item's alpha by a fraction from 0 to 1.
func (i Item) Opacity(fraction float32) Item { return i.Color(faded(i.node().color, unit(fraction))) }

// Align places the item across its column: 0 is left, 0.5 is centre and 1 is right.
func (i Item) Align(fraction float32) Item {
	i.node().align, i.node().natural = unit(fraction), false
	return i
}

// Bold gives a text the title font.
func (i Item) Bold() Item {
	i.node().title = true
	return i
}

// Font gives a text the font at a path.
func (i Item) Font(path string) Item {
	if n := i.node(); n.kind == textKind {
		n.file = path
	}
	return i
}
