// Package gi adds global illumination: sunlight that has bounced once, carried
// by a light propagation volume. Its lesson is ../README.md.
package gi

import (
	"embed"
	"fmt"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/shader"
)

//go:embed shaders
var shaderFiles embed.FS

var shaders = shader.NewFolder(shaderFiles, render.GLSL)

// Settings are saved with the scene as "gi".
type Settings struct {
	On       bool
	Strength float32 `range:"0,4"`
	CellSize float32 `range:"0.25,8"` // metres
	Steps    int     `range:"0,24"`   // light travels at most one cell in each step
}

// Feature returns global illumination.
func Feature() engine.Feature {
	return engine.Feature{
		Name: "gi", Switches: []string{"gi"}, DebugViews: []string{"gi"},
		Hooks: []render.Hook{{Slot: render.SlotBounce, Shaders: shaders}},
		Install: func(s *engine.Scene) error {
			settings := engine.Settings(s, "gi", Settings{On: true, Strength: 1, CellSize: 1, Steps: 10})
			on := func() bool { return settings.On && s.Enabled("gi") }
			s.OnView(func(v *render.View) { addVolume(v, settings, on) })
			return nil
		},
	}
}

// volume is the light propagation volume of one view.
type volume struct {
	view      *render.View
	settings  *Settings
	active    bool                // true if the effect is on and there is a sun
	cullViews [4]*render.CullView // along X, Y and Z, and from the sun
	uniform   uniform
	walls     *graph.Buffer
	bounced   *graph.Image
}

// sunView is the index of the sun's cull view, and of its matrix.
const sunView = 3

// The Bounce slot's bindings, which must equal those in lpv_walls.glsl and bounce_hook.glsl.
const wallBinding, bouncedBinding = 40, 41

func addVolume(v *render.View, settings *Settings, on func() bool) {
	if !v.Device.Limits.FragmentStores {
		v.Fail(fmt.Errorf("global illumination needs fragmentStoresAndAtomics, which %s lacks", v.Device.Name))
	}
	l := &volume{view: v, settings: settings, walls: v.Graph.Buffer("walls"), bounced: gridImage(v.Graph, "bounced light")}
	for i, name := range []string{"gi_x", "gi_y", "gi_z", "gi_sun"} {
		l.cullViews[i] = v.AddCullView(name)
	}
	v.OnPrepare(func() error {
		l.place(on())
		return nil
	})
	l.addPasses()

	v.BindSlot(render.SlotBounce, l.walls.Read(wallBinding), l.bounced.Sampled(bouncedBinding, render.Bilinear()))
	v.BindSlotUniform(render.SlotBounce, gpu.Bytes(&l.uniform))
	v.AddDebugView("gi", shaders.File("bounce_view.comp"), v.ReadGBuffer()...)
}

// place puts the grid round the culling camera, and finds what is in it.
func (l *volume) place(on bool) {
	sun, shining := l.view.List.Lights.Sun()
	l.active = on && shining
	if !l.active {
		l.uniform = uniform{} // a strength of 0 turns the hook off
		return
	}
	l.uniform = fitGrid(&l.view.List.CullCamera, *l.settings, sun)
	l.uniform.FirstView = l.cullViews[0].Index
	for i, matrix := range l.uniform.Matrices {
		frustum := geom.FrustumOf(matrix)
		if i == sunView {
			frustum = frustum.WithoutNear() // as for a cascade
		}
		l.cullViews[i].Collect(render.Volume{frustum}, render.OnlyCasters|render.NoBlended)
	}
}
