package main

import (
	"slices"

	"github.com/cairn/cairn/common/choice"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/input"
)

// views are the pictures that can be shown in place of the lit one, in view.comp's order.
var views = []string{"albedo", "normal", "depth", "pyramid", "clusters"}

var (
	viewFlag = choice.One("view", "start with the debug view of this `name`", append([]string{"depth0", "depth1", "depth2", "depth3", "cascades"}, views...)...)
	offFlag  = choice.Many("off", "turn off the techniques with these `names`",
		"shadows",
		"frustum", "occlusion", "clusters",
	)
)

// viewKey has 4 step through the views, and back to the lit picture. 5 freezes the culling camera.
func viewKey(app *App, _ float32) {
	if app.Input.Pressed(input.Key5) {
		app.Overlays.Freeze = !app.Overlays.Freeze
	}
	if app.Input.Pressed(input.Key4) {
		next := slices.Index(views, app.View) + 1
		if app.View = ""; next < len(views) {
			app.View = views[next]
		}
	}
}

// addViewPass paints over the picture while a view is chosen. Otherwise it costs nothing, not even a barrier.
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
