package mechanics

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/lines"
	"github.com/cairn/cairn/common/physics"
)

// outline draws the triggers and characters while the scene is edited, and whatever is selected. The debug view "colliders" shows them all.
func (w *World) outline(float32) {
	s := w.scene
	editor, ok := engine.Find[engine.Editor](s)
	editing, all := ok && !editor.Hidden(), s.Debug.View == "colliders"
	if !editing && !all {
		return
	}
	green, orange, cyan := mgl32.Vec3{0.1, 1, 0.4}, mgl32.Vec3{1, 0.4, 0.05}, mgl32.Vec3{0.1, 0.8, 1}
	for id, t := range w.triggers.All() {
		if !all && s.Playing() && !s.Document.IsSelected(id) {
			continue
		}
		place := w.inWorld(id)
		center, size := t.bounds(place.Scale)
		p := pen{&s.Lines, place.Position.Add(place.Rotation.Rotate(center)), place.Rotation, green}
		if len(w.Inside(id)) > 0 {
			p.color = orange
		}
		if t.Shape == "sphere" || t.Shape == "capsule" {
			p.capsule(size[0]/2, size[1])
		} else {
			p.box(size.Mul(0.5))
		}
	}
	for id, c := range w.characters.All() {
		if all || !s.Playing() || s.Document.IsSelected(id) {
			p := pen{&s.Lines, w.Position(id).Add(mgl32.Vec3{0, c.Height / 2, 0}), w.inWorld(id).Rotation, cyan}
			p.capsule(c.Radius, c.Height)
			p.line(mgl32.Vec3{}, mgl32.Vec3{0, 0, -2 * c.Radius})
		}
	}
	for id, j := range w.joints.All() {
		if all || s.Document.IsSelected(id) {
			w.outlineJoint(id, j)
		}
	}
}

// outlineJoint draws the axis, the range of the motion, and a line from the anchor to each body.
func (w *World) outlineJoint(id entity.ID, j *Joint) {
	const size = 0.75 // metres
	frame := w.frameOf(id, j).Transform(mgl32.Vec3{})
	p := pen{&w.scene.Lines, frame.Position, frame.Rotation, mgl32.Vec3{1, 0.9, 0.1}}
	p.list.Line(p.origin, w.Position(id), p.color)
	if w.entities.Alive(j.Other) {
		p.list.Line(p.origin, w.Position(j.Other), p.color)
	}
	x, y, z := mgl32.Vec3{size, 0, 0}, mgl32.Vec3{0, size, 0}, mgl32.Vec3{0, 0, size}
	p.line(x.Mul(-2), x.Mul(2))
	p.capsule(size/10, 0)
	low, high := j.Min-w.JointPosition(id), j.Max-w.JointPosition(id) // The limits stay put while the body moves.
	switch {
	case j.Type == physics.Hinge && j.Limited:
		first, last := p.arc(mgl32.Vec3{}, y, z, low, high)
		p.line(mgl32.Vec3{}, first)
		p.line(mgl32.Vec3{}, last)
	case j.Type == physics.Hinge:
		p.arc(mgl32.Vec3{}, y, z, 0, 360)
	case j.Type == physics.Slider && j.Limited:
		p.line(mgl32.Vec3{low, 0, 0}, mgl32.Vec3{high, 0, 0})
		p.arc(mgl32.Vec3{low, 0, 0}, y.Mul(0.3), z.Mul(0.3), 0, 360)
		p.arc(mgl32.Vec3{high, 0, 0}, y.Mul(0.3), z.Mul(0.3), 0, 360)
	case j.Type == physics.Ball && j.Limited:
		sin, cos := geom.Sin(mgl32.DegToRad(j.Max)), geom.Cos(mgl32.DegToRad(j.Max))
		rim, _ := p.arc(x.Mul(cos), y.Mul(sin), z.Mul(sin), 0, 360)
		p.line(mgl32.Vec3{}, rim)
	}
}

// pen draws lines in a space of its own.
type pen struct {
	list     *lines.List
	origin   mgl32.Vec3
	rotation mgl32.Quat
	color    mgl32.Vec3
}

func (p *pen) line(from, to mgl32.Vec3) {
	p.list.Line(p.origin.Add(p.rotation.Rotate(from)), p.origin.Add(p.rotation.Rotate(to)), p.color)
}

// arc draws between two angles, in degrees from u towards v, and returns its ends.
func (p *pen) arc(center, u, v mgl32.Vec3, from, to float32) (first, last mgl32.Vec3) {
	const segments = 24
	at := func(i int) mgl32.Vec3 {
		angle := (from + (to-from)*float32(i)/segments) * math.Pi / 180
		return center.Add(u.Mul(geom.Cos(angle))).Add(v.Mul(geom.Sin(angle)))
	}
	for i := range segments {
		p.line(at(i), at(i+1))
	}
	return at(0), at(segments)
}

func (p *pen) box(half mgl32.Vec3) {
	corner := func(i int) mgl32.Vec3 {
		return scaled(half, mgl32.Vec3{float32(i&1*2 - 1), float32(i&2 - 1), float32(i&4/2 - 1)})
	}
	for i := range 8 {
		for bit := 1; bit < 8; bit *= 2 {
			if i&bit == 0 {
				p.line(corner(i), corner(i|bit))
			}
		}
	}
}

func (p *pen) capsule(radius, height float32) {
	x, y, z, top := mgl32.Vec3{radius, 0, 0}, mgl32.Vec3{0, radius, 0}, mgl32.Vec3{0, 0, radius}, mgl32.Vec3{0, max(height/2-radius, 0), 0}
	p.arc(top, x, z, 0, 360)
	p.arc(top.Mul(-1), x, z, 0, 360)
	for _, side := range [...]mgl32.Vec3{x, z} {
		a, b := p.arc(top, side, y, 0, 180)
		c, d := p.arc(top.Mul(-1), side, y, 360, 180)
		p.line(a, c)
		p.line(b, d)
	}
}
