package hud

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/hud/internal/text"
)

const (
	labelMargin = 10  // points around a label's text
	labelAlpha  = 0.8 // of the panel behind it
	maxHalvings = 5   // If the atlas is too small for a frame's glyphs, their resolution is halved up to this many times.
	retryFrames = 120 // After this many frames, full resolution is tried again.
)

// The kinds of quad, as quad.frag numbers them.
const (
	plainQuad = iota
	pictureQuad
	glyphQuad
)

// quad is one instance of quad.vert. Its lengths are in pixels.
type quad struct {
	rect
	texels                     rect
	color                      mgl32.Vec4
	radius, border, blur, kind float32
}

// batch is the quads that one draw shows. They need at most one picture, besides the atlas.
type batch struct {
	picture *gpu.Image
	count   uint32
}

// painter turns a HUD's nodes into quads.
type painter struct {
	*HUD
	atlas   text.Atlas
	quads   []quad
	batches []batch

	screen     rect       // the whole picture, in pixels
	origin     mgl32.Vec2 // The point (0, 0) of the current box is at this pixel.
	zoom       float32    // A point of the current box is this many pixels.
	glyphs     []text.Glyph
	resetFrame int
}

// paint lays the frame out in an area of the screen. If the atlas fills up, it evicts every glyph and starts again.
func (p *painter) paint(area rect, displayScale float32) {
	if p.atlas.Coarse() && p.frame-p.resetFrame > retryFrames {
		p.atlas.Reset(0)
	}
	for halvings := 0; ; halvings++ {
		p.quads, p.batches, p.targets = p.quads[:0], p.batches[:0], p.targets[:0]
		for i := p.nodes[0].first; i != 0; i = p.nodes[i].next {
			p.origin, p.zoom = area.at, displayScale*cmp.Or(p.Style.Scale, 1)
			p.root(&p.nodes[i], rect{size: area.size.Mul(1 / p.zoom)})
		}
		if !p.atlas.Full || halvings > maxHalvings {
			return
		}
		p.atlas.Reset(halvings)
		p.resetFrame = p.frame
	}
}

// root paints a node that has an anchor in an area, which is in points.
func (p *painter) root(n *node, area rect) {
	switch n.kind {
	case coverKind:
		p.add(quad{rect: p.screen, color: n.color}, nil)
	case spriteKind:
		p.image(n, area.place(n.want, n.anchor))
	case labelKind:
		p.label(n, area)
	default:
		margin := min(p.Style.Margin, area.size.X()/8, area.size.Y()/8)
		area = area.inset(margin, margin)
		p.measure(n, area.size.X())
		fit := min(1, area.size.X()/n.size.X(), area.size.Y()/n.size.Y())
		p.origin = p.origin.Add(area.place(n.size.Mul(fit), n.anchor).at.Mul(p.zoom))
		p.zoom *= fit
		p.node(n, rect{size: n.size})
	}
}

func (p *painter) label(label *node, area rect) {
	n := *label
	n.fontSize *= min(1, (area.size.X()-4*labelMargin)/p.textSize(&n, n.text, unlimited).X())
	size := p.textSize(&n, n.text, unlimited)
	size = mgl32.Vec2{ceil(size.X()), ceil(size.Y())}
	panel := area.place(size.Add(mgl32.Vec2{2 * labelMargin, labelMargin}), n.anchor)
	panel.at = mgl32.Vec2{-ceil(-panel.at.X()), -ceil(-panel.at.Y())}
	p.fill(panel, labelMargin, black(labelAlpha))
	p.line(&n, n.text, panel.inset(labelMargin, 0), 0.5, n.color)
}

func (p *painter) node(n *node, r rect) {
	r.at = r.at.Add(n.offset)
	switch n.kind {
	case columnKind, rowKind:
		if n.color.W() > 0 {
			p.panel(r, n.color)
		}
		p.arrange(n, r, p.node)
	case textKind:
		frame := text.Frame{Wrap: n.wrap / n.fontSize, Width: r.size.X() / n.fontSize, Align: n.align, Mirror: n.natural}
		if !n.onPanel { // A shadow keeps the text legible over a bright scene.
			drop := mgl32.Clamp(n.fontSize/16, 1, 3)
			p.text(n, n.text, r.at.Add(mgl32.Vec2{drop / 2, drop}), frame, black(0.8*n.color.W()*n.color.W()))
		}
		p.text(n, n.text, r.at, frame, n.color)
	case imageKind:
		p.image(n, r)
	case barKind:
		p.fill(r, p.Style.Radius, p.Style.Widget)
		p.fill(rect{r.at, mgl32.Vec2{r.size.X() * n.fraction, r.size.Y()}}, p.Style.Radius, n.color)
	case buttonKind, fieldKind, sliderKind, toggleKind, choiceKind:
		p.widget(n, r)
	}
}

// panel paints a shadow, a ground and a fine edge.
func (p *painter) panel(r rect, color mgl32.Vec4) {
	radius, blur := 1.6*p.Style.Radius, min(r.size.Y()/6, 28)
	shadow := p.box(rect{r.at.Add(mgl32.Vec2{0, blur / 3}), r.size}.inset(-blur, -blur), radius, black(0.6*color.W()))
	shadow.blur = blur * p.zoom
	p.add(shadow, nil)
	p.fill(r, radius, color)
	p.outline(r, radius, 1, faded(p.Style.Text, 0.04*color.W()))
	p.targets = append(p.targets, target{area: p.pixels(r)})
}

// picture returns a node's picture, or nil if it has none or that is not loaded yet.
func (h *HUD) picture(n *node) *gpu.Image {
	if n.file == "" {
		return nil
	}
	return h.files.texture(n.file)
}

func (p *painter) image(n *node, r rect) {
	q, picture := p.box(r, n.radius, n.color), p.picture(n)
	if picture != nil {
		q.kind = pictureQuad
	}
	if picture != nil || n.file == "" {
		p.add(q, picture)
	}
}

// line paints a text without wrapping, at an alignment in a rectangle and half way down it.
func (p *painter) line(n *node, s span, r rect, align float32, color mgl32.Vec4) {
	at := r.place(mgl32.Vec2{r.size.X(), p.textSize(n, s, unlimited).Y()}, Left).at
	p.text(n, s, at, text.Frame{Wrap: unlimited, Width: r.size.X() / n.fontSize, Align: align}, color)
}

func (p *painter) text(n *node, s span, at mgl32.Vec2, frame text.Frame, color mgl32.Vec4) {
	pixels := n.fontSize * p.zoom
	if visible := pixels >= 1 && pixels < math.MaxInt16 && color.W() > 0; !visible {
		return
	}
	at = p.origin.Add(at.Mul(p.zoom))
	near := p.screen.inset(-2*pixels, -2*pixels)
	p.glyphs = p.shape(n, s).Place(p.glyphs[:0], frame, p.bytes[s.end:][:s.digits])
	for i := range p.glyphs {
		g := &p.glyphs[i]
		origin := at.Add(mgl32.Vec2{g.X, g.Y}.Mul(pixels))
		if !near.contains(origin) {
			continue
		}
		stamp := p.atlas.Stamp(g, origin.X(), origin.Y(), pixels)
		texels := rectOf(stamp.Texels)
		p.add(quad{rect: rect{mgl32.Vec2{stamp.X, stamp.Y}, texels.size.Mul(stamp.Scale)}, texels: texels, color: color, kind: glyphQuad}, nil)
	}
}

func (p *painter) fill(r rect, radius float32, color mgl32.Vec4) { p.add(p.box(r, radius, color), nil) }

func (p *painter) outline(r rect, radius, width float32, color mgl32.Vec4) {
	q := p.box(r, radius, color)
	q.border = max(round(width*p.zoom), 1)
	p.add(q, nil)
}

func (p *painter) box(r rect, radius float32, color mgl32.Vec4) quad {
	r = p.pixels(r)
	return quad{rect: r, color: color, radius: max(min(radius*p.zoom, r.size.X()/2, r.size.Y()/2), 0)}
}

// pixels converts a rectangle of the current box to whole pixels, so that its edges are sharp.
func (p *painter) pixels(r rect) rect {
	at, size := p.origin.Add(r.at.Mul(p.zoom)), r.size.Mul(p.zoom)
	return rect{mgl32.Vec2{round(at.X()), round(at.Y())}, mgl32.Vec2{round(size.X()), round(size.Y())}}
}

// add appends a quad, unless it is invisible. Only a second picture starts a new draw.
func (p *painter) add(q quad, picture *gpu.Image) {
	if visible := q.size.X() > 0 && q.size.Y() > 0 && q.color.W() > 0; !visible {
		return
	}
	last := len(p.batches) - 1
	if last < 0 || picture != nil && cmp.Or(p.batches[last].picture, picture) != picture {
		p.batches, last = append(p.batches, batch{}), last+1
	}
	p.batches[last] = batch{cmp.Or(picture, p.batches[last].picture), p.batches[last].count + 1}
	q.color[3] = min(q.color.W(), 1)
	p.quads = append(p.quads, q)
}

func round(x float32) float32 { return float32(math.Floor(float64(x) + 0.5)) }
func ceil(x float32) float32  { return float32(math.Ceil(float64(x))) }
