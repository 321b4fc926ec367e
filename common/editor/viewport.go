package editor

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/input"
)

// buildViewport handles the scene itself: icons, the gizmo, clicks and drops.
func (e *Editor) buildViewport() {
	e.size = imgui.MainViewport().Size()
	e.buildCompass()
	navigating := e.navigate()
	e.viewProjection = e.project()
	if !e.allGlow || e.orthographic() {
		e.outlineSelection()
	}
	icon := e.buildIcons()
	picking := e.pickTarget(icon)
	if !picking {
		e.buildGizmo(icon)
	}
	e.buildToolbar()
	e.buildHotbar()
	e.buildContextMenu(icon)
	if e.marquee.pressed {
		e.buildMarquee()
		return
	}
	if navigating || picking || !overScene() || e.gizmo.dragged != entity.None {
		return
	}
	cursor := e.pointAt(imgui.MousePos())
	switch payload := imgui.DragDropPayload(); {
	case payload.CData != nil:
		if payload.IsDataType(assetPayload) && imgui.IsMouseReleased(imgui.MouseButtonLeft) {
			onto, at := e.surfaceAt(cursor, dropReach)
			e.place(e.draggedAsset, onto, e.onGrid(at))
		}
	case e.InMenu != nil && e.InMenu():
	case e.landscape.armed():
		e.useTool(cursor)
	case e.Layer.SceneInput().Pressed(input.MouseLeft):
		e.pressScene(icon)
	}
}

// clickScene selects an icon's entity, or else what is under the cursor. Shift adds it to the selection, and Ctrl adds or removes it.
func (e *Editor) clickScene(icon entity.ID) {
	doc, io, hit := e.Document, imgui.CurrentIO(), icon
	if icon == entity.None {
		hit, _, _ = e.pick(e.pointAt(imgui.MousePos()))
	}
	adding := io.KeyShift() || e.toggling()
	switch {
	case icon != entity.None:
	case adding:
		hit = e.peerOf(hit)
	case len(doc.Selection()) > 1:
		hit = towards(e.world, entity.None, hit)
	default:
		hit = towards(e.world, doc.Selected(), hit)
	}
	switch {
	case !adding:
		doc.Select(hit)
	case e.toggling() && doc.IsSelected(hit):
		doc.Deselect(hit)
	default:
		doc.AddToSelection(hit)
	}
}

// toggling reports whether a click adds to the selection or takes from it.
func (e *Editor) toggling() bool { return e.adding || imgui.CurrentIO().KeyCtrl() }

// peerOf returns what a click with Shift or Ctrl on hit means: the selected entity that holds it, or else a
// sibling of the active entity, or else its outermost ancestor. So parts are added to parts, and models to models.
func (e *Editor) peerOf(hit entity.ID) entity.ID {
	if selected := e.selectedAbove(hit); selected != entity.None {
		return selected
	}
	return towards(e.world, e.world.Parent(e.Document.Selected()), hit)
}

// pointAt returns the point of the picture at a pixel. It runs from (0, 0) at the top left to (1, 1).
func (e *Editor) pointAt(pixel imgui.Vec2) mgl32.Vec2 {
	return mgl32.Vec2{pixel.X / e.size.X, pixel.Y / e.size.Y}
}

// overScene reports whether the cursor is over no panel, menu or dialog.
func overScene() bool {
	return imgui.IsMousePosValid() && imgui.CurrentContext().HoveredWindow().CData == nil && !anyPopup()
}

func anyPopup() bool { return imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) }

// towards returns what a click on hit selects: its outermost ancestor, and with
// each further click the next one down. After hit itself it starts again.
func towards(world *entity.World, selected, hit entity.ID) entity.ID {
	for world.Parent(hit) != entity.None && world.Parent(hit) != selected {
		hit = world.Parent(hit)
	}
	return hit
}

// pick is Pick, unless the landscape is in the way. Solid is false if neither is hit.
func (e *Editor) pick(point mgl32.Vec2) (hit entity.ID, at mgl32.Vec3, solid bool) {
	hit, at = e.Pick(point)
	if ground, ok := e.traceTo(at); ok {
		return entity.None, ground.Point, true
	}
	return hit, at, hit != entity.None
}

// How far off, in metres, a surface may be for new things to be put on it.
const dropReach, addReach = 100, 12

// surfaceAt returns what is at a point of the picture, and where. If that is
// nothing, or out of reach, the place is on the ground.
func (e *Editor) surfaceAt(point mgl32.Vec2, reach float32) (entity.ID, mgl32.Vec3) {
	hit, at, supported := e.reachAt(point, reach)
	if !supported {
		at = e.groundBelow(at)
	}
	for axis := range at {
		at[axis] = mgl32.Round(at[axis], 3) + 0 // Adding zero turns -0 into 0.
	}
	return hit, at
}

// Spot returns a good place for something new: on a surface in the lower part
// of the view, or in the middle of an orthographic one. While the camera stays
// put it moves on with each call, so that things do not pile up.
func (e *Editor) Spot() mgl32.Vec3 {
	spots := [...]mgl32.Vec2{{0.5, 0.7}, {0.62, 0.68}, {0.38, 0.68}, {0.56, 0.73}, {0.44, 0.73}}
	if *e.Camera != e.spotsFrom {
		e.spots, e.spotsFrom = 0, *e.Camera
	}
	spot := spots[e.spots%len(spots)]
	if e.orthographic() {
		spot[1] -= spots[0][1] - 0.5
	}
	_, at := e.surfaceAt(spot, addReach)
	e.spots++
	return e.onGrid(at)
}
