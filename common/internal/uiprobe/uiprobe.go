// Package uiprobe tells a test that drives the window where the widgets are. If the
// environment variable CAIRN_UI_MARKS names a file, every frame replaces that file
// with the centres of the marked items that can be seen, in pixels from the top left:
//
//	{"frame":12,"pending":0,"marks":{"add/cube":[96,140]}}
//
// A layer that starts while N others run writes to that name with .N added.
// The layer marks menu/NAME, panel/NAME (its tab), view/panels, view/NAME and view/reset.
package uiprobe

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/internal/base/disk"
)

// current is nil unless marks are wanted. Like ImGui's context, it is global.
var current *File

// started has the files of the layers that are running.
var started = map[string]bool{}

// File is the marks of one layer.
type File struct {
	Frame   int               `json:"frame"`
	Pending int               `json:"pending"` // events that later frames will handle
	Marks   map[string][2]int `json:"marks"`

	path   string
	failed bool
}

// Start begins to gather marks, if the environment asks for them. Otherwise it returns nil, which has the same methods.
func Start() *File {
	current = nil
	if base := os.Getenv("CAIRN_UI_MARKS"); base != "" {
		path := base
		for n := 1; started[path]; n++ {
			path = fmt.Sprint(base, ".", n)
		}
		current, started[path] = &File{Marks: map[string][2]int{}, path: path}, true
	}
	return current
}

// MakeCurrent directs the marks to this file.
func (f *File) MakeCurrent() { current = f }

// Stop undoes Start.
func (f *File) Stop() {
	if current = nil; f != nil {
		delete(started, f.path)
	}
}

// Wanted reports whether marks are being gathered, for a caller whose names cost something to make.
func Wanted() bool { return current != nil }

// Item names ImGui's last item.
func Item(name string) {
	if current == nil {
		return
	}
	low, high := imgui.ItemRectMin(), imgui.ItemRectMax()
	if imgui.IsItemVisible() {
		clip := imgui.InternalCurrentWindowRead().ClipRect()
		low = imgui.Vec2{X: max(low.X, clip.Min.X), Y: max(low.Y, clip.Min.Y)}
		high = imgui.Vec2{X: min(high.X, clip.Max.X), Y: min(high.Y, clip.Max.Y)}
		At(name, low.Add(high).Div(2))
	}
}

// At names a point that is no item, such as a gizmo's handle.
func At(name string, at imgui.Vec2) {
	if current != nil {
		current.Marks[name] = [2]int{int(at.X), int(at.Y)}
	}
}

// EndFrame writes the file. Pending counts the input events that are still queued.
func EndFrame(pending int) {
	f := current
	if f == nil {
		return
	}
	f.Frame, f.Pending = f.Frame+1, pending
	text, err := json.Marshal(f)
	if err == nil {
		err = disk.Write(f.path, text)
	}
	if err != nil && !f.failed {
		notice.Error(err)
	}
	f.failed = err != nil
	clear(f.Marks)
}
