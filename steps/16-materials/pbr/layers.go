package pbr

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/vk"
)

// addLayers shades the materials that have glass, clearcoat or sheen, or a reflectance of their own.
func addLayers(v *render.View) {
	v.RelightLayered(shaders.File("layers_opaque.frag"))

	clamped := gpu.SamplerDesc{WrapU: vk.SamplerAddressModeClampToEdge, WrapV: vk.SamplerAddressModeClampToEdge}
	v.BlendLayered(shaders.File("layers_blended.frag"), addBackground(v).Sampled(render.SourceBinding, clamped))
}

// backgroundLevels is the number of mip levels. A texel of the last level is 256 pixels wide.
const backgroundLevels = 9

// addBackground adds passes that copy the picture so far, and blur it down a chain of mip levels.
// Glass reads that copy, because a shader cannot read other pixels of the image that it draws into.
func addBackground(v *render.View) *graph.Image {
	background := v.Graph.Image(gpu.ImageDesc{Name: "background", Format: render.ColorFormat, MipLevels: backgroundLevels})
	needed := false
	background.Fit = func(screen vk.Extent2D) vk.Extent2D {
		const smallest = 1 << (backgroundLevels - 1)
		if !needed { // The forward pass binds the image in every frame, so it is kept small until there is glass.
			return square(smallest)
		}
		return vk.Extent2D{Width: max(screen.Width, smallest), Height: max(screen.Height, smallest)}
	}
	v.OnPrepare(func() error {
		needed = needed || v.TransmissionInView()
		return nil
	})

	add := func(variant string, level uint32, uses ...graph.Use) {
		target := background.Stored(render.OutputBinding).Level(level).Discard()
		pass := v.AddCompute(render.StageBackground, "background", shaders.File("background.comp", variant), append(uses, target)...)
		pass.When = v.TransmissionInView
		pass.Record = func(frame *gpu.Frame) error {
			pass.Cover(frame, nil, vk.Extent2D{Width: background.Extent.Width >> level, Height: background.Extent.Height >> level})
			return nil
		}
	}
	add("COPY", 0, v.Color.Fetched(render.SourceBinding), v.Depth.Fetched(render.DepthBinding))
	for level := uint32(1); level < backgroundLevels; level++ {
		add("DOWN", level, background.Sampled(render.SourceBinding, render.Bilinear()).Level(level-1))
	}
	return background
}
