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
	Strength float32 `range:"0,4"`    // Strength multiplies the bounced light.
	CellSize float32 `range:"0.25,8"` // CellSize is the width of a cell, in metres.
	Steps    int     `range:"0,24"`   // Light travels one cell in each step.
}

// Feature returns the feature that adds bounced sunlight.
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
	active    bool                // The volume is active while the effect is on and the scene has a sun.
	cullViews [4]*render.CullView // These look along X, along Y, along Z and from the sun.
	uniform   uniform

	sunDepth, sunAlbedo, sunNormal *graph.Image // These three images are the reflective shadow map.

	walls    *graph.Buffer // walls records where surfaces cross the links between cells.
	injected *graph.Buffer // injected holds each cell's light before it spreads.
	bounced  *graph.Image  // bounced holds the result: all the light that has passed through each cell.
}

// sunView is the index of the sun's cull view, and of its matrix.
const sunView = 3

// These bindings belong to the Bounce slot. They must equal those in lpv_walls.glsl and bounce_hook.glsl.
const wallBinding, bouncedBinding = 40, 41

// addVolume adds a light propagation volume and its passes to a view.
func addVolume(v *render.View, settings *Settings, on func() bool) {
	if !v.Device.Limits.FragmentStores {
		v.Fail(fmt.Errorf("global illumination needs fragmentStoresAndAtomics, which %s lacks", v.Device.Name))
	}
	l := &volume{view: v, settings: settings}
	for i, name := range []string{"gi_x", "gi_y", "gi_z", "gi_sun"} {
		l.cullViews[i] = v.AddCullView(name)
	}
	v.BindSlotUniform(render.SlotBounce, gpu.Bytes(&l.uniform))
	v.OnPrepare(func() error {
		l.place(on())
		return nil
	})

	l.addResources()
	l.addResetPass()
	l.addDrawPass()

	l.addInjectPass()
	l.addPropagationPasses()
	v.BindSlot(render.SlotBounce, l.walls.Read(wallBinding), l.bounced.Sampled(bouncedBinding, render.Bilinear()))
	v.AddDebugView("gi", shaders.File("bounce_view.comp"), v.ReadGBuffer()...)
}

// place moves the grid to the culling camera, and gives each cull view its frustum for this frame.
func (l *volume) place(on bool) {
	sun, hasSun := l.view.List.Lights.Sun()
	l.active = on && hasSun
	if !l.active {
		l.uniform = uniform{} // A strength of 0 turns the hook off.
		return
	}
	l.uniform = fitGrid(&l.view.List.CullCamera, *l.settings, sun)
	l.uniform.FirstView = l.cullViews[0].Index
	// A mesh with levels of detail needs none that is finer than a quarter of a cell.
	lens := render.Lens{PixelsPerMetre: 4 / l.uniform.Corner.W()}
	for i, matrix := range l.uniform.Matrices {
		frustum := geom.FrustumOf(matrix)
		if i == sunView {
			frustum = frustum.WithoutNear() // An object between the sun and the grid still casts its shadow.
		}
		l.cullViews[i].Collect(render.Volume{frustum}, lens, render.OnlyCasters|render.NoBlended)
	}
}
