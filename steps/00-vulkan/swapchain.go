package main

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/cairn/cairn/common/bare"
	"github.com/cairn/cairn/common/vk"
)

// Swapchain holds the images that take turns on the screen.
type Swapchain struct {
	device  *Device
	handle  vk.Swapchain // A headless run has none.
	extent  vk.Extent2D
	images  []vk.Image
	views   []vk.ImageView
	drawn   []vk.Semaphore // Each is signalled when its image is ready to be presented.
	capture *bare.Capture  // This counts the frames, and copies them for -screenshot.
}

// chooseFormat returns a format with 8 bits for each channel, which the GPU encodes to sRGB as it writes.
func chooseFormat(d *Device, surface vk.Surface) (vk.Format, error) {
	if surface == 0 {
		return vk.FormatR8G8B8A8Srgb, nil
	}
	offered, err := vk.GetPhysicalDeviceSurfaceFormats(d.physical, surface)
	for _, format := range []vk.Format{vk.FormatB8G8R8A8Srgb, vk.FormatR8G8B8A8Srgb} {
		if slices.Contains(offered, vk.SurfaceFormat{Format: format, ColorSpace: vk.ColorSpaceSrgbNonlinear}) {
			return format, nil
		}
	}
	return 0, cmp.Or(err, errors.New("the window offers no sRGB format"))
}

// chooseExtent returns the size of the images. Most window systems dictate it, and Wayland leaves it to us.
func chooseExtent(limits vk.SurfaceCapabilities, window vk.Extent2D) vk.Extent2D {
	if limits.CurrentExtent.Width != math.MaxUint32 {
		return limits.CurrentExtent
	}
	return vk.Extent2D{
		Width:  min(max(window.Width, limits.MinImageExtent.Width), limits.MaxImageExtent.Width),
		Height: min(max(window.Height, limits.MinImageExtent.Height), limits.MaxImageExtent.Height),
	}
}

// chooseImageCount asks for one image more than the window system needs. A maximum of 0 means no limit.
func chooseImageCount(limits vk.SurfaceCapabilities) uint32 {
	return min(limits.MinImageCount+1, cmp.Or(limits.MaxImageCount, math.MaxUint32))
}

// createWindowImages creates the Vulkan swapchain, and fetches the images that it owns.
func (s *Swapchain) createWindowImages(cleanup *Cleanup, surface vk.Surface, format vk.Format) error {
	limits, err := vk.GetPhysicalDeviceSurfaceCapabilities(s.device.physical, surface)
	if err != nil {
		return err
	}
	s.extent = chooseExtent(limits, s.extent)
	if s.extent.Width == 0 || s.extent.Height == 0 {
		return vk.ErrorOutOfDate // The window has been minimised since we asked for its size.
	}
	s.handle, err = vk.CreateSwapchain(s.device.handle, &vk.SwapchainCreateInfo{
		Surface: surface, MinImageCount: chooseImageCount(limits),
		ImageFormat: format, ImageColorSpace: vk.ColorSpaceSrgbNonlinear, ImageExtent: s.extent, ImageArrayLayers: 1,
		ImageUsage:   vk.ImageUsageColorAttachmentBit | vk.ImageUsageTransferSrcBit,
		PreTransform: limits.CurrentTransform, CompositeAlpha: vk.CompositeAlphaOpaqueBit,
		PresentMode: vk.PresentModeFifo,
	})
	if err != nil {
		return err
	}
	cleanup.add(func() { vk.DestroySwapchain(s.device.handle, s.handle) })
	s.images, err = vk.GetSwapchainImages(s.device.handle, s.handle)
	return err
}

// createSwapchain creates images of the window's size, with a view of each.
func createSwapchain(cleanup *Cleanup, app *bare.App, d *Device, surface vk.Surface, format vk.Format) (s *Swapchain, err error) {
	s = &Swapchain{device: d, extent: app.Size()}
	if surface != 0 {
		if err := s.createWindowImages(cleanup, surface, format); err != nil {
			return nil, err
		}
	}
	if s.capture, err = app.NewCapture(d.physical, d.handle, d.queueFamily, format, s.extent, s.images); err != nil {
		return nil, err
	}
	cleanup.add(s.capture.Destroy)
	s.images = s.capture.Images // These are the window's images or, in a headless run, substitutes.
	for _, image := range s.images {
		view, err := createImageView(cleanup, d, image, format, vk.ImageAspectColorBit)
		if err != nil {
			return nil, err
		}
		s.views = append(s.views, view)
		drawn, err := createSemaphore(cleanup, d)
		if err != nil {
			return nil, err
		}
		s.drawn = append(s.drawn, drawn)
	}
	return s, nil
}

// acquire returns the index of the next image to draw to. The image may still be on the screen:
// it is ours only once the semaphore or the fence is signalled. One of the two may be 0.
func (s *Swapchain) acquire(semaphore vk.Semaphore, fence vk.Fence) (uint32, error) {
	if s.handle == 0 {
		return s.capture.Acquire(semaphore, fence)
	}
	index, _, err := vk.AcquireNextImage(s.device.handle, s.handle, vk.NoTimeout, semaphore, fence)
	return index, err
}

// present hands an image back to the window system, which shows it once the semaphores are signalled.
func (s *Swapchain) present(index uint32, wait ...vk.Semaphore) error {
	if err := s.capture.Frame(index, wait); err != nil || s.handle == 0 {
		return err
	}
	status, err := vk.QueuePresent(s.device.queue, &vk.PresentInfo{
		WaitSemaphores: wait, Swapchains: []vk.Swapchain{s.handle}, ImageIndices: []uint32{index},
	})
	if status == vk.Suboptimal { // The image was shown, but it no longer suits the window.
		return vk.ErrorOutOfDate
	}
	return err
}
