package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/vk"
)

// BloomSettings say how much light a lens scatters, and how far.
type BloomSettings struct {
	On        bool
	Strength  float32 `range:"0,1"`    // the share of a bright pixel's light that is scattered
	Threshold float32 `range:"0,10"`   // the brightness at which half of that is
	Spread    float32 `range:"0,1"`    // the share of that which each level passes on to the next wider
	Limit     float32 `range:"1,1000"` // the most that one pixel can scatter from
}

var defaultBloom = BloomSettings{On: true, Strength: 0.5, Threshold: 1.2, Spread: 0.6, Limit: 24}

// bloomLevels halve the picture until a texel is 128 pixels wide.
const bloomLevels = 7

// addBloomPasses blurs the picture down a chain of mip levels and up again, and mixes that in.
func (r *Renderer) addBloomPasses() (err error) {
	chain := r.Graph.Image(gpu.ImageDesc{Name: "bloom", Format: colorFormat, MipLevels: bloomLevels})
	chain.Fit = func(screen vk.Extent2D) vk.Extent2D { // a little larger than it need be, so that every halving is exact
		const coarsest = 1 << bloomLevels
		half := func(pixels uint32) uint32 { return (pixels + coarsest - 1) / coarsest * coarsest / 2 }
		return vk.Extent2D{Width: half(screen.Width), Height: half(screen.Height)}
	}
	add := func(name, variant string, from graph.Use, to *graph.Image, level uint32) {
		var pass *ComputePass
		if err == nil {
			pass, err = r.addCompute(name, shaders.File("bloom.comp", variant), from, to.Stored(outputBinding).Level(level))
		}
		if err != nil {
			return
		}
		pass.When = func() bool { return r.list.Effects.Bloom.On }
		pass.Record = func(frame *gpu.Frame) error {
			s := &r.list.Effects.Bloom
			constants := [...]float32{
				mgl32.Clamp(s.Strength, 0, 1), max(s.Threshold, 1e-4), mgl32.Clamp(s.Spread, 0, 1), max(s.Limit, 1), one(r.list.View == "bloom"),
			}
			pass.Cover(frame, gpu.Bytes(&constants), vk.Extent2D{Width: to.Extent.Width >> level, Height: to.Extent.Height >> level})
			return nil
		}
	}
	source := chain.Sampled(sourceBinding, smooth)
	add("bloom gather", "GATHER", r.color.Fetched(sourceBinding), chain, 0)
	for level := uint32(1); level < bloomLevels; level++ {
		add("bloom down", "DOWN", source.Level(level-1), chain, level)
	}
	for level := uint32(bloomLevels - 1); level > 0; level-- {
		add("bloom up", "UP", source.Level(level), chain, level-1)
	}
	add("bloom mix", "MIX", source.Level(0), r.color, 0)
	return err
}
