package main

import "github.com/cairn/cairn/common/vk"

// wholeImage names every part of an image that has one mip level and one layer.
func wholeImage(aspect vk.ImageAspectFlags) vk.ImageSubresourceRange {
	return vk.ImageSubresourceRange{AspectMask: aspect, LevelCount: 1, LayerCount: 1}
}

func createImageView(cleanup *Cleanup, d *Device, image vk.Image, format vk.Format, aspect vk.ImageAspectFlags) (vk.ImageView, error) {
	view, err := vk.CreateImageView(d.handle, &vk.ImageViewCreateInfo{
		Image: image, ViewType: vk.ImageViewType2D, Format: format, SubresourceRange: wholeImage(aspect),
	})
	cleanup.add(func() { vk.DestroyImageView(d.handle, view) })
	return view, err
}

// Image is an image with memory of its own, and a view of all of it.
type Image struct {
	handle vk.Image
	view   vk.ImageView
}

// createImage creates an image in device-local memory. Its contents and its layout are undefined.
func createImage(cleanup *Cleanup, d *Device, format vk.Format, extent vk.Extent2D,
	usage vk.ImageUsageFlags, aspect vk.ImageAspectFlags) (Image, error) {
	handle, err := vk.CreateImage(d.handle, &vk.ImageCreateInfo{
		ImageType: vk.ImageType2D, Format: format,
		Extent:    vk.Extent3D{Width: extent.Width, Height: extent.Height, Depth: 1},
		MipLevels: 1, ArrayLayers: 1, Samples: vk.SampleCount1Bit,
		Tiling: vk.ImageTilingOptimal, Usage: usage,
	})
	if err != nil {
		return Image{}, err
	}
	cleanup.add(func() { vk.DestroyImage(d.handle, handle) })
	memory, err := allocateMemory(cleanup, d, vk.GetImageMemoryRequirements(d.handle, handle), vk.MemoryPropertyDeviceLocalBit)
	if err != nil {
		return Image{}, err
	}
	if err := vk.BindImageMemory(d.handle, handle, memory, 0); err != nil {
		return Image{}, err
	}
	view, err := createImageView(cleanup, d, handle, format, aspect)
	return Image{handle, view}, err
}
