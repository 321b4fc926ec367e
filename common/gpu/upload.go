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
	d.uploadedBytes += uint64(len(data))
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

// UploadedBytes returns how many bytes have been uploaded since the device was opened.
func (d *Device) UploadedBytes() uint64 { return d.uploadedBytes }

// PieceBytes is the size of the largest [Piece]. One takes well under a millisecond.
const PieceBytes = 256 << 10

// Piece is a part of an upload. The pieces of one upload must be copied in order, but need not be in one frame.
type Piece struct {
	Bytes int
	Copy  func() error
}

// CopyPieces does a whole upload at once.
func CopyPieces(pieces []Piece) error {
	for _, piece := range pieces {
		if err := piece.Copy(); err != nil {
			return err
		}
	}
	return nil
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
	texture, pieces, err := d.PlanTexture(name, picture, space)
	if err == nil {
		err = CopyPieces(pieces)
	}
	if err != nil {
		texture.Destroy()
		return nil, err
	}
	return texture, nil
}

// PlanTexture is [Device.UploadTexture] in pieces, each of some rows. The image may be sampled once all are copied.
func (d *Device) PlanTexture(name string, picture *image.NRGBA, space ColorSpace) (*Image, []Piece, error) {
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
		return nil, nil, err
	}
	var pieces []Piece
	height, step := picture.Rect.Dy(), max(PieceBytes/picture.Stride, 1)
	for top := 0; top < height; top += step {
		rows := min(step, height-top)
		data := picture.Pix[top*picture.Stride:][:(rows-1)*picture.Stride+picture.Rect.Dx()*bytesPerPixel]
		pieces = append(pieces, Piece{len(data), func() error { return texture.uploadRows(top, rows, picture.Stride, data) }})
	}
	return texture, pieces, nil
}

// uploadRows fills some rows of the first mip level. After the last row, it makes the other levels.
func (img *Image) uploadRows(top, rows, stride int, data []byte) error {
	cmd, source, err := img.device.stage(data)
	if err != nil {
		return fmt.Errorf("image %s: %w", img.Name, err)
	}
	if top == 0 {
		img.Discard(cmd, CopyWrite)
	}
	region := img.copyRegion(0)
	region.BufferOffset, region.BufferRowLength = source.Offset, uint32(stride/bytesPerPixel)
	region.ImageOffset.Y, region.ImageExtent.Height = int32(top), uint32(rows)
	vk.CmdCopyBufferToImage(cmd, source.Buffer, img.Handle, CopyWrite.Layout, []vk.BufferImageCopy{region})
	if top+rows == int(img.Extent.Height) {
		img.fillMipmaps(cmd)
		img.Transition(cmd, ShaderRead)
	}
	return nil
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
