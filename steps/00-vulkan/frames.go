package main

import "github.com/cairn/cairn/common/vk"

// framesInFlight is how many frames may be unfinished at once. With two, the CPU records one while the GPU draws the other.
const framesInFlight = 2

// Frame holds what each frame in flight needs for itself.
type Frame struct {
	cmd      vk.CommandBuffer
	acquired vk.Semaphore // This is signalled when the swapchain's image may be drawn to.
	finished vk.Fence     // This is signalled when the GPU has run cmd.
}

func createSemaphore(cleanup *Cleanup, d *Device) (vk.Semaphore, error) {
	semaphore, err := vk.CreateSemaphore(d.handle, &vk.SemaphoreCreateInfo{})
	cleanup.add(func() { vk.DestroySemaphore(d.handle, semaphore) })
	return semaphore, err
}

func createFrame(cleanup *Cleanup, d *Device) (frame Frame, err error) {
	if frame.cmd, err = allocateCommandBuffer(cleanup, d); err != nil {
		return frame, err
	}
	if frame.acquired, err = createSemaphore(cleanup, d); err != nil {
		return frame, err
	}
	// The fence starts signalled, because the first frame has no earlier one to wait for.
	frame.finished, err = vk.CreateFence(d.handle, &vk.FenceCreateInfo{Flags: vk.FenceCreateSignaledBit})
	cleanup.add(func() { vk.DestroyFence(d.handle, frame.finished) })
	return frame, err
}

// submitFrame records a frame, sends it to the GPU and queues it for the screen. It does not wait for it to be drawn.
func (r *Renderer) submitFrame() error {
	d, frame := r.device, r.frames[r.slot]
	if _, err := vk.WaitForFences(d.handle, []vk.Fence{frame.finished}, true, vk.NoTimeout); err != nil {
		return err
	}
	index, err := r.swapchain.acquire(frame.acquired, 0)
	if err != nil {
		return err
	}
	if err := recordCommands(frame.cmd, func(cmd vk.CommandBuffer) { r.recordFrame(cmd, index) }); err != nil {
		return err
	}

	// Reset the fence only when a submission is certain to signal it again.
	if err := vk.ResetFences(d.handle, []vk.Fence{frame.finished}); err != nil {
		return err
	}
	drawn := r.swapchain.drawn[index]
	submit := vk.SubmitInfo2{
		WaitSemaphoreInfos:   []vk.SemaphoreSubmitInfo{{Semaphore: frame.acquired, StageMask: vk.PipelineStage2ColorAttachmentOutputBit}},
		CommandBufferInfos:   []vk.CommandBufferSubmitInfo{{CommandBuffer: frame.cmd}},
		SignalSemaphoreInfos: []vk.SemaphoreSubmitInfo{{Semaphore: drawn, StageMask: vk.PipelineStage2AllCommandsBit}},
	}
	if err := vk.QueueSubmit2(d.queue, []vk.SubmitInfo2{submit}, frame.finished); err != nil {
		return err
	}
	r.slot = (r.slot + 1) % framesInFlight
	return r.swapchain.present(index, drawn)
}
