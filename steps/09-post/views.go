package main

import (
	"slices"

	"github.com/cairn/cairn/common/choice"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/input"
)

// paintedViews are shown in place of the lit picture, and are in view.comp's order. The rest are their effects' own.
var (
	paintedViews = []string{"albedo", "normal", "depth", "pyramid", "clusters", "ssao"}
	views        = slices.Concat(paintedViews, []string{"bloom", "tonemap", "fxaa"})
)

var (
	viewFlag = choice.One("view", "start with the debug view of this `name`", append([]string{"depth0", "depth1", "depth2", "depth3", "cascades"}, views...)...)
	offFlag  = choice.Many("off", "turn off the techniques with these `names`",
		"shadows",
		"frustum", "occlusion", "clusters",
		"ssao", "bloom", "tonemap", "fxaa",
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
		r.withGBuffer(r.lights.Read(lightBinding), r.culler.pyramid.Read(pyramidBinding), r.clusters.Read(clusterBinding),
			r.openness.Fetched(opennessBinding), r.color.Stored(outputBinding).Discard())...)
	if err != nil {
		return err
	}
	pass.When = func() bool { return slices.Contains(paintedViews, r.list.View) }
	pass.Record = func(frame *gpu.Frame) error {
		view := struct {
			index uint32
			ssao  float32
		}{uint32(slices.Index(paintedViews, r.list.View)), one(r.list.Effects.SSAO.On)}
		pass.Cover(frame, gpu.Bytes(&view), r.color.Extent)
		return nil
	}
	return nil
}
