package gpu

import "github.com/cairn/cairn/common/vk"

// CopyWithMipmaps records a copy of an image of the same size and format into the first mip level, and filters that down into the others.
// The barriers before it are the caller's: the source must be ready for [CopyRead], and the image for [CopyWrite].
func (img *Image) CopyWithMipmaps(cmd vk.CommandBuffer, source *Image) {
	vk.CmdCopyImage(cmd, source.Handle, CopyRead.Layout, img.Handle, CopyWrite.Layout, []vk.ImageCopy{{
		SrcSubresource: source.level(0), DstSubresource: img.level(0), Extent: img.levelExtent(0),
	}})
	img.fillMipmaps(cmd)
}

// Clear records the filling of an image with zeros. It must have one mip level, and be ready for [ColorWrite].
func (img *Image) Clear(cmd vk.CommandBuffer) {
	vk.CmdBeginRendering(cmd, &vk.RenderingInfo{
		RenderArea: vk.Rect2D{Extent: img.Extent}, LayerCount: 1,
		ColorAttachments: []vk.RenderingAttachmentInfo{{
			ImageView: img.View, ImageLayout: ColorWrite.Layout, LoadOp: vk.AttachmentLoadOpClear, StoreOp: vk.AttachmentStoreOpStore,
		}},
	})
	vk.CmdEndRendering(cmd)
}
