package editor

import (
	"fmt"
	"reflect"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/ui"
	"github.com/cairn/cairn/common/voxel"
)

// Landscape is what the editor needs to show and change a voxel landscape.
type Landscape struct {
	World    *voxel.World
	Settings *edit.Settings[voxel.Settings]
	Value    *voxel.Settings // what those were registered with
	View     *string         // the debug view
	TintView string          // the one that tints near and far chunks
}

type landscape struct {
	Landscape
	slot int // of the hotbar
}

// AttachLandscape adds the Voxels panel, and a hotbar for digging and building.
func (e *Editor) AttachLandscape(l Landscape) {
	e.landscape, e.ownPanel = &landscape{Landscape: l}, append(e.ownPanel, l.Settings)
	e.Layer.Attach(ui.Panel{Name: "Voxels", Dock: ui.LeftBottom, Build: e.buildLandscape})
}

func (e *Editor) buildLandscape() {
	l, stats := e.landscape, e.landscape.World.Stats()
	edited := *l.Value
	if Any(Check("Enabled", &edited.Enabled), wholeNumber("Seed", &edited.Seed, ""), Check("Wild", &edited.Wild)) {
		e.change("Edit voxels")
		l.Settings.Set(edited)
	}
	far, near := l.World.Range.Far, l.World.Range.Near
	if Any(wholeNumber("Distance", &far, rangeTag(voxel.MinDistance, voxel.MaxDistance)), wholeNumber("Near", &near, rangeTag(voxel.MinDistance, voxel.MaxNear))) {
		l.World.Range = voxel.RangeOf(far, near)
	}
	if tinted := *l.View == l.TintView; Check("Tint", &tinted) {
		if *l.View = ""; tinted {
			*l.View = l.TintView
		}
	}
	const megabyte = 1e6
	used, size := float32(stats.PoolUsed), float32(l.World.PoolBytes())
	Row("Pool")
	imgui.ProgressBarV(used/size, imgui.Vec2{X: -1}, fmt.Sprintf("%.1f of %.0f MB", used/megabyte, size/megabyte))
	infoLine("Near chunks", "%d, %d faces", stats.Near, stats.Words[voxel.Faces])
	infoLine("Far chunks", "%d, %d points", stats.Far, stats.Words[voxel.Points])
	infoLine("Blended", "%d faces", stats.Words[voxel.Blended])
	infoLine("Waiting", "%d columns", stats.Waiting)
	infoLine("Edits", "%d", len(l.Value.Edits))
}

func wholeNumber(label string, value *int, tag reflect.StructTag) bool {
	return inspectInteger(label, reflect.ValueOf(value).Elem(), tag)
}

func rangeTag(low, high int) reflect.StructTag {
	return reflect.StructTag(fmt.Sprintf(`range:"%d,%d"`, low, high))
}
