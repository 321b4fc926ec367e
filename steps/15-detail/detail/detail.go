// Package detail adds levels of detail. Each mesh is simplified when it is imported, and the GPU
// draws each instance at the coarsest level that looks like the full mesh. Its lesson is ../README.md.
package detail

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/shader"
)

//go:embed shaders
var shaderFiles embed.FS

var shaders = shader.NewFolder(shaderFiles, render.GLSL)

// Levels are cached on disk under a hash of this package's source, so they are made again after you edit it.
//
//go:embed *.go
var sourceFiles embed.FS

// Settings are saved with the scene as "detail".
type Settings struct {
	On         bool
	PixelError float32 `range:"0,16"` // A level may differ from the full mesh by this many pixels, or half texels of a shadow map.
}

// Feature returns the feature that adds levels of detail.
func Feature() engine.Feature {
	return engine.Feature{
		Name: "detail", Switches: []string{"lod"}, DebugViews: []string{"lod"},
		Simplifier: asset.NewSimplifier(sourceFiles, Levels),
		Hooks:      []render.Hook{{Slot: render.SlotLevel, Shaders: shaders}},
		Install: func(s *engine.Scene) error {
			settings := engine.Settings(s, "detail", Settings{On: true, PixelError: 1})
			s.OnView(func(v *render.View) {
				addChoice(v, func() float32 {
					return mgl32.Clamp(settings.PixelError, 0, 16) * render.BoolToFloat(settings.On && s.Enabled("lod"))
				})
				addLevelView(v)
			})
			return nil
		},
	}
}

// uniform must match the Detail block in level_hook.glsl.
type uniform struct {
	PixelError float32
	_          [3]float32
}

// addChoice gives the hook its pixel error in each frame.
func addChoice(v *render.View, pixelError func() float32) {
	var u uniform
	v.BindSlotUniform(render.SlotLevel, gpu.Bytes(&u))
	v.OnCollect(func() {
		if now := pixelError(); now != u.PixelError {
			u.PixelError, v.Changes.Everywhere = now, true // The shadows that are kept were drawn at other levels.
		}
	})
}
