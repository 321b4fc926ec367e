package editor

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/ui"
)

// rect is a rectangle of pixels.
type rect struct{ low, high imgui.Vec2 }

func emptyRect() rect {
	return rect{imgui.Vec2{X: math.MaxFloat32, Y: math.MaxFloat32}, imgui.Vec2{X: -math.MaxFloat32, Y: -math.MaxFloat32}}
}

func (r rect) empty() bool { return r.low.X > r.high.X }

func (r rect) union(other rect) rect {
	return rect{
		imgui.Vec2{X: min(r.low.X, other.low.X), Y: min(r.low.Y, other.low.Y)},
		imgui.Vec2{X: max(r.high.X, other.high.X), Y: max(r.high.Y, other.high.Y)},
	}
}

func (r rect) holds(inner rect) bool {
	return inner.low.X >= r.low.X && inner.low.Y >= r.low.Y && inner.high.X <= r.high.X && inner.high.Y <= r.high.Y
}

// screenRect returns the pixels that a box covers. For a box that reaches behind the camera, the rectangle has no limits.
func (e *Editor) screenRect(box geom.Box) rect {
	m, size, r := &e.viewProjection, box.Size(), emptyRect()
	// In clip space, each corner is the first corner plus some of the three edges.
	var x, y, w [8]float32
	x[0] = m[0]*box.Min[0] + m[4]*box.Min[1] + m[8]*box.Min[2] + m[12]
	y[0] = m[1]*box.Min[0] + m[5]*box.Min[1] + m[9]*box.Min[2] + m[13]
	w[0] = m[3]*box.Min[0] + m[7]*box.Min[1] + m[11]*box.Min[2] + m[15]
	for axis, edge := range size {
		for i, known := 0, 1<<axis; i < known; i++ {
			x[known+i], y[known+i], w[known+i] = x[i]+m[4*axis]*edge, y[i]+m[4*axis+1]*edge, w[i]+m[4*axis+3]*edge
		}
	}
	for i := range w {
		if !(w[i] > 0) {
			return rect{emptyRect().high, emptyRect().low}
		}
		half := 0.5 / w[i]
		at := imgui.Vec2{X: (x[i]*half + 0.5) * e.size.X, Y: (y[i]*half + 0.5) * e.size.Y}
		r = r.union(rect{at, at})
	}
	return r
}

// marquee is a press on the scene. If the cursor then moves, it draws a box that selects what it encloses. Otherwise it is a click.
type marquee struct {
	pressed, open bool
	from          imgui.Vec2
	icon          entity.ID   // the icon under the press, if any
	before        []entity.ID // the selection at the press
	chosen        []entity.ID

	// The scene is projected once for a drag, and again only if the camera moves.
	view     mgl32.Mat4
	icons    map[entity.ID]imgui.Vec2
	pending  []entity.ID // the roots that have yet to be projected
	outlines []outline   // in tree order
}

// outline is the rectangle round the meshes and icons of a subtree.
type outline struct {
	rect
	id  entity.ID
	end int // the index of the first outline after this subtree
}

// outlinesAFrame spreads the projection of a large scene over the first frames of a drag.
const outlinesAFrame = 20_000

func (e *Editor) pressScene(icon entity.ID) {
	e.marquee = marquee{pressed: true, from: imgui.MousePos(), icon: icon, before: slices.Clone(e.Document.Selection())}
}

// buildMarquee follows a press until it is let go.
func (e *Editor) buildMarquee() {
	const slack = 4 // points that the cursor may move during a click
	m, cursor, released := &e.marquee, imgui.MousePos(), imgui.IsMouseReleased(imgui.MouseButtonLeft)
	held := imgui.IsMouseDown(imgui.MouseButtonLeft)
	box := rect{m.from, m.from}.union(rect{cursor, cursor})
	switch size := box.high.Sub(box.low); {
	case !held && !released, !imgui.IsMousePosValid():
	case m.open || max(size.X, size.Y) > ui.Points(slack):
		m.open = true
		e.projectScene(released)
		e.selectEnclosed(box)
		list := imgui.BackgroundDrawList()
		list.AddRectFilled(box.low, box.high, imgui.ColorU32Vec4(imgui.Vec4{X: ui.ColorAccent.X, Y: ui.ColorAccent.Y, Z: ui.ColorAccent.Z, W: 0.15}))
		list.AddRect(box.low, box.high, imgui.ColorU32Vec4(ui.ColorAccent))
	case released:
		e.clickScene(m.icon)
	}
	if !held {
		*m = marquee{}
	}
}

// projectScene makes some more of the outlines, or all that remain.
func (e *Editor) projectScene(finish bool) {
	m := &e.marquee
	if m.view != e.viewProjection {
		m.view, m.icons = e.viewProjection, map[entity.ID]imgui.Vec2{}
		m.pending = slices.AppendSeq(make([]entity.ID, 0, e.world.Len()), e.world.Children(entity.None))
		m.outlines = slices.Grow(m.outlines[:0], e.world.Len())
		for _, icon := range e.shownIcons {
			m.icons[icon.id] = icon.at
		}
	}
	for budget := outlinesAFrame; len(m.pending) > 0 && (budget > 0 || finish); m.pending = m.pending[1:] {
		_, count := e.projectTree(m.pending[0], true)
		budget -= count
	}
}

// projectTree returns the rectangle round a subtree, and the number of its entities. It lists their outlines if they can be selected.
func (e *Editor) projectTree(id entity.ID, selectable bool) (r rect, count int) {
	m, r, count := &e.marquee, emptyRect(), 1
	if e.transients.Get(id) != nil {
		return r, count
	}
	if box, ok := e.Bounds(id); ok {
		r = e.screenRect(box)
	}
	if at, ok := m.icons[id]; ok {
		r = r.union(rect{at, at})
	}
	index := len(m.outlines)
	m.outlines = append(m.outlines, outline{})
	if child := e.world.FirstChild(id); child != entity.None {
		source, _ := e.Document.Source(id) // A box takes a placed model or a prefab whole, or not at all.
		for ; child != entity.None; child = e.world.NextSibling(child) {
			inner, more := e.projectTree(child, selectable && source == nil)
			r, count = r.union(inner), count+more
		}
	}
	if selectable && !r.empty() {
		m.outlines[index] = outline{r, id, len(m.outlines)}
	} else {
		m.outlines = m.outlines[:index]
	}
	return r, count
}

// selectEnclosed selects the largest subtrees that lie wholly inside a box. Shift or Ctrl keeps what was selected before.
func (e *Editor) selectEnclosed(box rect) {
	m, io := &e.marquee, imgui.CurrentIO()
	m.chosen = m.chosen[:0]
	if io.KeyShift() || e.toggling() {
		m.chosen = append(m.chosen, m.before...)
	}
	for i := 0; i < len(m.outlines); i++ {
		if o := &m.outlines[i]; box.holds(o.rect) {
			m.chosen, i = append(m.chosen, o.id), o.end-1
		}
	}
	e.Document.SetSelection(m.chosen...)
}

// outlineSelection draws a rectangle round each selected entity, for a program that makes only the active one glow,
// and in an orthographic view, where a lit floor is too bright to show a glow.
func (e *Editor) outlineSelection() {
	const most = 1000 // entities that are looked at in a frame
	if len(e.Document.Selection()) < 2 && !e.orthographic() {
		return
	}
	list, color, budget := imgui.BackgroundDrawList(), imgui.ColorU32Vec4(ui.ColorAccent), most
	for _, top := range e.Document.TopmostSelected() {
		r := emptyRect()
		for id := range e.world.Subtree(top) {
			if budget--; budget < 0 {
				return
			}
			if box, ok := e.Bounds(id); ok {
				r = r.union(e.screenRect(box))
			}
		}
		if !r.empty() && r.high.X < math.MaxFloat32 {
			list.AddRect(r.low, r.high, color)
		}
	}
}
