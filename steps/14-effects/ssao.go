package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/vk"
)

// SSAOSettings are those of screen-space ambient occlusion.
type SSAOSettings struct {
	On       bool
	Radius   float32 `range:"0.05,5"` // metres within which one surface shades another
	Strength float32 `range:"0,8"`
	Samples  int     `range:"1,32"` // for each pixel
}

var defaultSSAO = SSAOSettings{On: true, Radius: 0.9, Strength: 3, Samples: 12}

// addSSAOPasses works out how much of the ambient light reaches each pixel, from the G-buffer alone.
func (r *Renderer) addSSAOPasses() error {
	noisy := r.Graph.Image(gpu.ImageDesc{Name: "noisy occlusion", Format: vk.FormatR32Sfloat})
	sample, err := r.addCompute("ssao", shaders.File("ssao.comp"), r.withGBuffer(noisy.Stored(outputBinding).Discard())...)
	if err != nil {
		return err
	}
	blur, err := r.addCompute("ssao blur", shaders.File("ssao_blur.comp"),
		r.withGBuffer(noisy.Fetched(sourceBinding), r.openness.Stored(outputBinding).Discard())...)
	if err != nil {
		return err
	}
	sample.When = func() bool { return r.list.Effects.SSAO.On }
	sample.Record = func(frame *gpu.Frame) error {
		s := &r.list.Effects.SSAO
		constants := [...]float32{mgl32.Clamp(s.Radius, 0.05, 5), mgl32.Clamp(s.Strength, 0, 8), float32(min(max(s.Samples, 1), 32))}
		sample.Cover(frame, gpu.Bytes(&constants), noisy.Extent)
		return nil
	}
	blur.When = sample.When
	blur.Record = func(frame *gpu.Frame) error {
		blur.Cover(frame, nil, noisy.Extent)
		return nil
	}
	return nil
}
