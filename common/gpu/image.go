package gpu

import (
	"fmt"
	"slices"

	"github.com/cairn/cairn/common/vk"
)

// bytesPerPixel is the size of an 8-bit RGBA or BGRA pixel.
const bytesPerPixel = 4

// ImageDesc describes an image.
type ImageDesc struct {
	Name      string
	Format    vk.Format
	Extent    vk.Extent2D
	Usage     vk.ImageUsageFlags
	MipLevels uint32 // 0 means 1
	Layers    uint32 // makes it an array of that many images; 0 is a plain image
	Depth     uint32 // makes it a volume of that many slices, with one mip level
	Cube      bool   // makes it a cube of six square faces
}

func (desc ImageDesc) layerCount() uint32 {
	if desc.Cube {
		return 6
	}
	return max(desc.Layers, 1)
}

// Image is a Vulkan image with its memory and a view of all of it. It remembers
// how it was last used, from frame to frame too, to make the next barrier.
type Image struct {
	ImageDesc
	Handle     vk.Image
	View       vk.ImageView
	LayerViews []vk.ImageView // one for each layer of an array, to render into
	LevelViews []vk.ImageView // one for each mip level of a storage image, to write to

	device   *Device
	memory   allocation
	borrowed bool // the handle belongs to a swapchain
	last     Use
}

// NewImage makes an image in GPU memory, whose content is undefined.
func (d *Device) NewImage(desc ImageDesc) (*Image, error) {
	if size, limit := desc.Extent, d.Limits.MaxImageSize; min(size.Width, size.Height) == 0 || max(size.Width, size.Height) > limit {
		return nil, fmt.Errorf("image %s: it is %dx%d, and this device allows 1 to %d a side", desc.Name, size.Width, size.Height, limit)
	}
	if desc.Format == vk.FormatUndefined {
		return nil, fmt.Errorf("image %s: its description has no Format", desc.Name)
	}
	desc.MipLevels = max(desc.MipLevels, 1)
	img := &Image{ImageDesc: desc, device: d}
	kind := vk.ImageType2D
	if desc.Depth > 0 {
		kind = vk.ImageType3D
	}
	var flags vk.ImageCreateFlags
	if desc.Cube {
		flags = vk.ImageCreateCubeCompatibleBit
	}
	var err error
	img.Handle, err = vk.CreateImage(d.Handle, &vk.ImageCreateInfo{
		Flags: flags, ImageType: kind, Format: desc.Format, Extent: img.levelExtent(0),
		MipLevels: desc.MipLevels, ArrayLayers: desc.layerCount(), Samples: vk.SampleCount1Bit,
		Tiling: vk.ImageTilingOptimal, Usage: desc.Usage,
	})
	if err == nil {
		img.memory, err = d.memory.allocate(vk.GetImageMemoryRequirements(d.Handle, img.Handle), GPUOnly, pool{images: true})
	}
	if err == nil {
		err = vk.BindImageMemory(d.Handle, img.Handle, img.memory.block.handle, img.memory.Offset)
	}
	if err == nil {
		err = img.createViews()
	}
	if err != nil {
		img.Destroy()
		return nil, fmt.Errorf("image %s: %w", desc.Name, err)
	}
	return img, nil
}

func (img *Image) createViews() (err error) {
	img.device.setName(vk.ObjectTypeImage, uint64(img.Handle), img.Name)
	whole, kind := img.levels(0, img.MipLevels), vk.ImageViewType2D
	if img.Depth > 0 {
		kind = vk.ImageViewType3D
	} else if img.Cube {
		kind = vk.ImageViewTypeCube
	}
	for layer := range img.Layers {
		one := whole
		one.BaseArrayLayer, one.LayerCount, kind = layer, 1, vk.ImageViewType2DArray
		view, err := img.createView(vk.ImageViewType2D, one)
		if err != nil {
			return err
		}
		img.LayerViews = append(img.LayerViews, view)
	}
	for level := uint32(0); level < img.MipLevels && img.Usage&vk.ImageUsageStorageBit != 0; level++ {
		view, err := img.createView(kind, img.levels(level, 1))
		if err != nil {
			return err
		}
		img.LevelViews = append(img.LevelViews, view)
	}
	img.View, err = img.createView(kind, whole)
	return err
}

func (img *Image) createView(kind vk.ImageViewType, part vk.ImageSubresourceRange) (vk.ImageView, error) {
	d := img.device
	view, err := vk.CreateImageView(d.Handle, &vk.ImageViewCreateInfo{Image: img.Handle, ViewType: kind, Format: img.Format, SubresourceRange: part})
	if err == nil {
		d.setName(vk.ObjectTypeImageView, uint64(view), img.Name)
	}
	return view, err
}

// Bytes returns how much GPU memory the image takes, which for nil is none.
func (img *Image) Bytes() uint64 {
	if img == nil {
		return 0
	}
	return img.memory.Size
}

// Destroy frees the image after the frames in flight.
func (img *Image) Destroy() {
	if img == nil || img.Handle == 0 {
		return
	}
	d, handle, views := img.device, img.Handle, slices.Concat([]vk.ImageView{img.View}, img.LayerViews, img.LevelViews)
	img.Handle, img.View, img.LayerViews, img.LevelViews = 0, 0, nil, nil
	d.retired.add(func() {
		for _, view := range views {
			vk.DestroyImageView(d.Handle, view)
		}
		if !img.borrowed {
			vk.DestroyImage(d.Handle, handle)
			d.memory.free(img.memory)
		}
	})
}

// ReadImage fills texels, which must be of the right length, from one mip level
// of every layer of an image with the TransferSrc usage. It waits for the GPU, so it is for
// tests and tools, and for use between frames.
func (d *Device) ReadImage(img *Image, level uint32, texels []byte) error {
	return d.readBack(texels, func(cmd vk.CommandBuffer, to vk.Buffer) {
		before := img.last
		img.Transition(cmd, CopyRead)
		vk.CmdCopyImageToBuffer(cmd, img.Handle, CopyRead.Layout, to, []vk.BufferImageCopy{img.copyRegion(level)})
		img.Transition(cmd, before)
	})
}

// readBack fills data with what record copies to a buffer.
func (d *Device) readBack(data []byte, record func(vk.CommandBuffer, vk.Buffer)) error {
	buffer, err := d.NewBuffer("read-back", uint64(len(data)), vk.BufferUsageTransferDstBit, GPUToCPU)
	if err != nil {
		return err
	}
	defer buffer.Destroy()
	cmd, err := d.uploadCommands()
	if err != nil {
		return err
	}
	record(cmd, buffer.Handle)
	if err := d.WaitIdle(); err != nil {
		return err
	}
	return buffer.Read(0, data)
}

func (img *Image) aspect() vk.ImageAspectFlags {
	if img.Usage&vk.ImageUsageDepthStencilAttachmentBit != 0 {
		return vk.ImageAspectDepthBit
	}
	return vk.ImageAspectColorBit
}

func (img *Image) level(level uint32) vk.ImageSubresourceLayers {
	return vk.ImageSubresourceLayers{AspectMask: img.aspect(), MipLevel: level, LayerCount: img.layerCount()}
}

func (img *Image) levels(first, count uint32) vk.ImageSubresourceRange {
	return vk.ImageSubresourceRange{AspectMask: img.aspect(), BaseMipLevel: first, LevelCount: count, LayerCount: img.layerCount()}
}

func (img *Image) levelExtent(level uint32) vk.Extent3D {
	return vk.Extent3D{Width: max(img.Extent.Width>>level, 1), Height: max(img.Extent.Height>>level, 1), Depth: max(img.Depth, 1)}
}

func (img *Image) copyRegion(level uint32) vk.BufferImageCopy {
	return vk.BufferImageCopy{ImageSubresource: img.level(level), ImageExtent: img.levelExtent(level)}
}
