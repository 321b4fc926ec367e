package editor

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/ui"
)

const (
	orbitDegrees = 0.4  // An orbit turns this far for each point that the cursor moves.
	zoomFraction = 0.15 // Each notch of the wheel goes this fraction of the way to what is under the cursor.
	maxPitch     = 89   // degrees

	minOrthoDistance, maxOrthoDistance = 0.05, 5000 // metres
)

// drag is a turn or a pan of the camera with the mouse.
type drag struct {
	active, pans bool
	button       input.Key
	pivot        mgl32.Vec3 // An orbit goes round this point, and a pan keeps it under the cursor.
	cursor       mgl32.Vec2 // The cursor was at this pixel in the previous frame.
}

// navigate orbits, pans and zooms. It reports whether a drag has the mouse, so that the drag selects nothing.
func (e *Editor) navigate() bool {
	in, d := e.Layer.SceneInput(), &e.drag
	cursor := mgl32.Vec2{in.Cursor.X() / e.size.X, in.Cursor.Y() / e.size.Y}
	free := overScene() && !imgui.IsAnyItemActive()
	if free && in.Wheel.Y() != 0 {
		e.zoom(cursor, in.Wheel.Y())
	}
	switch alt := in.Modifiers()&input.Alt != 0; {
	case d.active:
	case free && in.Pressed(input.MouseMiddle) && imgui.IsMouseDoubleClicked(imgui.MouseButtonMiddle):
		e.frameSelection()
	case free && in.Pressed(input.MouseMiddle):
		e.beginDrag(input.MouseMiddle, cursor)
	case free && in.Pressed(input.MouseLeft) && alt:
		e.beginDrag(input.MouseLeft, cursor)
	case in.Pressed(input.MouseRight) && e.orthographic(): // In perspective, the program's own controller looks round.
		e.beginDrag(input.MouseRight, cursor)
	}
	if !d.active {
		return false
	}
	switch moved := in.Cursor.Sub(d.cursor); {
	case moved == mgl32.Vec2{}:
	case d.pans:
		e.pan(moved)
	default:
		e.orbit(moved.Mul(orbitDegrees * 100 / ui.Points(100))) // Points rounds, so it is given a long length.
	}
	d.cursor, d.active = in.Cursor, in.Down(d.button)
	return true
}

func (e *Editor) beginDrag(button input.Key, cursor mgl32.Vec2) {
	in := e.Layer.SceneInput()
	pans := in.Modifiers()&input.Shift != 0 || e.orthographic() && button != input.MouseLeft
	e.drag = drag{active: true, pans: pans, button: button, cursor: in.Cursor}
	if pans {
		e.drag.pivot = e.targetAt(cursor)
	} else {
		e.drag.pivot = e.pivot(cursor)
	}
}

// pivot returns the centre of the selection if that is in the picture, and otherwise what is at a point of the picture.
func (e *Editor) pivot(point mgl32.Vec2) mgl32.Vec3 {
	if center, ok := e.selectionInView(); ok {
		return center
	}
	return e.targetAt(point)
}

func (e *Editor) selectionInView() (mgl32.Vec3, bool) {
	box := e.selectionBounds()
	if box.Empty() {
		return mgl32.Vec3{}, false
	}
	at, ok := e.toScreen(box.Center())
	return box.Center(), ok && at.X >= 0 && at.Y >= 0 && at.X <= e.size.X && at.Y <= e.size.Y
}

// orbit turns the camera and its offset from the pivot alike, so the pivot stays where it is in the picture.
func (e *Editor) orbit(degrees mgl32.Vec2) {
	c, pivot := e.Camera, e.drag.pivot
	if e.orthographic() { // The pivot keeps its size too, as the view goes back to perspective.
		c.Position = c.Position.Add(c.forward().Mul(pivot.Sub(c.Position).Dot(c.forward()) - *e.orthoDistance))
		*e.orthoDistance, e.axisView = 0, axisView{}
	}
	offset := c.rotation().Conjugate().Rotate(c.Position.Sub(pivot))
	c.Yaw = float32(math.Remainder(float64(c.Yaw+degrees.X()), 360))
	c.Pitch = mgl32.Clamp(c.Pitch-degrees.Y(), -maxPitch, maxPitch)
	e.moveCamera(pivot.Add(c.rotation().Rotate(offset)))
}

func (e *Editor) pan(pixels mgl32.Vec2) {
	c, eye := e.Camera, e.eye()
	metresPerPixel := 2 * eye.HalfHeight(e.drag.pivot.Sub(c.Position).Dot(c.forward())) / e.size.Y
	e.moveCamera(c.Position.Add(c.rotation().Rotate(mgl32.Vec3{-pixels.X(), pixels.Y(), 0}.Mul(metresPerPixel))))
}

// zoom keeps what is under the cursor there, and makes it larger or smaller.
func (e *Editor) zoom(cursor mgl32.Vec2, notches float32) {
	c := e.Camera
	if !e.orthographic() {
		way := e.targetAt(cursor).Sub(c.Position)
		e.moveCamera(c.Position.Add(geom.Normalize(way).Mul(mgl32.Clamp(notches*zoomFraction, -1, 0.9) * max(way.Len(), 1))))
		return
	}
	anchor, before := e.onFocusPlane(cursor), *e.orthoDistance
	*e.orthoDistance = mgl32.Clamp(before*float32(math.Pow(1-zoomFraction, float64(notches))), minOrthoDistance, maxOrthoDistance)
	e.moveCamera(anchor.Add(c.Position.Sub(anchor).Mul(*e.orthoDistance / before)))
}

func (e *Editor) moveCamera(position mgl32.Vec3) {
	if finite(position[:]...) {
		e.Camera.Position = position
	}
}

// onFocusPlane returns the place at a point of an orthographic picture that is as far ahead as the focus.
func (e *Editor) onFocusPlane(point mgl32.Vec2) mgl32.Vec3 {
	eye := e.eye()
	half := eye.HalfHeight(0)
	offset := mgl32.Vec3{(2*point.X() - 1) * half * e.size.X / e.size.Y, (1 - 2*point.Y()) * half, -*e.orthoDistance}
	return e.Camera.Position.Add(e.Camera.rotation().Rotate(offset))
}

// targetAt returns the place at a point of the picture: on a surface, or on the ground plane, or else in the air nearby.
func (e *Editor) targetAt(point mgl32.Vec2) mgl32.Vec3 {
	_, at, _ := e.reachAt(point, dropReach)
	return at
}

// reachAt is targetAt with what it hit, and whether the place is on anything. The reach, in metres, grows with the camera's height.
func (e *Editor) reachAt(point mgl32.Vec2, reach float32) (hit entity.ID, at mgl32.Vec3, supported bool) {
	const nearby, perHeight, level = 5, 4, 1e-4
	hit, at, solid := e.pick(point)
	from := e.eyeFor(at)
	way := geom.Normalize(at.Sub(from))
	inAir := from.Add(way.Mul(nearby))
	reach = max(reach, perHeight*mgl32.Abs(from.Y()))
	if e.orthographic() {
		reach, inAir = math.MaxFloat32, e.onFocusPlane(point)
	}
	if solid && at.Sub(from).Len() <= reach {
		return hit, at, true
	}
	if toGround := -from.Y() / way.Y(); mgl32.Abs(way.Y()) > level && toGround > 0 && toGround <= reach {
		at = from.Add(way.Mul(toGround))
		return hit, mgl32.Vec3{at.X(), 0, at.Z()}, true
	}
	return hit, inAir, false
}

// groundBelow returns the place under a point on the landscape, or else on the ground plane.
func (e *Editor) groundBelow(point mgl32.Vec3) mgl32.Vec3 {
	if e.landscape != nil {
		if ground, ok := e.landscape.World.Trace(geom.Ray{Origin: point, Direction: mgl32.Vec3{0, -1, 0}}, blockReach); ok {
			return ground.Point
		}
	}
	return mgl32.Vec3{point.X(), 0, point.Z()}
}
