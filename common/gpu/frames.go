package gpu

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/cairn/cairn/common/vk"
)

// FramesInFlight is how many frames the CPU may start before the first has
// finished. With two, it records one while the GPU draws the other.
const FramesInFlight = 2

// acquireLimit keeps the loop turning if a hidden window is given no images.
const acquireLimit = 250 * time.Millisecond

// FramesConfig says how frames are shown.
type FramesConfig struct {
	Window   Window      // nil for the window that the device was opened for, if any
	Extent   vk.Extent2D // the size to draw at if the device has no window
	VSync    bool
	KeepLast bool // copy each frame aside, for [Frames.Screenshot]
}

// Frames paces the CPU against the GPU and one window's display. It follows the window's size by itself.
// A device may have any number, of which one at a time is between Begin and End.
type Frames struct {
	device    *Device
	swapchain swapchain
	slots     [FramesInFlight]slot
	kept      *keptFrame // nil unless KeepLast
	frame     Frame
	submitted uint64 // Only this window's frames count, so that it takes its slots in turn whatever the others do.
	holding   bool   // An image has been acquired, and its frame has not begun.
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
	frames   uint64       // how many of the device's frames are finished once it is
	timer    timer

	counts    Counts
	readBacks []readBack // kept for their memory
	requested int        // how many of them are this frame's
}

// Frame is a frame that is being recorded. It is valid until [Frames.End].
type Frame struct {
	Cmd    vk.CommandBuffer
	Slot   int    // below FramesInFlight: which copy of this window's per-frame data is free to write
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

// NewFrames prepares to draw to a window, or to memory if the device has none.
func (d *Device) NewFrames(config FramesConfig) (*Frames, error) {
	if config.Window == nil {
		config.Window = d.window
	}
	if config.Window == nil {
		return d.newFrames(config, &offscreenPresenter{device: d, extent: config.Extent})
	}
	p, err := newWindowPresenter(d, config.Window)
	if err != nil {
		return nil, err
	}
	return d.newFrames(config, p)
}

func (d *Device) newFrames(config FramesConfig, p presenter) (*Frames, error) {
	support, err := p.query()
	var format vk.Format
	if err == nil {
		format, err = support.chooseFormat()
	}
	if err != nil {
		p.destroy()
		return nil, err
	}
	f := &Frames{device: d, swapchain: swapchain{
		device: d, presenter: p, format: format, usage: vk.ImageUsageColorAttachmentBit, vsync: config.VSync, stale: true,
	}}
	d.setFrames(append(d.frames, f))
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

func (d *Device) setFrames(frames []*Frames) {
	d.frames, d.retired.others = frames, uint64(max(len(frames)-1, 0))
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

// SetPaced says whether the program keeps this window to its display's rate by itself, as it must when it has several.
// Presenting then does not wait for the display, if the driver has a mode that does not.
func (f *Frames) SetPaced(paced bool) {
	if c := &f.swapchain; c.paced != paced {
		c.paced, c.stale = paced, c.stale || c.vsync
	}
}

// Ready reports whether there is a free slot and an image, and waits for neither. If so, it keeps them for the next Begin.
func (f *Frames) Ready() (bool, error) { return f.acquire(0, 0) }

// acquire takes the next slot and an image, unless one of them takes longer than its limit.
func (f *Frames) acquire(slotNanoseconds uint64, imageLimit time.Duration) (bool, error) {
	d := f.device
	if d.retired.recording {
		return false, errors.New("a frame was begun before the last one ended")
	}
	if f.holding {
		return true, nil
	}
	if drawable, err := f.swapchain.refresh(); !drawable {
		return false, err
	}
	s := &f.slots[f.submitted%FramesInFlight]
	if status, err := vk.WaitForFences(d.Handle, []vk.Fence{s.finished}, true, slotNanoseconds); err != nil || status == vk.Timeout {
		return false, err
	}
	d.retired.finished(s.frames)

	image, status, acquireErr := f.swapchain.presenter.acquire(s.ready, imageLimit)
	if err := f.swapchain.note(status, acquireErr); acquireErr != nil || status == vk.Timeout || status == vk.NotReady {
		return false, err
	}
	f.index, f.acquired, f.holding = image, f.swapchain.images[image], true
	f.acquired.last = Use{Stage: ColorWrite.Stage} // the stage at which submit waits for s.ready
	return true, nil
}

// Begin waits for a free slot and an image, and starts recording. It returns
// nil if there is nothing to draw to just now, as when the window is minimised
// or changing size: carry on with the loop and try again.
func (f *Frames) Begin() (*Frame, error) {
	if acquired, err := f.acquire(vk.NoTimeout, acquireLimit); !acquired {
		return nil, err
	}
	d, index := f.device, int(f.submitted%FramesInFlight)
	s := &f.slots[index]
	if err := f.deliver(s); err != nil {
		return nil, err
	}
	if err := s.timer.collect(d, &f.timings); err != nil {
		return nil, err
	}
	if err := beginCommands(s.cmd); err != nil {
		return nil, err
	}
	d.retired.recording, f.holding = true, false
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
	f.submitted++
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
	if f.holding { // The semaphore may not be destroyed while the display has yet to signal it.
		wait := []vk.SemaphoreSubmitInfo{{Semaphore: f.slots[f.submitted%FramesInFlight].ready, StageMask: vk.PipelineStage2AllCommandsBit}}
		_ = vk.QueueSubmit2(d.queue, []vk.SubmitInfo2{{WaitSemaphoreInfos: wait}}, 0)
	}
	f.device, d.retired.recording = nil, false
	d.setFrames(slices.DeleteFunc(d.frames, func(other *Frames) bool { return other == f }))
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
