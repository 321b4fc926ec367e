// Package fog adds air that scatters light, with shafts of sunlight and glowing
// lamps, and a sky that follows the sun. Its lesson is ../README.md.
package fog

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

//go:embed shaders
var shaderFiles embed.FS

var shaders = shader.NewFolder(shaderFiles, render.GLSL)

// Settings describe the air. They are saved with the scene as "fog".
type Settings struct {
	On         bool
	Density    float32 `range:"0,0.3"`      // the fraction of light that one metre scatters, up to the Base
	Base       float32 `range:"-1000,1000"` // the height above which the fog thins
	Thickness  float32 `range:"0.1,10000"`  // the metres of height in which the density falls by a factor of e
	Anisotropy float32 `range:"-0.9,0.9"`   // how much of the scattered light goes on forwards
	Glow       float32 `range:"0,100"`      // makes lamps light the air more than they truly would
	Samples    int     `range:"1,8"`        // in each slice of the volume
	SkyFollows bool    // the sky's sun follows the sunlight, and both change colour as it sinks
}

// Feature returns the fog. Its flag is -sun.
func Feature() engine.Feature {
	var sunAngles []float32
	return engine.Feature{
		Name: "fog", Switches: []string{"fog"}, DebugViews: []string{"fog"},
		Hooks: []render.Hook{{Slot: render.SlotFog, Shaders: shaders}},
		Flags: func(f engine.Flags) {
			f.Numbers(&sunAngles, "sun", "put the sun at this `yaw,pitch`, in degrees, as a camera would look at it", 2)
		},
		Install: func(s *engine.Scene) error {
			settings := engine.Settings(s, "fog", Settings{On: true, Density: 0.004, Thickness: 7, Anisotropy: 0.55, Glow: 10, Samples: 3, SkyFollows: true})
			on := func() bool { return settings.On && s.Enabled("fog") }
			if sunAngles != nil {
				s.OnStart(func() { placeSun(s.Entities, sunAngles[0], sunAngles[1]) })
			}
			s.OnView(func(v *render.View) {
				addPasses(v, settings, on)
				v.OnCollect(func() {
					if on() && settings.SkyFollows {
						followSun(&v.List)
					}
				})
			})
			return nil
		},
	}
}

const (
	tile        = 8  // pixels along a side of one column of the fog's volume
	depthSlices = 64 // cells in a column

	volumeBinding = 48 // the first of the Fog slot's, as in fog_hook.glsl
)

// uniform is the Fog block of fog.glsl.
type uniform struct {
	Density, Base, Thickness, Anisotropy, Glow, Samples float32
	_                                                   [2]float32
}

func newUniform(s *Settings, on bool) uniform {
	return uniform{
		Density: max(s.Density, 0) * render.BoolToFloat(on), Base: s.Base, Thickness: max(s.Thickness, 0.01),
		Anisotropy: mgl32.Clamp(s.Anisotropy, -0.9, 0.9), Glow: mgl32.Clamp(s.Glow, 0, 100), Samples: float32(min(max(s.Samples, 1), 8)),
	}
}

// addPasses works out the colour of the air between the eye and every point in view, and lays
// it over the opaque objects and the sky. What is see-through looks it up for itself, through the hook.
func addPasses(v *render.View, settings *Settings, on func() bool) {
	volume := v.Graph.Image(gpu.ImageDesc{Name: "fog", Format: render.ColorFormat, Depth: depthSlices})
	volume.Fit = func(screen vk.Extent2D) vk.Extent2D {
		return vk.Extent2D{Width: (screen.Width + tile - 1) / tile, Height: (screen.Height + tile - 1) / tile}
	}
	var block uniform
	v.BindSlot(render.SlotFog, volume.Sampled(volumeBinding, render.Bilinear()))
	v.BindSlotUniform(render.SlotFog, gpu.Bytes(&block))
	v.OnPrepare(func() error {
		block = newUniform(settings, on())
		return nil
	})

	scatter := v.AddCompute(render.StageAtmosphere, "fog scatter", shaders.File("fog_scatter.comp"), v.ReadLights(volume.Stored(render.OutputBinding).Discard())...)
	scatter.When = on
	scatter.Record = func(frame *gpu.Frame) error {
		scatter.Cover(frame, nil, volume.Extent)
		return nil
	}

	apply := v.AddCompute(render.StageAtmosphere, "fog", shaders.File("fog.comp"), v.ReadGBuffer(v.Color.Stored(render.OutputBinding))...)
	apply.When = on
	apply.Record = func(frame *gpu.Frame) error {
		alone := render.BoolToFloat(v.DebugViewIs("fog"))
		apply.Cover(frame, gpu.Bytes(&alone), v.Size)
		return nil
	}
}
