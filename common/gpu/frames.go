package gpu

import (
	"errors"
	"fmt"

	"github.com/cairn/cairn/common/vk"
)

// FramesInFlight is how many frames the CPU may start before the first has
// finished. With two, it records one while the GPU draws the other.
const FramesInFlight = 2

// FramesConfig says how frames are shown.
type FramesConfig struct {
	Extent   vk.Extent2D // the size to draw at if the device has no window
	VSync    bool
	KeepLast bool // copy each frame aside, for [Frames.Screenshot]
}

// Frames paces the CPU against the GPU and the display. It follows the
// window's size by itself.
type Frames struct {
	device    *Device
	swapchain swapchain
	slots     [FramesInFlight]slot
	kept      *keptFrame // nil unless KeepLast
	frame     Frame
	acquired  swapImage
	index     uint32 // of the acquired image
	timings   Timings
	counts    Counts
	counted   uint64 // how many frames there had been with the one that counts is of
}

// slot holds what one frame in flight needs for itself.
type slot struct {
	cmd      vk.CommandBuffer
	ready    vk.Semaphore // signalled when the acquired image may be drawn to
	finished vk.Fence     // signalled when the GPU is done with this slot
	frames   uint64       // how many frames are finished once it is
	timer    timer

	counts    Counts
	readBacks []readBack // kept for their memory
	requested int        // how many of them are this frame's
}

// Frame is a frame that is being recorded. It is valid until [Frames.End].
type Frame struct {
	Cmd    vk.CommandBuffer
	Slot   int    // below FramesInFlight: which copy of per-frame data is free to write
	Target *Image // what will be shown; discard it and draw
	Counts Counts

	device *Device
	slot   *slot
}

// Counts is a frame's work, added up by the code that records it.
type Counts struct {
	DrawCalls        int
	Instances        int // objects that the renderer was given
	VisibleInstances int // objects that it drew
	Triangles        int // in those objects
	Lights           int
}

// Area returns the whole of the frame's target.
func (f *Frame) Area() vk.Rect2D { return vk.Rect2D{Extent: f.Target.Extent} }

// Aspect returns the target's width over its height.
func (f *Frame) Aspect() float32 {
	return float32(f.Target.Extent.Width) / float32(f.Target.Extent.Height)
}

// NewFrames prepares to draw to the device's window, or to memory if it has none.
// A device has one Frames at a time.
func (d *Device) NewFrames(config FramesConfig) (*Frames, error) {
	if d.window == nil {
		return d.newFrames(config, &offscreenPresenter{device: d, extent: config.Extent})
	}
	return d.newFrames(config, &windowPresenter{device: d})
}

func (d *Device) newFrames(config FramesConfig, p presenter) (*Frames, error) {
	support, err := p.query()
	if err != nil {
		return nil, err
	}
	format, err := support.chooseFormat()
	if err != nil {
		return nil, err
	}
	f := &Frames{device: d, swapchain: swapchain{
		device: d, presenter: p, format: format, usage: vk.ImageUsageColorAttachmentBit, vsync: config.VSync, stale: true,
	}}
	if config.KeepLast {
		f.kept = &keptFrame{}
		f.swapchain.usage |= vk.ImageUsageTransferSrcBit
	}
	for i := range f.slots {
		if err := f.slots[i].create(d, fmt.Sprint("frame ", i)); err != nil {
			f.Destroy()
			return nil, err
		}
	}
	return f, nil
}

func (s *slot) create(d *Device, name string) (err error) {
	if s.cmd, err = d.allocateCommandBuffer(name); err != nil {
		return err
	}
	if s.ready, err = vk.CreateSemaphore(d.Handle, &vk.SemaphoreCreateInfo{}); err != nil {
		return err
	}
	if s.finished, err = vk.CreateFence(d.Handle, &vk.FenceCreateInfo{Flags: vk.FenceCreateSignaledBit}); err != nil {
		return err
	}
	return s.timer.create(d)
}

// Format returns the format of every frame's Target.
func (f *Frames) Format() vk.Format { return f.swapchain.format }

// Begin waits for a free slot and an image, and starts recording. It returns
// nil if there is nothing to draw to just now, as when the window is minimised
// or changing size: carry on with the loop and try again.
func (f *Frames) Begin() (*Frame, error) {
	d := f.device
	if d.retired.recording {
		return nil, errors.New("a frame was begun before the last one ended")
	}
	if drawable, err := f.swapchain.refresh(); !drawable {
		return nil, err
	}
	index := int(d.retired.frame % FramesInFlight)
	s := &f.slots[index]
	if _, err := vk.WaitForFences(d.Handle, []vk.Fence{s.finished}, true, vk.NoTimeout); err != nil {
		return nil, err
	}
	d.retired.finished(s.frames)
	if err := f.deliver(s); err != nil {
		return nil, err
	}
	if err := s.timer.collect(d, &f.timings); err != nil {
		return nil, err
	}

	image, status, acquireErr := f.swapchain.presenter.acquire(s.ready)
	if err := f.swapchain.note(status, acquireErr); acquireErr != nil || status == vk.Timeout || status == vk.NotReady {
		return nil, err
	}
	f.index, f.acquired = image, f.swapchain.images[image]
	f.acquired.last = Use{Stage: ColorWrite.Stage} // the stage at which submit waits for s.ready

	if err := beginCommands(s.cmd); err != nil {
		return nil, err
	}
	d.retired.recording = true
	s.timer.start(s.cmd)
	f.frame = Frame{Cmd: s.cmd, Slot: index, Target: f.acquired.Image, device: d, slot: s}
	return &f.frame, nil
}

// End submits the frame and presents it.
func (f *Frames) End() error {
	d, s := f.device, &f.slots[f.frame.Slot]
	if !d.retired.recording {
		return errors.New("a frame was ended without being begun")
	}
	s.timer.stop(s.cmd)
	if err := f.kept.record(&f.frame); err != nil {
		return err
	}
	f.acquired.Transition(s.cmd, Use{Stage: vk.PipelineStage2AllCommandsBit, Layout: f.swapchain.presenter.finalLayout()})
	if err := vk.EndCommandBuffer(s.cmd); err != nil {
		return err
	}
	if err := d.submitUploads(); err != nil {
		return err
	}
	// Only now is a submit certain. A fence reset any earlier might never be signalled again.
	if err := vk.ResetFences(d.Handle, []vk.Fence{s.finished}); err != nil {
		return err
	}
	err := vk.QueueSubmit2(d.queue, []vk.SubmitInfo2{{
		WaitSemaphoreInfos:   []vk.SemaphoreSubmitInfo{{Semaphore: s.ready, StageMask: ColorWrite.Stage}},
		CommandBufferInfos:   []vk.CommandBufferSubmitInfo{{CommandBuffer: s.cmd}},
		SignalSemaphoreInfos: []vk.SemaphoreSubmitInfo{{Semaphore: f.acquired.drawn, StageMask: vk.PipelineStage2AllCommandsBit}},
	}}, s.finished)
	if err != nil {
		return err
	}
	d.retired.frame++
	d.retired.recording, s.frames = false, d.retired.frame
	if s.counts = f.frame.Counts; s.requested == 0 {
		f.counts, f.counted = s.counts, s.frames
	}
	return f.swapchain.note(f.swapchain.presenter.present(f.index, f.acquired.drawn))
}

// Destroy waits for the GPU and frees the frames and their images.
func (f *Frames) Destroy() {
	if f == nil || f.device == nil {
		return
	}
	d := f.device
	f.device, d.retired.recording = nil, false
	f.swapchain.destroyImages()
	for _, s := range f.slots {
		for _, r := range s.readBacks {
			r.buffer.Destroy()
		}
	}
	_ = d.WaitIdle() // a lost device is idle too, and Close reports it
	f.swapchain.presenter.destroy()
	if f.kept != nil {
		f.kept.buffer.Destroy()
	}
	for _, s := range f.slots {
		vk.FreeCommandBuffers(d.Handle, d.commands, []vk.CommandBuffer{s.cmd})
		vk.DestroySemaphore(d.Handle, s.ready)
		vk.DestroyFence(d.Handle, s.finished)
		vk.DestroyQueryPool(d.Handle, s.timer.pool)
	}
}
