package gpu

import (
	"time"

	"github.com/cairn/cairn/common/vk"
)

// presenter is where finished frames go: a window's surface, or images in memory.
// Tests put a scripted one in its place.
type presenter interface {
	// wantedExtent is the size of the window, which is zero while it is minimised.
	wantedExtent() vk.Extent2D
	query() (surfaceSupport, error)
	// create replaces the images. The GPU is idle.
	create(info vk.SwapchainCreateInfo) ([]vk.Image, error)
	// acquire picks an image, and has ready signalled once it may be drawn to.
	acquire(ready vk.Semaphore) (image uint32, status vk.Result, err error)
	// present shows an image, which is in finalLayout, once drawn is signalled.
	present(image uint32, drawn vk.Semaphore) (status vk.Result, err error)
	finalLayout() vk.ImageLayout
	destroy()
}

// surfaceSupport is what a surface allows at one moment.
type surfaceSupport struct {
	vk.SurfaceCapabilities
	formats []vk.SurfaceFormat
	modes   []vk.PresentMode
}

// windowPresenter presents through VK_KHR_swapchain.
type windowPresenter struct {
	device *Device
	handle vk.Swapchain
}

// acquireLimit keeps the loop turning if a hidden window is given no images.
const acquireLimit = 250 * time.Millisecond

func (w *windowPresenter) wantedExtent() vk.Extent2D {
	width, height := w.device.window.FramebufferSize()
	return vk.Extent2D{Width: uint32(width), Height: uint32(height)}
}

func (w *windowPresenter) query() (s surfaceSupport, err error) {
	physical, surface := w.device.adapter.handle, w.device.surface
	if s.formats, err = vk.GetPhysicalDeviceSurfaceFormats(physical, surface); err != nil {
		return s, err
	}
	if s.modes, err = vk.GetPhysicalDeviceSurfacePresentModes(physical, surface); err != nil {
		return s, err
	}
	s.SurfaceCapabilities, err = vk.GetPhysicalDeviceSurfaceCapabilities(physical, surface) // last: it changes fastest
	return s, err
}

func (w *windowPresenter) create(info vk.SwapchainCreateInfo) (images []vk.Image, err error) {
	d := w.device
	info.Surface, info.OldSwapchain = d.surface, w.handle
	d.validation.excuseExtentRace(
		func() { w.handle, err = vk.CreateSwapchain(d.Handle, &info) },
		func() bool {
			now, err := vk.GetPhysicalDeviceSurfaceCapabilities(d.adapter.handle, d.surface)
			return err == nil && now.CurrentExtent != info.ImageExtent
		})
	vk.DestroySwapchain(d.Handle, info.OldSwapchain) // it is retired even if the new one failed
	if err != nil {
		return nil, err
	}
	return vk.GetSwapchainImages(d.Handle, w.handle)
}

func (w *windowPresenter) acquire(ready vk.Semaphore) (uint32, vk.Result, error) {
	return vk.AcquireNextImage(w.device.Handle, w.handle, uint64(acquireLimit), ready, 0)
}

func (w *windowPresenter) present(image uint32, drawn vk.Semaphore) (vk.Result, error) {
	return vk.QueuePresent(w.device.queue, &vk.PresentInfo{
		WaitSemaphores: []vk.Semaphore{drawn}, Swapchains: []vk.Swapchain{w.handle}, ImageIndices: []uint32{image},
	})
}

func (w *windowPresenter) finalLayout() vk.ImageLayout { return vk.ImageLayoutPresentSrc }

func (w *windowPresenter) destroy() { vk.DestroySwapchain(w.device.Handle, w.handle) }
