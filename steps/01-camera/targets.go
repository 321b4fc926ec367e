package main

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/vk"
)

// colorFormat holds linear light, which needs more than 8 bits for dark colours and may exceed 1.
const colorFormat = vk.FormatR16G16B16A16Sfloat

// Targets are the images that the scene is drawn into.
type Targets struct {
	Color, Depth *gpu.Image
}

// Resize recreates the images if their size differs from extent.
func (t *Targets) Resize(device *gpu.Device, extent vk.Extent2D) (err error) {
	if t.Depth != nil && t.Depth.Extent == extent {
		return nil
	}
	t.Destroy() // This is safe: common/gpu frees the images only after the frames in flight have finished.
	t.Color, err = device.NewImage(gpu.ImageDesc{
		Name: "color", Format: colorFormat, Extent: extent,
		Usage: vk.ImageUsageColorAttachmentBit | vk.ImageUsageSampledBit,
	})
	if err != nil {
		return err
	}
	t.Depth, err = device.NewImage(gpu.ImageDesc{
		Name: "depth", Format: device.Limits.DepthFormat, Extent: extent,
		Usage: vk.ImageUsageDepthStencilAttachmentBit,
	})
	return err
}

// Begin starts rendering into the targets, clearing both.
func (t *Targets) Begin(cmd vk.CommandBuffer, clearColor [4]float32) {
	// The frames in flight share these images, so these barriers wait until the previous frame has finished with them.
	t.Color.Discard(cmd, gpu.ColorWrite)
	t.Depth.Discard(cmd, gpu.DepthWrite)

	area := vk.Rect2D{Extent: t.Color.Extent}
	vk.CmdBeginRendering(cmd, &vk.RenderingInfo{
		RenderArea: area,
		LayerCount: 1,
		ColorAttachments: []vk.RenderingAttachmentInfo{{
			ImageView: t.Color.View, ImageLayout: gpu.ColorWrite.Layout,
			LoadOp: vk.AttachmentLoadOpClear, StoreOp: vk.AttachmentStoreOpStore,
			ClearValue: vk.ClearColor(clearColor),
		}},
		DepthAttachment: &vk.RenderingAttachmentInfo{
			ImageView: t.Depth.View, ImageLayout: gpu.DepthWrite.Layout,
			LoadOp: vk.AttachmentLoadOpClear, StoreOp: vk.AttachmentStoreOpDontCare,
			ClearValue: vk.ClearDepth(0), // Depth is reversed, so 0 is the far plane.
		},
	})
	gpu.SetViewport(cmd, area)
}

// Destroy frees the images.
func (t *Targets) Destroy() {
	t.Color.Destroy()
	t.Depth.Destroy()
	*t = Targets{}
}
