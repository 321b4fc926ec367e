// Package pbr adds physically based shading: glTF's metal and roughness model,
// and light from the surroundings. Its lesson is ../README.md.
package pbr

import (
	"embed"
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/hdr"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/sky"
	"github.com/cairn/cairn/common/vk"
)

//go:embed shaders
var shaderFiles embed.FS

var shaders = shader.NewFolder(shaderFiles, render.GLSL, sky.GLSL)

// Settings are saved with the scene as "environment".
type Settings struct {
	File      asset.ID `edit:"environment"` // File is a Radiance panorama. Without one, the light comes from the backdrop.
	Intensity float32  `range:"0,16"`       // Intensity multiplies the light, and a panorama as the backdrop too.
	Rotation  float32  `range:"-180,180"`   // Rotation turns the panorama to the right, in degrees.
}

// Feature returns the feature that adds physically based shading, and the flag -environment.
// With it, files that end in .hdr are assets. List it after gi, whose grid tells it where the sky is hidden.
func Feature() engine.Feature {
	var path string
	return engine.Feature{
		Name: "pbr", Switches: []string{"pbr"},
		Hooks:      []render.Hook{{Slot: render.SlotShading, Shaders: shaders}},
		Decoders:   []asset.Decoder{hdr.Decoder()},
		Extensions: model.AllExtensions,
		Flags: func(f engine.Flags) {
			f.StringVar(&path, "environment", "", "light the scene with the Radiance panorama in this `file`, such as builtin:studio.hdr")
		},
		Install: func(s *engine.Scene) error {
			if err := checkOrder(s.Engine.Features); err != nil {
				return err
			}
			settings := addSettings(s)
			if path != "" {
				s.OnStart(func() { settings.File = s.Assets.Library.Resolve(path) })
				s.Fail(s.Assets.Require(path, hdr.Kind))
			}
			file := s.Hold(&settings.File)
			s.OnView(func(v *render.View) { addShading(s, v, settings, file) })
			s.OnView(addLayers)
			return nil
		},
	}
}

// checkOrder makes sure that gi draws its walls before our pass looks for the sky between them.
func checkOrder(features []engine.Feature) error {
	indexOf := func(name string) int {
		return slices.IndexFunc(features, func(f engine.Feature) bool { return f.Name == name })
	}
	if indexOf("gi") > indexOf("pbr") {
		return errors.New("list pbr.Feature after gi.Feature")
	}
	return nil
}

// addSettings registers the settings. Dropping a panorama on the window edits them, so it can be undone.
func addSettings(s *engine.Scene) *Settings {
	settings := &Settings{Intensity: 1}
	saved := edit.RegisterSettings(s.Document, "environment", settings)
	engine.Provide(s, settings)
	s.OnPlace(hdr.Kind, func(file asset.ID) {
		changed := saved.Get()
		changed.File = file
		saved.Set(changed)
	})
	return settings
}

// These bindings belong to the Shading slot. They must equal those in brdf.glsl and surroundings.glsl.
const tableBinding, prefilteredBinding, skyVisibilityBinding = 72, 73, 74

// uniform must match the Environment block in environment.glsl.
type uniform struct {
	On           float32 // At 0, the hook shades as the core does.
	Scale        float32 // Scale multiplies the texels of the cube and of the panorama.
	Rotation     float32 // radians
	KeepsAmbient float32 // At 1, the lights' ambient terms top up a dark environment.
}

// addShading fills the Shading slot of a view, and adds the passes that make what the hook reads.
func addShading(s *engine.Scene, v *render.View, settings *Settings, file *engine.HeldFile) {
	on := s.Switch("pbr")
	env := addEnvironment(v)
	v.BindSlot(render.SlotShading, addBRDFTable(v), env.prefiltered.Sampled(prefilteredBinding, trilinear()), addSkyVisibility(s, v))

	var block uniform
	var panorama *hdr.Image
	v.BindSlotUniform(render.SlotShading, gpu.Bytes(&block))
	v.OnCollect(func() {
		panorama = asset.ValueOf[*hdr.Image](file.Content())
		block = uniform{On: render.BoolToFloat(*on), Scale: mgl32.Clamp(settings.Intensity, 0, 1e6), KeepsAmbient: 1}
		if *on && panorama != nil {
			// Fog, dust and haze take their colour from the backdrop, so that becomes the panorama's average.
			v.List.ShowSky, v.List.ClearColor = false, panorama.Average.Mul(block.Scale)
			block.Scale, block.Rotation, block.KeepsAmbient = block.Scale*panorama.Scale, mgl32.DegToRad(settings.Rotation), 0
		}
	})
	v.OnPrepare(func() error {
		env.schedule(*on, newSource(&v.List, panorama, block.Rotation))
		return nil
	})
}

// tableSize is the width and height of the BRDF table, in texels.
const tableSize = 32

// addBRDFTable adds the pass that fills the table, which changes only with its shader. It returns the hook's use of the table.
func addBRDFTable(v *render.View) graph.Use {
	table := v.Graph.Image(gpu.ImageDesc{Name: "brdf table", Format: render.ColorFormat, Extent: square(tableSize)})
	pass := v.AddCompute(render.StageUpload, "brdf table", shaders.File("brdf_table.comp"), table.Stored(render.OutputBinding).Discard())
	filled, reloads := false, uint64(0)
	pass.When = func() bool { return !filled || reloads != v.Device.ShaderReloads() }
	pass.Record = func(frame *gpu.Frame) error {
		pass.Cover(frame, nil, table.Extent)
		filled, reloads = true, v.Device.ShaderReloads()
		return nil
	}
	return table.Sampled(tableBinding, render.Bilinear())
}

// These must equal CELLS in the lpv.glsl of package gi.
const cellsWide, cellsHigh, cellsDeep = 32, 16, 32

// addSkyVisibility adds the pass that finds where walls and roofs hide the sky. It returns the hook's use of the result.
func addSkyVisibility(s *engine.Scene, v *render.View) graph.Use {
	volume := v.Graph.Image(gpu.ImageDesc{
		Name: "sky visibility", Format: render.ColorFormat, Extent: vk.Extent2D{Width: cellsWide, Height: cellsHigh}, Depth: cellsDeep,
	})
	pass := v.AddCompute(render.StageBeforeLighting, "sky visibility", shaders.File("sky_visibility.comp"), volume.Stored(render.OutputBinding).Discard())
	pass.When = func() bool { return s.Enabled("pbr") && s.HasSwitch("gi") && s.Enabled("gi") }
	pass.Record = func(frame *gpu.Frame) error {
		pass.Dispatch(frame, nil, cellsWide/render.TileSize, cellsHigh/render.TileSize, cellsDeep)
		return nil
	}
	return volume.Sampled(skyVisibilityBinding, render.Bilinear())
}

func square(size uint32) vk.Extent2D { return vk.Extent2D{Width: size, Height: size} }
