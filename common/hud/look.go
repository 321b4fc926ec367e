package hud

import "github.com/go-gl/mathgl/mgl32"

// widget paints a widget, and notes where the mouse can reach it.
func (p *painter) widget(n *node, r rect) {
	style, em := &p.Style, n.fontSize
	ground, ink, accent := style.Widget, style.Text, style.Accent
	switch {
	case n.disabled:
		ground, ink = faded(ground, 0.5), faded(ink, 0.16)
		accent = ink
	case n.focused && n.kind == buttonKind:
		ground, ink = accent, style.Panel.Vec3().Vec4(1)
	case n.focused:
		ground = mix(ground, accent, 0.035)
	}
	if n.held {
		ground = mix(ground, black(1), 0.3)
	}
	p.fill(r, style.Radius, ground)
	if n.focused && n.kind != buttonKind {
		p.outline(r, style.Radius, 2, accent)
	}

	inner := r.inset(widgetInset*em, 0)
	control := inner.place(mgl32.Vec2{p.controlWidth(n), r.size.Y()}, Right)
	if n.kind == buttonKind {
		p.line(n, n.text, inner, 0.5, ink)
	} else {
		p.line(n, n.text, inner, 0, ink)
	}
	switch n.kind {
	case fieldKind:
		p.line(n, n.value, control, 1, accent)
	case sliderKind:
		p.line(n, n.value, control, 1, faded(ink, 0.55))
		control = control.place(mgl32.Vec2{trackWidth * em, 0.3 * em}, Left)
		p.fill(control, em, faded(ink, 0.09))
		filled := control.size.X() * n.fraction
		p.fill(rect{control.at, mgl32.Vec2{filled, control.size.Y()}}, em, accent)
		p.fill(rect{at: control.at.Add(mgl32.Vec2{filled, 0.15 * em})}.inset(-0.45*em, -0.45*em), em, ink)
	case toggleKind:
		track := control.place(mgl32.Vec2{toggleWidth * em, 1.2 * em}, Right)
		p.fill(track, em, mix(faded(ink, 0.09), accent, n.fraction))
		p.fill(track.inset(0.15*em, 0).place(mgl32.Vec2{0.9 * em, 0.9 * em}, mgl32.Vec2{n.fraction, 0.5}), em, mix(ink, style.Widget, n.fraction))
	case choiceKind:
		p.line(n, n.value, control, 0.5, ink)
		arrows := node{fontSize: 1.3 * em, title: true}
		control.at[1] -= 0.1 * em // The arrows are as low as small letters.
		p.line(&arrows, p.store("‹"), control, 0, accent)
		p.line(&arrows, p.store("›"), control, 1, accent)
	}
	t := target{area: p.pixels(r), control: p.pixels(control), reach: 0.6 * em * p.zoom}
	if !n.disabled {
		t.id = n.id
	}
	p.targets = append(p.targets, t)
}
