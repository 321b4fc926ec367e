package gpu

import (
	"slices"

	"github.com/cairn/cairn/common/vk"
)

// readBack is one request of a frame, and the memory that serves it.
type readBack struct {
	buffer *Buffer
	data   []byte
	done   func(data []byte, counts *Counts)
}

// ReadBack records a copy of the first bytes of a buffer, which must be ready to be
// copied from. Nothing waits for it: done is given them when the frame is known to be
// finished, [FramesInFlight] frames later. It may add to that frame's counts.
func (f *Frame) ReadBack(source *Buffer, bytes uint64, done func(data []byte, counts *Counts)) (err error) {
	if bytes == 0 {
		done(nil, &f.Counts)
		return nil
	}
	s := f.slot
	if s.requested == len(s.readBacks) {
		s.readBacks = append(s.readBacks, readBack{})
	}
	r := &s.readBacks[s.requested]
	if r.buffer == nil || r.buffer.Size < bytes {
		r.buffer.Destroy()
		if r.buffer, err = f.device.NewBuffer("read-back", 2*bytes, vk.BufferUsageTransferDstBit, GPUToCPU); err != nil {
			return err
		}
	}
	r.data, r.done = slices.Grow(r.data[:0], int(bytes))[:bytes], done
	s.requested++
	vk.CmdCopyBuffer(f.Cmd, source.Handle, r.buffer.Handle, []vk.BufferCopy{{Size: bytes}})
	// To the next copy too, which a layer that does not follow fences cannot know to be safe.
	memoryBarrier(f.Cmd, CopyWrite, Use{Stage: vk.PipelineStage2HostBit | CopyWrite.Stage, Access: vk.Access2HostReadBit | CopyWrite.Access})
	return nil
}

// deliver hands over what a finished frame has read back.
func (f *Frames) deliver(s *slot) error {
	for _, r := range s.readBacks[:s.requested] {
		if err := r.buffer.Read(0, r.data); err != nil {
			return err
		}
		r.done(r.data, &s.counts)
	}
	if s.requested > 0 && s.frames > f.counted {
		f.counts, f.counted = s.counts, s.frames
	}
	s.requested = 0
	return nil
}

// Counts returns the work of the newest frame whose counts are complete: the
// latest, unless the GPU has some of its own to report.
func (f *Frames) Counts() Counts { return f.counts }

// Finish waits for the frames in flight, and hands over what they have read back.
func (f *Frames) Finish() error {
	if err := f.device.WaitIdle(); err != nil {
		return err
	}
	for i := range uint64(FramesInFlight) { // the older first
		if err := f.deliver(&f.slots[(f.submitted+i)%FramesInFlight]); err != nil {
			return err
		}
	}
	return nil
}
