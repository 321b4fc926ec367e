package bare

import (
	"image"
	"slices"

	"github.com/cairn/cairn/common/vk"
)

// substituteCount is the number of images in a headless run. It differs from
// the number of frames in flight, so that a program that confuses the two fails.
const substituteCount = 3

// Capture sees each frame on its way to the screen, counts it, and copies it for -screenshot.
// In a headless run it also takes the place of the swapchain.
type Capture struct {
	// Images are those that the program draws to.
	Images []vk.Image

	app      *App
	physical vk.PhysicalDevice
	device   vk.Device
	queue    vk.Queue
	format   vk.Format
	extent   vk.Extent2D
	undo     []func()

	copies []vk.CommandBuffer // Each copies one of the images to pixels.
	pixels []byte
	frames int

	acquireSemaphores, presentSemaphores map[vk.Semaphore]bool
}

// NewCapture starts to capture a swapchain's images, which are presented on the first queue of a family.
// In a headless run, images is empty and the capture creates its own.
func (a *App) NewCapture(physical vk.PhysicalDevice, device vk.Device, family uint32,
	format vk.Format, extent vk.Extent2D, images []vk.Image) (_ *Capture, err error) {
	c := &Capture{
		Images: images, app: a, physical: physical, device: device, queue: vk.GetDeviceQueue(device, family, 0), format: format, extent: extent,
		acquireSemaphores: map[vk.Semaphore]bool{}, presentSemaphores: map[vk.Semaphore]bool{},
	}
	for err == nil && a.headless && len(c.Images) < substituteCount {
		err = c.addImage()
	}
	if err == nil && (a.headless || a.screenshotPath != "") {
		err = c.recordCopies(family)
	}
	if err != nil {
		c.Destroy()
		return nil, err
	}
	a.deviceName = vk.GetPhysicalDeviceProperties(physical).DeviceName
	a.counters = map[string]uint64{"swapchains": a.counters["swapchains"] + 1}
	return c, nil
}

// Acquire does for a headless run what vkAcquireNextImageKHR does for a window.
func (c *Capture) Acquire(semaphore vk.Semaphore, fence vk.Fence) (uint32, error) {
	a := c.app
	if a.nextSize.Width != 0 && a.frames >= a.frameLimit/2 {
		a.size = a.nextSize
	}
	if c.extent != a.size {
		return 0, &vk.Error{Call: "vkAcquireNextImageKHR", Result: vk.ErrorOutOfDate}
	}
	var submit vk.SubmitInfo2
	if semaphore != 0 {
		submit.SignalSemaphoreInfos = []vk.SemaphoreSubmitInfo{{Semaphore: semaphore, StageMask: vk.PipelineStage2AllCommandsBit}}
		c.acquireSemaphores[semaphore] = true
	}
	a.counters["acquire_semaphores"] = uint64(len(c.acquireSemaphores))
	return uint32(c.frames % len(c.Images)), vk.QueueSubmit2(c.queue, []vk.SubmitInfo2{submit}, fence)
}

// Frame is called just before an image is presented, with the semaphores that the presentation waits for.
// The image must be in the layout PresentSrc. In a headless run, this call is the presentation.
func (c *Capture) Frame(index uint32, wait []vk.Semaphore) error {
	a := c.app
	c.frames, a.frames, a.idlePolls = c.frames+1, a.frames+1, 0
	var submit vk.SubmitInfo2
	for _, semaphore := range wait {
		submit.WaitSemaphoreInfos = append(submit.WaitSemaphoreInfos, vk.SemaphoreSubmitInfo{Semaphore: semaphore, StageMask: vk.PipelineStage2AllCommandsBit})
		c.presentSemaphores[semaphore] = true
	}
	a.counters["present_semaphores"] = uint64(len(c.presentSemaphores))
	if c.copies == nil {
		return nil
	}
	submit.CommandBufferInfos = []vk.CommandBufferSubmitInfo{{CommandBuffer: c.copies[index]}}
	if !a.headless { // The real presentation follows, and waits for the same semaphores.
		submit.SignalSemaphoreInfos = submit.WaitSemaphoreInfos
	}
	if err := vk.QueueSubmit2(c.queue, []vk.SubmitInfo2{submit}, 0); err != nil || len(wait) > 0 {
		return err
	}
	return vk.DeviceWaitIdle(c.device) // Nothing else would hold the presentation back until the copy is done.
}

// Destroy keeps the latest frame for -screenshot, and frees what the capture made. The GPU must be idle.
func (c *Capture) Destroy() {
	if c.frames > 0 && c.app.screenshotPath != "" {
		shot := image.NewNRGBA(image.Rect(0, 0, int(c.extent.Width), int(c.extent.Height)))
		copy(shot.Pix, c.pixels)
		for pixel := range slices.Chunk(shot.Pix, bytesPerPixel) {
			if c.format == vk.FormatB8G8R8A8Srgb || c.format == vk.FormatB8G8R8A8Unorm {
				pixel[0], pixel[2] = pixel[2], pixel[0]
			}
			pixel[3] = 0xff // The display ignores alpha.
		}
		c.app.lastFrame = shot
	}
	for _, undo := range slices.Backward(c.undo) {
		undo()
	}
	c.frames, c.undo = 0, nil
}
