package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/vk"
)

// FogSettings describe the air.
type FogSettings struct {
	On         bool
	Density    float32 `range:"0,0.3"`      // the share of light that one metre scatters, up to the Base
	Base       float32 `range:"-1000,1000"` // a height
	Thickness  float32 `range:"0.1,10000"`  // metres above that in which the density falls by e
	Anisotropy float32 `range:"-0.9,0.9"`   // how much of the light goes on forwards
	Glow       float32 `range:"0,100"`      // makes lamps light the air more than they truly would
	Samples    int     `range:"1,8"`        // in each slice
	SkyFollows bool    // the sun, and both change colour as it sinks
}

var defaultFog = FogSettings{On: true, Density: 0.004, Thickness: 7, Anisotropy: 0.55, Glow: 10, Samples: 3, SkyFollows: true}

const (
	fogTile   = 8  // pixels along a side of one column of the fog's volume
	fogSlices = 64 // cells in a column
)

// fogUniform is the Fog block of fog.glsl.
type fogUniform struct {
	Skylight, Sunlight, ToSun mgl32.Vec4

	Density, Base, Thickness, Anisotropy, Glow, Samples float32
	_                                                   [2]float32
}

func newFogUniform(list *DrawList) fogUniform {
	s := &list.Effects.Fog
	u := fogUniform{
		Skylight: list.ClearColor.Vec4(0),
		Density:  max(s.Density, 0) * one(s.On), Base: s.Base, Thickness: max(s.Thickness, 0.01),
		Anisotropy: mgl32.Clamp(s.Anisotropy, -0.9, 0.9), Glow: mgl32.Clamp(s.Glow, 0, 100), Samples: float32(min(max(s.Samples, 1), 8)),
	}
	if list.ShowSky { // roughly the average of the whole sky
		u.Skylight = list.Sky.Horizon.Mul(0.35).Add(list.Sky.Zenith.Mul(0.6)).Vec4(0)
	}
	if sun, direction, ok := list.Lights.Sun(); ok {
		u.Sunlight, u.ToSun = list.Lights.uniform.Directional[sun].shine().Vec4(0), direction.Mul(-1).Vec4(0)
	}
	return u
}

func fogImage(g *graph.Graph) *graph.Image {
	volume := g.Image(gpu.ImageDesc{Name: "fog", Format: colorFormat, Depth: fogSlices})
	volume.Fit = func(screen vk.Extent2D) vk.Extent2D {
		return vk.Extent2D{Width: (screen.Width + fogTile - 1) / fogTile, Height: (screen.Height + fogTile - 1) / fogTile}
	}
	return volume
}

// addFogPasses works out the colour of the air between the eye and every point
// in view, and lays it over the opaque objects and the sky. Glass looks it up for itself.
func (r *Renderer) addFogPasses() error {
	scatter, err := r.addCompute("fog scatter", shaders.File("fog_scatter.comp"),
		r.sunlight(), r.lights.Read(lightBinding), r.clusters.Read(clusterBinding), r.fog.Stored(outputBinding).Discard())
	if err != nil {
		return err
	}
	apply, err := r.addCompute("fog", shaders.File("fog.comp"), r.withGBuffer(r.fog.Sampled(fogBinding, smooth), r.color.Stored(outputBinding))...)
	if err != nil {
		return err
	}
	scatter.When = func() bool { return r.list.Effects.Fog.On }
	scatter.Record = func(frame *gpu.Frame) error {
		scatter.Cover(frame, nil, r.fog.Extent)
		return nil
	}
	apply.When = scatter.When
	apply.Record = func(frame *gpu.Frame) error {
		alone := one(r.list.View == "fog")
		apply.Cover(frame, gpu.Bytes(&alone), r.color.Extent)
		return nil
	}
	return nil
}
