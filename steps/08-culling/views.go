package main

import (
	"slices"

	"github.com/cairn/cairn/common/choice"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/input"
)

// views names the debug views that can replace the lit picture, in the order of the constants in view.comp.
var views = []string{"albedo", "normal", "depth", "pyramid", "clusters"}

var (
	viewFlag = choice.One("view", "start with the debug view of this `name`", append([]string{"depth0", "depth1", "depth2", "depth3", "cascades"}, views...)...)
	offFlag  = choice.Many("off", "turn off the techniques with these `names`",
		"shadows",
		"frustum", "occlusion", "clusters",
	)
)

// viewKey handles two keys: 4 cycles through the debug views and the lit picture, and 5 freezes the culling camera.
func viewKey(app *App, _ float32) {
	if app.Input.Pressed(input.Key5) {
		app.Overlays.Freeze = !app.Overlays.Freeze
	}
	if app.Input.Pressed(input.Key4) {
		next := slices.Index(views, app.View) + 1
		app.View = ""
		if next < len(views) {
			app.View = views[next]
		}
	}
}

// addViewPass replaces the picture with the chosen debug view.
// With no view chosen, the graph skips the pass and its barriers.
func (r *Renderer) addViewPass() error {
	pass, err := r.addCompute("view", shaders.File("view.comp"),
		r.readGBuffer(r.lights.Read(lightBinding), r.culler.pyramid.Read(pyramidBinding), r.clusters.Read(clusterBinding), r.color.Stored(outputBinding).Discard())...)
	if err != nil {
		return err
	}
	pass.When = func() bool { return slices.Contains(views, r.list.View) }
	pass.Record = func(frame *gpu.Frame) error {
		view := uint32(slices.Index(views, r.list.View))
		pass.Cover(frame, gpu.Bytes(&view), r.color.Extent)
		return nil
	}
	return nil
}
