package gpu

import (
	"errors"
	"image"

	"github.com/cairn/cairn/common/vk"
)

// keptFrame is a copy of the latest frame. A presented image belongs to the
// display, and we do not know which frame is the last until it has gone there.
type keptFrame struct {
	buffer *Buffer
	extent vk.Extent2D
}

func (k *keptFrame) record(frame *Frame) (err error) {
	if k == nil {
		return nil
	}
	target := frame.Target
	if k.extent != target.Extent {
		k.buffer.Destroy()
		size := uint64(target.Extent.Width) * uint64(target.Extent.Height) * bytesPerPixel
		k.buffer, err = frame.device.NewBuffer("kept frame", size, vk.BufferUsageTransferDstBit|vk.BufferUsageTransferSrcBit, GPUOnly)
		if err != nil {
			return err
		}
		k.extent = target.Extent
	}
	target.Transition(frame.Cmd, CopyRead)
	memoryBarrier(frame.Cmd, CopyWrite, CopyWrite) // after the previous frame's copy
	vk.CmdCopyImageToBuffer(frame.Cmd, target.Handle, CopyRead.Layout, k.buffer.Handle, []vk.BufferImageCopy{target.copyRegion(0)})
	return nil
}

// Screenshot waits for the latest frame and returns it as it was shown. It needs
// KeepLast in the configuration.
func (f *Frames) Screenshot() (*image.NRGBA, error) {
	k := f.kept
	if k == nil || k.buffer == nil {
		return nil, errors.New("no frame was drawn")
	}
	picture := image.NewNRGBA(image.Rect(0, 0, int(k.extent.Width), int(k.extent.Height)))
	err := f.device.readBack(picture.Pix, func(cmd vk.CommandBuffer, to vk.Buffer) {
		memoryBarrier(cmd, CopyWrite, CopyRead)
		vk.CmdCopyBuffer(cmd, k.buffer.Handle, to, []vk.BufferCopy{{Size: k.buffer.Size}})
	})
	if err != nil {
		return nil, err
	}
	blueFirst := f.Format() == vk.FormatB8G8R8A8Unorm || f.Format() == vk.FormatB8G8R8A8Srgb
	for pixel := picture.Pix; len(pixel) > 0; pixel = pixel[bytesPerPixel:] {
		if blueFirst {
			pixel[0], pixel[2] = pixel[2], pixel[0]
		}
		pixel[3] = 0xff // the display ignores alpha
	}
	return picture, nil
}
