package editor

import (
	"fmt"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/internal/timeline"
	"github.com/cairn/cairn/common/internal/uiprobe"
	"github.com/cairn/cairn/common/ui"
)

// zoneRow is a row of the profiler's table: all the tracks of one name, or all
// the zones of one name directly inside its parent.
type zoneRow struct {
	name     string
	track    *timeline.Track
	children []*zoneRow
	ms       float64       // in a frame, smoothed
	sum      time.Duration // in the frame being taken
	seen     time.Duration // the end of the last frame that had it
}

// take adds a frame to the tree of which r is the root.
func (r *zoneRow) take(c timeline.Capture, weight float64) {
	for _, lane := range c.Lanes {
		track := r.child(lane.Track.Name, lane.Track, c)
		path := []*zoneRow{track}
		for _, e := range lane.Events {
			path = path[:min(int(e.Depth)+1, len(path))]
			row := path[len(path)-1].child(e.Name, lane.Track, c)
			if row.sum += c.Share(e); e.Depth == 0 {
				track.sum += c.Share(e)
			}
			path = append(path, row)
		}
		if lane.Track == timeline.GPU {
			track.sum = c.GPU.Duration() // with what lies between the passes
		}
	}
	slices.SortStableFunc(r.children, func(a, b *zoneRow) int { return timeline.Compare(a.track, b.track) })
	r.blend(weight, c.Frame.End)
}

func (r *zoneRow) child(name string, track *timeline.Track, c timeline.Capture) *zoneRow {
	i := slices.IndexFunc(r.children, func(child *zoneRow) bool { return child.name == name })
	if i < 0 {
		i, r.children = len(r.children), append(r.children, &zoneRow{name: name, track: track})
	}
	r.children[i].seen = c.Frame.End
	return r.children[i]
}

func (r *zoneRow) blend(weight float64, now time.Duration) {
	r.ms, r.sum = r.ms+weight*(timeline.Milliseconds(r.sum)-r.ms), 0
	r.children = slices.DeleteFunc(r.children, func(child *zoneRow) bool { return now-child.seen > lingerTime })
	for _, child := range r.children {
		child.blend(weight, now)
	}
}

// buildTable shows the tree of which r is the root.
func (r *zoneRow) buildTable() {
	imgui.PushStyleVarVec2(imgui.StyleVarCellPadding, imgui.Vec2{X: ui.Points(2), Y: ui.Points(1)})
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, imgui.Vec2{})
	imgui.PushStyleVarFloat(imgui.StyleVarIndentSpacing, ui.Points(8))
	defer imgui.PopStyleVarV(3)
	if imgui.BeginTable("zones", 2) {
		imgui.TableSetupColumnV("zone", imgui.TableColumnFlagsWidthStretch, 0, 0)
		imgui.TableSetupColumnV("time", imgui.TableColumnFlagsWidthFixed, imgui.CalcTextSize("000.00 ms").X, 0)
		for _, track := range r.children {
			track.build(ui.ColorAccent)
		}
		imgui.EndTable()
	}
}

func (r *zoneRow) build(color imgui.Vec4) {
	flags := imgui.TreeNodeFlagsDefaultOpen | imgui.TreeNodeFlagsSpanAvailWidth
	if len(r.children) == 0 {
		flags |= imgui.TreeNodeFlagsLeaf
	}
	imgui.TableNextColumn()
	imgui.PushStyleColorVec4(imgui.ColText, color)
	open := ui.TreeNode(r.name, r.name, flags)
	ui.Tooltip(r.name) // the column is narrow
	if uiprobe.Wanted() {
		uiprobe.Item("zone/" + r.name)
	}
	imgui.TableNextColumn()
	textAtRight(fmt.Sprintf("%.2f ms", r.ms))
	imgui.PopStyleColor()
	if open {
		for _, child := range r.children {
			child.build(*imgui.StyleColorVec4(imgui.ColText))
		}
		imgui.TreePop()
	}
}
