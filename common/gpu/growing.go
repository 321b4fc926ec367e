package gpu

import (
	"fmt"

	"github.com/cairn/cairn/common/vk"
)

// GrowingBuffer is a [GPUOnly] buffer that is filled piece by piece, and that keeps its content when it grows.
// Its copies run just ahead of the next frame, so do not change it while a frame is being recorded.
type GrowingBuffer struct {
	Buffer *Buffer // Buffer is nil at first, and is replaced by each call of Grow.

	device  *Device
	name    string
	usage   vk.BufferUsageFlags
	written uint64 // No byte from this offset on has been written.
}

// NewGrowingBuffer returns a buffer of no size.
func (d *Device) NewGrowingBuffer(name string, usage vk.BufferUsageFlags) *GrowingBuffer {
	return &GrowingBuffer{device: d, name: name, usage: usage | vk.BufferUsageTransferSrcBit | vk.BufferUsageTransferDstBit}
}

// Grow moves the content to a buffer of a larger size, with a copy on the GPU.
func (g *GrowingBuffer) Grow(size uint64) error {
	cmd, err := g.device.uploadCommands()
	if err != nil {
		return err
	}
	larger, err := g.device.NewBuffer(g.name, size, g.usage, GPUOnly)
	if err != nil {
		return err
	}
	if g.written > 0 {
		memoryBarrier(cmd, CopyWrite, CopyRead)
		vk.CmdCopyBuffer(cmd, g.Buffer.Handle, larger.Handle, []vk.BufferCopy{{Size: g.written}})
	}
	g.Buffer.Destroy()
	g.Buffer = larger
	return nil
}

// Upload copies data to an offset.
func (g *GrowingBuffer) Upload(offset uint64, data []byte) error {
	cmd, source, err := g.device.stage(data)
	if err != nil {
		return fmt.Errorf("buffer %s: %w", g.name, err)
	}
	if offset < g.written { // An earlier frame may still be reading these bytes, or an earlier copy writing them.
		memoryBarrier(cmd, Use{Stage: vk.PipelineStage2AllCommandsBit, Access: CopyWrite.Access}, CopyWrite)
	}
	vk.CmdCopyBuffer(cmd, source.Buffer, g.Buffer.Handle, []vk.BufferCopy{{SrcOffset: source.Offset, DstOffset: offset, Size: source.Size}})
	g.written = max(g.written, offset+source.Size)
	return nil
}

// Size returns the buffer's size in bytes.
func (g *GrowingBuffer) Size() uint64 {
	if g.Buffer == nil {
		return 0
	}
	return g.Buffer.Size
}

// Destroy frees the buffer after the frames in flight.
func (g *GrowingBuffer) Destroy() { g.Buffer.Destroy() }
