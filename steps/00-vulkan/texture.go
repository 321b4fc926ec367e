package main

import (
	"image"

	"github.com/cairn/cairn/common/vk"
)

// uploadTexture copies a picture into a new image, and leaves the image ready for fragment shaders to read.
func uploadTexture(cleanup *Cleanup, d *Device, picture *image.NRGBA) (Image, error) {
	temporary := &Cleanup{}
	defer temporary.run()
	staging, err := createStagingBuffer(temporary, d, picture.Pix)
	if err != nil {
		return Image{}, err
	}
	const color = vk.ImageAspectColorBit
	size := vk.Extent2D{Width: uint32(picture.Rect.Dx()), Height: uint32(picture.Rect.Dy())}
	texture, err := createImage(cleanup, d, vk.FormatR8G8B8A8Srgb, size, vk.ImageUsageTransferDstBit|vk.ImageUsageSampledBit, color)
	if err != nil {
		return Image{}, err
	}
	return texture, submitAndWait(d, func(cmd vk.CommandBuffer) {
		transitionImage(cmd, texture.handle, color, unused, copyWrite)
		vk.CmdCopyBufferToImage(cmd, staging, texture.handle, vk.ImageLayoutTransferDstOptimal, []vk.BufferImageCopy{{
			ImageSubresource: vk.ImageSubresourceLayers{AspectMask: color, LayerCount: 1},
			ImageExtent:      vk.Extent3D{Width: size.Width, Height: size.Height, Depth: 1},
		}})
		transitionImage(cmd, texture.handle, color, copyWrite, shaderRead)
	})
}

// createSampler creates a sampler that blends the four nearest texels, and does not wrap round at the edges.
func createSampler(cleanup *Cleanup, d *Device) (vk.Sampler, error) {
	sampler, err := vk.CreateSampler(d.handle, &vk.SamplerCreateInfo{
		MagFilter: vk.FilterLinear, MinFilter: vk.FilterLinear,
		AddressModeU: vk.SamplerAddressModeClampToEdge, AddressModeV: vk.SamplerAddressModeClampToEdge,
	})
	cleanup.add(func() { vk.DestroySampler(d.handle, sampler) })
	return sampler, err
}
