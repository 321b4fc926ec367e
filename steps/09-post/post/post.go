// Package post adds four effects that work on the picture rather than on the scene: ambient
// occlusion, bloom, tone mapping and anti-aliasing. Its lesson is ../README.md.
package post

import (
	"embed"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/shader"
)

//go:embed shaders
var shaderFiles embed.FS

var shaders = shader.NewFolder(shaderFiles, render.GLSL)

// Feature returns the four effects as one feature. Each effect has saved settings, a switch for -off and a debug view.
func Feature() engine.Feature {
	names := []string{"ssao", "bloom", "tonemap", "fxaa"}
	return engine.Feature{
		Name: "post", Switches: names, DebugViews: names,
		Hooks: []render.Hook{{Slot: render.SlotAmbientOcclusion, Shaders: shaders}},
		Install: func(s *engine.Scene) error {
			addSSAO(s)
			addBloom(s)
			addTonemap(s)
			addFXAA(s)
			return nil
		},
	}
}
