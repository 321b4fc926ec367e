package editor

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/input"
)

// rightClick is a press of the right button on the scene. That button also looks round and pans, so it is a click only while the camera stays put.
type rightClick struct {
	held   bool
	at     imgui.Vec2
	icon   entity.ID // the icon under the press, if any
	camera Camera
}

// buildContextMenu offers the Edit menu's commands for what is right-clicked in the scene.
func (e *Editor) buildContextMenu(icon entity.ID) {
	const name = "Scene menu"
	in, c := e.Layer.SceneInput(), &e.rightClick
	if in.Pressed(input.MouseRight) && e.Document.PlayState() == edit.Stopped && !e.marquee.pressed && !e.changing {
		*c = rightClick{true, imgui.Vec2{X: in.Cursor.X(), Y: in.Cursor.Y()}, icon, *e.Camera}
	}
	c.held = c.held && e.cameraNear(c.camera)
	if c.held && !in.Down(input.MouseRight) {
		c.held = false
		hit := c.icon
		if hit == entity.None {
			under, _, _ := e.pick(e.pointAt(c.at))
			hit = e.peerOf(under)
		}
		switch {
		case hit == entity.None:
		case e.adding || e.Document.IsSelected(hit):
			e.Document.AddToSelection(hit)
		default:
			e.Document.Select(hit)
		}
		imgui.OpenPopupStr(name)
	}
	imgui.SetNextWindowPosV(c.at, imgui.CondAppearing, imgui.Vec2{})
	if imgui.BeginPopup(name) {
		e.selectionItems()
		imgui.EndPopup()
	}
}

// cameraNear reports whether the camera has moved from a pose by no more than a hand slips in a click.
func (e *Editor) cameraNear(pose Camera) bool {
	const degrees, fraction = 0.5, 0.005 // The fraction is of an orthographic view's distance.
	c := e.Camera
	return mgl32.Abs(c.Yaw-pose.Yaw)+mgl32.Abs(c.Pitch-pose.Pitch) <= degrees && c.Position.Sub(pose.Position).Len() <= fraction**e.orthoDistance
}
