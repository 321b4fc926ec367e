package bare

import (
	"errors"
	"unsafe"

	"github.com/cairn/cairn/common/vk"
)

const bytesPerPixel = 4

func (c *Capture) allocate(needs vk.MemoryRequirements, wanted vk.MemoryPropertyFlags) (vk.DeviceMemory, error) {
	offered := vk.GetPhysicalDeviceMemoryProperties(c.physical)
	for i := range offered.MemoryTypeCount {
		if needs.MemoryTypeBits&(1<<i) != 0 && offered.MemoryTypes[i].PropertyFlags&wanted == wanted {
			memory, err := vk.AllocateMemory(c.device, &vk.MemoryAllocateInfo{AllocationSize: needs.Size, MemoryTypeIndex: i})
			c.undo = append(c.undo, func() { vk.FreeMemory(c.device, memory) })
			return memory, err
		}
	}
	return 0, errors.New("the device has no memory type for capturing frames")
}

// addImage creates a substitute for an image of a swapchain.
func (c *Capture) addImage() error {
	image, err := vk.CreateImage(c.device, &vk.ImageCreateInfo{
		ImageType: vk.ImageType2D, Format: c.format, Extent: vk.Extent3D{Width: c.extent.Width, Height: c.extent.Height, Depth: 1},
		MipLevels: 1, ArrayLayers: 1, Samples: vk.SampleCount1Bit, Usage: vk.ImageUsageColorAttachmentBit | vk.ImageUsageTransferSrcBit,
	})
	if err != nil {
		return err
	}
	c.Images, c.undo = append(c.Images, image), append(c.undo, func() { vk.DestroyImage(c.device, image) })
	memory, err := c.allocate(vk.GetImageMemoryRequirements(c.device, image), vk.MemoryPropertyDeviceLocalBit)
	if err != nil {
		return err
	}
	return vk.BindImageMemory(c.device, image, memory, 0)
}

// createPixels creates a buffer for one frame, and maps it to c.pixels.
func (c *Capture) createPixels() (vk.Buffer, error) {
	size := uint64(c.extent.Width) * uint64(c.extent.Height) * bytesPerPixel
	buffer, err := vk.CreateBuffer(c.device, &vk.BufferCreateInfo{Size: size, Usage: vk.BufferUsageTransferDstBit})
	if err != nil {
		return 0, err
	}
	c.undo = append(c.undo, func() { vk.DestroyBuffer(c.device, buffer) })
	memory, err := c.allocate(vk.GetBufferMemoryRequirements(c.device, buffer), vk.MemoryPropertyHostVisibleBit|vk.MemoryPropertyHostCoherentBit)
	if err != nil {
		return 0, err
	}
	address, err := vk.MapMemory(c.device, memory, 0, vk.WholeSize)
	if err != nil {
		return 0, err
	}
	c.pixels = unsafe.Slice((*byte)(address), size)
	return buffer, vk.BindBufferMemory(c.device, buffer, memory, 0)
}

// recordCopies records a command buffer for each image, once for all frames.
func (c *Capture) recordCopies(family uint32) error {
	buffer, err := c.createPixels()
	if err != nil {
		return err
	}
	pool, err := vk.CreateCommandPool(c.device, &vk.CommandPoolCreateInfo{QueueFamilyIndex: family})
	if err != nil {
		return err
	}
	c.undo = append(c.undo, func() { vk.DestroyCommandPool(c.device, pool) })
	c.copies, err = vk.AllocateCommandBuffers(c.device, &vk.CommandBufferAllocateInfo{CommandPool: pool, CommandBufferCount: uint32(len(c.Images))})
	for i := 0; err == nil && i < len(c.copies); i++ {
		err = c.recordCopy(c.copies[i], c.Images[i], buffer)
	}
	return err
}

func (c *Capture) recordCopy(cmd vk.CommandBuffer, image vk.Image, buffer vk.Buffer) error {
	if err := vk.BeginCommandBuffer(cmd, &vk.CommandBufferBeginInfo{Flags: vk.CommandBufferUsageSimultaneousUseBit}); err != nil {
		return err
	}
	// The barriers order the copy alone, so that they cannot make up for one that the program lacks.
	const transfer, access = vk.PipelineStage2AllTransferBit, vk.Access2TransferReadBit | vk.Access2TransferWriteBit
	transition := func(from, to vk.ImageLayout) {
		vk.CmdPipelineBarrier2(cmd, &vk.DependencyInfo{
			ImageMemoryBarriers: []vk.ImageMemoryBarrier2{{
				SrcStageMask: transfer, DstStageMask: transfer, DstAccessMask: access, OldLayout: from, NewLayout: to, Image: image,
				SubresourceRange: vk.ImageSubresourceRange{AspectMask: vk.ImageAspectColorBit, LevelCount: 1, LayerCount: 1},
			}},
			BufferMemoryBarriers: []vk.BufferMemoryBarrier2{{
				SrcStageMask: transfer, SrcAccessMask: access, Buffer: buffer, Size: vk.WholeSize,
				DstStageMask: transfer | vk.PipelineStage2HostBit, DstAccessMask: access | vk.Access2HostReadBit,
			}},
		})
	}
	transition(vk.ImageLayoutPresentSrc, vk.ImageLayoutTransferSrcOptimal)
	vk.CmdCopyImageToBuffer(cmd, image, vk.ImageLayoutTransferSrcOptimal, buffer, []vk.BufferImageCopy{{
		ImageSubresource: vk.ImageSubresourceLayers{AspectMask: vk.ImageAspectColorBit, LayerCount: 1},
		ImageExtent:      vk.Extent3D{Width: c.extent.Width, Height: c.extent.Height, Depth: 1},
	}})
	transition(vk.ImageLayoutTransferSrcOptimal, vk.ImageLayoutPresentSrc)
	return vk.EndCommandBuffer(cmd)
}
