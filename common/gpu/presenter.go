package gpu

import (
	"cmp"
	"fmt"
	"time"

	"github.com/cairn/cairn/common/vk"
)

// presenter is where finished frames go: a window's surface, or images in memory.
// Tests put a scripted one in its place.
type presenter interface {
	// wantedExtent is the size of the window, which is zero while it is minimised.
	wantedExtent() vk.Extent2D
	query() (surfaceSupport, error)
	// create replaces the images. Frames in flight may still be using the old ones.
	create(info vk.SwapchainCreateInfo) ([]vk.Image, error)
	// acquire picks an image, and has ready signalled once it may be drawn to. It waits no longer than limit.
	acquire(ready vk.Semaphore, limit time.Duration) (image uint32, status vk.Result, err error)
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
	device  *Device
	window  Window
	surface vk.Surface
	handle  vk.Swapchain
}

func newWindowPresenter(d *Device, window Window) (*windowPresenter, error) {
	if d.window == nil {
		return nil, fmt.Errorf("%s was opened without a window, so it cannot draw to one", d.Name)
	}
	surface, err := window.CreateSurface(d.instance.handle)
	if err != nil {
		return nil, err
	}
	if ok, err := vk.GetPhysicalDeviceSurfaceSupport(d.adapter.handle, uint32(d.adapter.queueFamily()), surface); !ok {
		vk.DestroySurface(d.instance.handle, surface)
		return nil, cmp.Or(err, fmt.Errorf("%s cannot draw to this window", d.Name))
	}
	return &windowPresenter{device: d, window: window, surface: surface}, nil
}

func (w *windowPresenter) wantedExtent() vk.Extent2D {
	width, height := w.window.FramebufferSize()
	return vk.Extent2D{Width: uint32(width), Height: uint32(height)}
}

func (w *windowPresenter) query() (s surfaceSupport, err error) {
	physical, surface := w.device.adapter.handle, w.surface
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
	info.Surface, info.OldSwapchain = w.surface, w.handle
	d.validation.excuseExtentRace(
		func() { w.handle, err = vk.CreateSwapchain(d.Handle, &info) },
		func() bool {
			now, err := vk.GetPhysicalDeviceSurfaceCapabilities(d.adapter.handle, w.surface)
			return err == nil && now.CurrentExtent != info.ImageExtent
		})
	// The old swapchain is finished with even if the new one failed, but frames in flight may still draw to it.
	d.retired.add(func() { vk.DestroySwapchain(d.Handle, info.OldSwapchain) })
	if err != nil {
		return nil, err
	}
	return vk.GetSwapchainImages(d.Handle, w.handle)
}

func (w *windowPresenter) acquire(ready vk.Semaphore, limit time.Duration) (uint32, vk.Result, error) {
	return vk.AcquireNextImage(w.device.Handle, w.handle, uint64(limit), ready, 0)
}

func (w *windowPresenter) present(image uint32, drawn vk.Semaphore) (vk.Result, error) {
	return vk.QueuePresent(w.device.queue, &vk.PresentInfo{
		WaitSemaphores: []vk.Semaphore{drawn}, Swapchains: []vk.Swapchain{w.handle}, ImageIndices: []uint32{image},
	})
}

func (w *windowPresenter) finalLayout() vk.ImageLayout { return vk.ImageLayoutPresentSrc }

func (w *windowPresenter) destroy() {
	vk.DestroySwapchain(w.device.Handle, w.handle)
	vk.DestroySurface(w.device.instance.handle, w.surface)
}
