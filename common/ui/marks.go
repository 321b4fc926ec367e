package ui

import (
	"encoding/json"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/internal/atomicfile"
)

// marks is nil unless CAIRN_UI_MARKS names a file. Like ImGui's context, it is global.
var marks *markFile

// markFile tells a program that drives the window where the widgets are.
type markFile struct {
	Frame   int               `json:"frame"`
	Pending int               `json:"pending"` // events that later frames will handle
	Marks   map[string][2]int `json:"marks"`

	path   string
	failed bool
}

func newMarkFile(path string) *markFile {
	if path == "" {
		return nil
	}
	return &markFile{Marks: map[string][2]int{}, path: path}
}

// Mark names the last item, for tests that click on it. If the environment
// variable CAIRN_UI_MARKS names a file, every frame replaces that file with the
// centres of the marked items that can be seen, in pixels from the top left:
//
//	{"frame":12,"pending":0,"marks":{"add/cube":[96,140]}}
//
// Pending counts the input events that are still queued. The layer itself marks
// menu/NAME, panel/NAME (its tab), view/NAME and view/reset.
func Mark(name string) {
	if marks == nil {
		return
	}
	low, high := imgui.ItemRectMin(), imgui.ItemRectMax()
	if imgui.IsItemVisible() {
		clip := imgui.InternalCurrentWindowRead().ClipRect()
		low = imgui.Vec2{X: max(low.X, clip.Min.X), Y: max(low.Y, clip.Min.Y)}
		high = imgui.Vec2{X: min(high.X, clip.Max.X), Y: min(high.Y, clip.Max.Y)}
		MarkAt(name, low.Add(high).Div(2))
	}
}

// MarkAt is [Mark] for a point that is no item, such as a gizmo's handle.
func MarkAt(name string, at imgui.Vec2) {
	if marks != nil {
		marks.Marks[name] = [2]int{int(at.X), int(at.Y)}
	}
}

// Marking reports whether marks are wanted, for a caller whose names cost something to make.
func Marking() bool { return marks != nil }

func (m *markFile) write(pending int) {
	if m == nil {
		return
	}
	m.Frame, m.Pending = m.Frame+1, pending
	text, err := json.Marshal(m)
	if err == nil {
		err = atomicfile.Write(m.path, text)
	}
	if err != nil && !m.failed {
		notice.Error(err)
	}
	m.failed = err != nil
	clear(m.Marks)
}
