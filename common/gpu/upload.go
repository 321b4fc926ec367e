package gpu

import (
	"fmt"
	"image"
	"math/bits"

	"github.com/cairn/cairn/common/vk"
)

// uploads gathers copies in one command buffer, which is submitted just ahead
// of the next frame. So an upload does not wait for the GPU, and what it makes
// can be drawn with at once.
type uploads struct {
	cmd    vk.CommandBuffer // 0 while there are none
	staged int              // bytes
	copies int              // in cmd
}

// maxStagedBytes bounds the staging memory of a long load: beyond it, we do wait.
const maxStagedBytes = 64 << 20

// maxCopies bounds a command buffer, since the validation layer's time grows with the square of its length.
const maxCopies = 256

// stage puts data where a copy command can read it, and returns where to record that command.
func (d *Device) stage(data []byte) (vk.CommandBuffer, Range, error) {
	if d.uploads.staged > maxStagedBytes && !d.retired.recording {
		if err := d.WaitIdle(); err != nil {
			return 0, Range{}, err
		}
	}
	if staged := d.uploads.staged; d.uploads.copies >= maxCopies && !d.retired.recording {
		if err := d.submitUploads(); err != nil {
			return 0, Range{}, err
		}
		d.uploads.staged = staged // That memory is still in use.
	}
	d.uploads.copies++
	d.uploads.staged += len(data)
	source, err := d.Transient(data)
	if err != nil {
		return 0, Range{}, err
	}
	cmd, err := d.uploadCommands()
	return cmd, source, err
}

func (d *Device) uploadCommands() (cmd vk.CommandBuffer, err error) {
	if d.uploads.cmd == 0 {
		if d.uploads.cmd, err = d.allocateCommandBuffer("uploads"); err == nil {
			err = beginCommands(d.uploads.cmd)
		}
	}
	return d.uploads.cmd, err
}

func (d *Device) submitUploads() error {
	cmd := d.uploads.cmd
	if cmd == 0 {
		return nil
	}
	d.uploads = uploads{}
	d.retired.add(func() { vk.FreeCommandBuffers(d.Handle, d.commands, []vk.CommandBuffer{cmd}) })
	// One barrier shows every copy to whatever reads it later, the CPU included.
	memoryBarrier(cmd, CopyWrite, Use{
		Stage: vk.PipelineStage2AllCommandsBit | vk.PipelineStage2HostBit, Access: vk.Access2MemoryReadBit | vk.Access2HostReadBit,
	})
	if err := vk.EndCommandBuffer(cmd); err != nil {
		return err
	}
	return vk.QueueSubmit2(d.queue, []vk.SubmitInfo2{{CommandBufferInfos: []vk.CommandBufferSubmitInfo{{CommandBuffer: cmd}}}}, 0)
}

// UploadBuffer makes a [GPUOnly] buffer that holds data.
func (d *Device) UploadBuffer(name string, usage vk.BufferUsageFlags, data []byte) (*Buffer, error) {
	buffer, err := d.NewBuffer(name, uint64(len(data)), usage|vk.BufferUsageTransferDstBit, GPUOnly)
	if err != nil {
		return nil, err
	}
	cmd, source, err := d.stage(data)
	if err != nil {
		buffer.Destroy()
		return nil, fmt.Errorf("buffer %s: %w", name, err)
	}
	vk.CmdCopyBuffer(cmd, source.Buffer, buffer.Handle, []vk.BufferCopy{{SrcOffset: source.Offset, Size: source.Size}})
	return buffer, nil
}

// ColorSpace says what the bytes of a texture mean.
type ColorSpace int

// The colour spaces.
const (
	SRGB   ColorSpace = iota // colours; sampling decodes them to linear light
	Linear                   // data, such as normals; sampling leaves it alone
)

// UploadTexture makes an image with a full chain of mipmaps, ready for shaders to sample.
func (d *Device) UploadTexture(name string, picture *image.NRGBA, space ColorSpace) (*Image, error) {
	desc := ImageDesc{
		Name:   name,
		Format: vk.FormatR8G8B8A8Srgb,
		Extent: vk.Extent2D{Width: uint32(picture.Rect.Dx()), Height: uint32(picture.Rect.Dy())},
		Usage:  vk.ImageUsageSampledBit | vk.ImageUsageTransferDstBit | vk.ImageUsageTransferSrcBit,
	}
	desc.MipLevels = uint32(bits.Len32(max(desc.Extent.Width, desc.Extent.Height)))
	if space == Linear {
		desc.Format = vk.FormatR8G8B8A8Unorm
	}
	texture, err := d.NewImage(desc)
	if err != nil {
		return nil, err
	}
	cmd, source, err := d.stage(picture.Pix)
	if err != nil {
		texture.Destroy()
		return nil, fmt.Errorf("image %s: %w", name, err)
	}
	texture.Discard(cmd, CopyWrite)
	region := texture.copyRegion(0)
	region.BufferOffset, region.BufferRowLength = source.Offset, uint32(picture.Stride/bytesPerPixel)
	vk.CmdCopyBufferToImage(cmd, source.Buffer, texture.Handle, CopyWrite.Layout, []vk.BufferImageCopy{region})
	texture.fillMipmaps(cmd)
	texture.Transition(cmd, ShaderRead)
	return texture, nil
}

// fillMipmaps shrinks each level into the next. A blit filters an sRGB image in
// linear light, so distant surfaces keep their brightness.
func (img *Image) fillMipmaps(cmd vk.CommandBuffer) {
	corners := func(level uint32) [2]vk.Offset3D {
		size := img.levelExtent(level)
		return [2]vk.Offset3D{{}, {X: int32(size.Width), Y: int32(size.Height), Z: 1}}
	}
	for level := range img.MipLevels {
		if level > 0 {
			vk.CmdBlitImage(cmd, img.Handle, CopyRead.Layout, img.Handle, CopyWrite.Layout, []vk.ImageBlit{{
				SrcSubresource: img.level(level - 1), SrcOffsets: corners(level - 1),
				DstSubresource: img.level(level), DstOffsets: corners(level),
			}}, vk.FilterLinear)
		}
		img.barrier(cmd, CopyWrite, CopyRead, img.levels(level, 1))
	}
	img.last = CopyRead
}
