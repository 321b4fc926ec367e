package gpu

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/cairn/cairn/common/vk"
)

// swapchain is the presenter's current set of images.
type swapchain struct {
	device    *Device
	presenter presenter
	format    vk.Format
	usage     vk.ImageUsageFlags
	vsync     bool
	paced     bool // The program keeps time itself, so presenting must not wait for the display.

	images   []swapImage
	builtFor vk.Extent2D // the window's size when the images were made
	stale    bool
}

// swapImage has its own semaphore for present to wait on. No fence tells when
// that wait is over; all we know is that it is, once the image is acquired again.
type swapImage struct {
	*Image
	drawn vk.Semaphore
}

// surfaceFormats are in order of preference. With UNORM we encode to sRGB
// ourselves, and a user interface can then blend in the space it was designed in.
var surfaceFormats = []vk.Format{vk.FormatB8G8R8A8Unorm, vk.FormatR8G8B8A8Unorm, vk.FormatB8G8R8A8Srgb, vk.FormatR8G8B8A8Srgb}

func (s surfaceSupport) chooseFormat() (vk.Format, error) {
	for _, format := range surfaceFormats {
		if slices.Contains(s.formats, vk.SurfaceFormat{Format: format, ColorSpace: vk.ColorSpaceSrgbNonlinear}) {
			return format, nil
		}
	}
	return 0, errors.New("the display offers no 8-bit sRGB format")
}

func (s surfaceSupport) chooseExtent(window vk.Extent2D) vk.Extent2D {
	const ourChoice = math.MaxUint32 // on Wayland, the swapchain decides the window's size
	if s.CurrentExtent.Width != ourChoice {
		return s.CurrentExtent
	}
	return vk.Extent2D{
		Width:  min(max(window.Width, s.MinImageExtent.Width), s.MaxImageExtent.Width),
		Height: min(max(window.Height, s.MinImageExtent.Height), s.MaxImageExtent.Height),
	}
}

// chooseImageCount asks for one more than the driver needs, so as not to wait for it.
func (s surfaceSupport) chooseImageCount() uint32 {
	if s.MaxImageCount == 0 { // no limit
		return s.MinImageCount + 1
	}
	return min(s.MinImageCount+1, s.MaxImageCount)
}

func (s surfaceSupport) choosePresentMode(vsync bool) vk.PresentMode {
	for _, mode := range []vk.PresentMode{vk.PresentModeImmediate, vk.PresentModeMailbox} {
		if !vsync && slices.Contains(s.modes, mode) {
			return mode
		}
	}
	return vk.PresentModeFifo // always there
}

// choosePacedMode prefers mailbox, which neither waits nor tears. In FIFO mode some drivers wait for the display inside present.
func (s surfaceSupport) choosePacedMode() vk.PresentMode {
	if slices.Contains(s.modes, vk.PresentModeMailbox) {
		return vk.PresentModeMailbox
	}
	return s.choosePresentMode(false)
}

func (s surfaceSupport) chooseCompositeAlpha() vk.CompositeAlphaFlags {
	return s.SupportedCompositeAlpha & -s.SupportedCompositeAlpha // the lowest bit, which is opaque if that is there
}

func isEmpty(extent vk.Extent2D) bool { return extent.Width == 0 || extent.Height == 0 }

// refresh rebuilds the images if they no longer fit, and reports whether there
// is anything to draw to.
func (c *swapchain) refresh() (bool, error) {
	window := c.presenter.wantedExtent()
	if !c.stale && window == c.builtFor { // Wayland never says out of date, so watch the size too
		return true, nil
	}
	c.stale = true
	c.destroyImages()
	if isEmpty(window) {
		return false, c.device.rest()
	}
	support, err := c.presenter.query()
	extent := support.chooseExtent(window)
	if err != nil || isEmpty(extent) {
		return false, err
	}
	if support.SupportedUsageFlags&c.usage != c.usage {
		return false, errors.New("this display's images cannot be copied for a screenshot: use -headless")
	}
	mode := support.choosePresentMode(c.vsync)
	if c.paced && c.vsync {
		mode = support.choosePacedMode()
	}
	handles, err := c.presenter.create(vk.SwapchainCreateInfo{
		MinImageCount: support.chooseImageCount(),
		ImageFormat:   c.format, ImageColorSpace: vk.ColorSpaceSrgbNonlinear,
		ImageExtent: extent, ImageArrayLayers: 1, ImageUsage: c.usage,
		PreTransform: support.CurrentTransform, CompositeAlpha: support.chooseCompositeAlpha(),
		PresentMode: mode,
		Clipped:     c.usage&vk.ImageUsageTransferSrcBit == 0, // a screenshot needs the covered pixels too
	})
	if err != nil {
		return false, c.note(vk.Success, err)
	}
	for i, handle := range handles { // there may be more than we asked for
		desc := ImageDesc{Name: fmt.Sprint("swapchain ", i), Format: c.format, Extent: extent, Usage: c.usage, MipLevels: 1}
		if err := c.addImage(&Image{ImageDesc: desc, Handle: handle, device: c.device, borrowed: true}); err != nil {
			return false, err
		}
	}
	c.builtFor, c.stale = window, false
	return true, nil
}

// rest does the frames' work of submitting uploads and freeing what is retired, if every window is minimised.
func (d *Device) rest() error {
	if slices.ContainsFunc(d.frames, func(f *Frames) bool { return !isEmpty(f.swapchain.presenter.wantedExtent()) }) {
		return nil
	}
	return d.WaitIdle()
}

func (c *swapchain) addImage(img *Image) error {
	drawn, err := vk.CreateSemaphore(c.device.Handle, &vk.SemaphoreCreateInfo{})
	if err != nil {
		return err
	}
	c.images = append(c.images, swapImage{img, drawn})
	return img.createViews()
}

// note turns the two results that only mean "rebuild me" into just that.
func (c *swapchain) note(status vk.Result, err error) error {
	if status == vk.Suboptimal || errors.Is(err, vk.ErrorOutOfDate) {
		c.stale = true
		return nil
	}
	return err
}

func (c *swapchain) destroyImages() {
	for _, img := range c.images {
		img.Destroy()
		c.device.retired.add(func() { vk.DestroySemaphore(c.device.Handle, img.drawn) })
	}
	c.images = nil
}
