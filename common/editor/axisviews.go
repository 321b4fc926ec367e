package editor

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/internal/uiprobe"
	"github.com/cairn/cairn/common/ui"
)

// side is a view along one of the world's axes, named for where the camera stands.
type side struct {
	name, keys string
	chord      imgui.Key
	yaw, pitch float32
	axis       int
	sign       float32 // The camera stands at this end of the axis.
}

var sides = [...]side{
	{"Top", "Keypad 7", imgui.KeyKeypad7, 0, -90, 1, 1},
	{"Bottom", "Ctrl+Keypad 7", ctrl | imgui.KeyKeypad7, 0, 90, 1, -1},
	{"Front", "Keypad 1", imgui.KeyKeypad1, 0, 0, 2, 1},
	{"Back", "Ctrl+Keypad 1", ctrl | imgui.KeyKeypad1, 180, 0, 2, -1},
	{"Right", "Keypad 3", imgui.KeyKeypad3, -90, 0, 0, 1},
	{"Left", "Ctrl+Keypad 3", ctrl | imgui.KeyKeypad3, 90, 0, 0, -1},
}

// axisView is the state of looking from one of the sides.
type axisView struct {
	side       *side   // It is nil in a free view.
	distance   float32 // The focus was this many metres ahead when the view began.
	yaw, pitch float32 // The free view had these angles, and gets them back.
}

// parkedView is an orthographic view that Play has interrupted, and that Stop brings back.
type parkedView struct {
	axisView
	position mgl32.Vec3
}

// focus returns the point in the middle of an axis view, and how far ahead it is.
func (e *Editor) focus() (mgl32.Vec3, float32) {
	distance := cmp.Or(*e.orthoDistance, e.axisView.distance)
	return e.Camera.Position.Add(e.Camera.forward().Mul(distance)), distance
}

// lookFrom shows the selection, or else what is in the middle of the picture, from one side and at the size that it has now.
func (e *Editor) lookFrom(s *side) {
	e.leaveCamera()
	c, v := e.Camera, &e.axisView
	focus, distance := e.focus()
	if v.side == nil {
		focus = e.pivot(mgl32.Vec2{0.5, 0.5})
		distance, v.yaw, v.pitch = focus.Sub(c.Position).Len(), c.Yaw, c.Pitch
	} else if center, ok := e.selectionInView(); ok {
		focus = center
	}
	v.side, v.distance = s, mgl32.Clamp(distance, minOrthoDistance, maxOrthoDistance)
	c.Yaw, c.Pitch = s.yaw, mgl32.Clamp(s.pitch, -maxPitch, maxPitch)
	if e.EngineCamera != nil && e.Document.PlayState() == edit.Stopped {
		c.Pitch, *e.orthoDistance = s.pitch, v.distance
	}
	e.moveCamera(focus.Sub(c.forward().Mul(v.distance)))
}

// lookFreely leaves an axis view. It looks at the same focus, from the direction that the free view had.
func (e *Editor) lookFreely() {
	c, v := e.Camera, e.axisView
	if v.side == nil {
		return
	}
	focus, distance := e.focus()
	c.Yaw, c.Pitch, *e.orthoDistance, e.axisView = v.yaw, v.pitch, 0, axisView{}
	e.moveCamera(focus.Sub(c.forward().Mul(distance)))
}

// followAxisView ends an axis view when something else turns the camera, and puts an orthographic one aside during play.
func (e *Editor) followAxisView() {
	c, s, playing := e.Camera, e.axisView.side, e.Document.PlayState() != edit.Stopped
	const still = 0.01 // degrees
	switch {
	case e.parked.side != nil && !playing:
		e.leaveCamera()
		p := e.parked
		c.Position, c.Yaw, c.Pitch, *e.orthoDistance = p.position, p.side.yaw, p.side.pitch, p.distance
		e.axisView, e.parked = p.axisView, parkedView{}
	case s == nil:
	case mgl32.Abs(c.Yaw-s.yaw) > still || mgl32.Abs(c.Pitch-s.pitch) > 90-maxPitch+still:
		*e.orthoDistance, e.axisView = 0, axisView{}
	case playing && e.orthographic():
		e.parked = parkedView{e.axisView, c.Position}
		e.parked.distance = *e.orthoDistance
		e.lookFreely()
	}
}

// viewMenu begins the View menu.
func (e *Editor) viewMenu() {
	open := imgui.BeginMenu("Look from")
	if open {
		for i := range sides {
			if item(sides[i].name, sides[i].keys, true) {
				e.lookFrom(&sides[i])
			}
		}
		imgui.EndMenu()
	}
	uiprobe.Item("item/Look from")
	if item("Perspective", "Keypad 5", e.axisView.side != nil) {
		e.lookFreely()
	}
	if grid := e.gridSwitch(); e.EngineCamera != nil {
		e.grid.chosen = imgui.MenuItemBoolPtr("Grid", "", grid) && !e.orthographic() || e.grid.chosen
		uiprobe.Item("item/Grid")
	}
}

// compassPoints is the radius of the control that shows the world's axes, and ballPoints that of the ball at each end of an axis.
const compassPoints, ballPoints = 32, 8

// buildCompass floats in the top right corner of the scene. A click on the end of an axis looks from there.
func (e *Editor) buildCompass() {
	for i := range sides {
		if e.pressed(sides[i].chord) {
			e.lookFrom(&sides[i])
		}
	}
	corner, area := e.Layer.SceneArea()
	margin, radius := ui.Points(6), ui.Points(compassPoints)
	at := corner.Add(imgui.Vec2{X: area.X - margin, Y: margin})
	if bar := imgui.InternalFindWindowByName("Toolbar"); bar.CData != nil && bar.Pos().X+bar.Size().X > at.X-2*radius {
		at.Y += bar.Size().Y + margin // In a narrow scene it would cover a button.
	}
	imgui.SetNextWindowPosV(at, imgui.CondAlways, imgui.Vec2{X: 1})
	beginBar("Compass")
	defer imgui.End()

	center := imgui.CursorScreenPos().Add(imgui.Vec2{X: radius, Y: radius})
	clicked := imgui.InvisibleButton("axes", imgui.Vec2{X: 2 * radius, Y: 2 * radius})
	if s := e.drawAxes(center, imgui.IsItemHovered()); s != nil {
		ui.Tooltip(s.name + " (" + s.keys + ")")
		if clicked {
			e.lookFrom(s)
		}
	}
	leave := e.pressed(imgui.KeyKeypad5)
	if s := e.axisView.side; s != nil {
		leave = imgui.ButtonV(s.name+"###side", imgui.Vec2{X: 2 * radius}) || leave
		uiprobe.Item("compass/perspective")
		ui.Tooltip("Go back to perspective (Keypad 5)")
	}
	if leave {
		e.lookFreely()
	}
}

// drawAxes draws the ends of the axes from far to near, and returns the side whose end is under the cursor.
func (e *Editor) drawAxes(center imgui.Vec2, hovered bool) (under *side) {
	type end struct {
		*side
		at    imgui.Vec2
		depth float32
	}
	view, ball := e.Camera.view(), ui.Points(ballPoints)
	var ends [len(sides)]end
	for i := range sides {
		s := &sides[i]
		way := view.Col(s.axis).Mul(s.sign * (ui.Points(compassPoints) - ball))
		ends[i] = end{s, center.Add(imgui.Vec2{X: way.X(), Y: -way.Y()}), way.Z()}
	}
	slices.SortStableFunc(ends[:], func(a, b end) int { return cmp.Compare(a.depth, b.depth) })
	for _, end := range ends {
		// The present side hides its opposite, and a click on it goes there.
		if off := imgui.MousePos().Sub(end.at); hovered && (mgl32.Vec2{off.X, off.Y}).Len() <= ball && end.side != e.axisView.side {
			under = end.side
		}
	}
	list := imgui.WindowDrawList()
	for _, end := range ends {
		color, dark := axisColors[end.axis], imgui.ColorU32Col(imgui.ColWindowBg)
		if end.side == under {
			color = imgui.ColorU32Col(imgui.ColText)
		}
		if end.sign > 0 {
			letter := "XYZ"[end.axis : end.axis+1]
			list.AddLineV(center, end.at, color, ui.Points(2))
			list.AddCircleFilled(end.at, ball, color)
			list.AddTextVec2(end.at.Sub(imgui.CalcTextSize(letter).Mul(0.5)), dark, letter)
		} else {
			list.AddCircleFilled(end.at, ball-1, dark)
			list.AddCircleV(end.at, ball-1, color, 0, ui.Points(1))
		}
		if uiprobe.Wanted() {
			uiprobe.At("compass/"+end.name, end.at)
		}
	}
	return under
}
