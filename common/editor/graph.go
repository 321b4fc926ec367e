package editor

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/internal/uiprobe"
	"github.com/cairn/cairn/common/ui"
	"github.com/cairn/cairn/common/vk"
)

// AttachGraph adds a panel that lists the passes of the latest frame, each with the barriers before it.
func (e *Editor) AttachGraph(g *graph.Graph) {
	e.Layer.Attach(ui.Panel{Name: "Passes", Dock: ui.Right, Build: func() {
		var ran, calls, barriers int
		for _, pass := range g.Passes() {
			if pass.Ran {
				ran, calls, barriers = ran+1, calls+min(len(pass.Barriers), 1), barriers+len(pass.Barriers)
			}
		}
		hint(fmt.Sprintf("%d passes, %d barriers in %d calls", ran, barriers, calls))
		for i, pass := range g.Passes() {
			if !pass.Ran {
				ui.TextDisabled(pass.Name + " (left out)")
			} else if ui.TreeNode(fmt.Sprint(i), pass.Name, imgui.TreeNodeFlagsDefaultOpen|imgui.TreeNodeFlagsSpanAvailWidth) {
				buildBarriers(pass.Barriers)
				imgui.TreePop()
			}
		}
	}})
}

func buildBarriers(barriers []graph.Barrier) {
	if len(barriers) == 0 {
		ui.TextDisabled("waits for nothing")
	}
	for _, b := range barriers {
		imgui.BeginGroup()
		ui.Text(b.Resource)
		imgui.SameLine()
		ui.TextDisabled(useName(b.From) + " > " + useName(b.To))
		imgui.EndGroup()
		if imgui.IsItemHovered() {
			ui.Tooltip(fmt.Sprintf("from %v\n  %v\n  %v\nto %v\n  %v\n  %v", b.From.Stage, b.From.Access, b.From.Layout, b.To.Stage, b.To.Access, b.To.Layout))
		}
	}
}

// useName puts a use in a word. What a barrier waits for may be several, and then reading is named, which came last.
func useName(use gpu.Use) string {
	for _, known := range []struct {
		gpu.Use
		name string
	}{
		{gpu.IndirectRead, "draw"}, {gpu.ShaderRead, "read"}, {gpu.DepthWrite, "depth"}, {gpu.ColorWrite, "colour"}, {gpu.ComputeWrite, "store"}, {gpu.CopyWrite, "copy"},
		{gpu.Use{Stage: vk.PipelineStage2FragmentShaderBit}, "store"},
	} {
		if use.Stage&known.Stage == known.Stage {
			return known.name
		}
	}
	return "nothing"
}

// AttachViews adds debug views to the View menu. Choosing one puts its name in
// chosen, and any other string there stands for the ordinary picture.
func (e *Editor) AttachViews(chosen *string, names []string) {
	e.Layer.AttachMenu("View", func() {
		if !imgui.BeginMenu("Show") {
			uiprobe.Item("item/Show")
			return
		}
		defer imgui.EndMenu()
		choose := func(name, label string, on bool) {
			if imgui.MenuItemBoolV(label, "", on, true) {
				*chosen = name
			}
			uiprobe.Item("show/" + label)
		}
		choose("", "Lit", !slices.Contains(names, *chosen))
		for _, name := range names {
			choose(name, title(name), *chosen == name)
		}
	})
}
