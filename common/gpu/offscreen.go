package gpu

import (
	"fmt"
	"time"

	"github.com/cairn/cairn/common/vk"
)

// offscreenPresenter plays the part of a window with images in memory, down to
// the semaphores, so that a headless run takes the same path as any other.
type offscreenPresenter struct {
	device *Device
	extent vk.Extent2D
	images Owned
	count  uint32
	next   uint32
}

func (o *offscreenPresenter) wantedExtent() vk.Extent2D { return o.extent }

func (o *offscreenPresenter) query() (surfaceSupport, error) {
	return surfaceSupport{
		SurfaceCapabilities: vk.SurfaceCapabilities{
			MinImageCount: FramesInFlight, MaxImageCount: FramesInFlight, CurrentExtent: o.extent,
			SupportedUsageFlags: vk.ImageUsageColorAttachmentBit | vk.ImageUsageTransferSrcBit,
		},
		formats: []vk.SurfaceFormat{{Format: vk.FormatR8G8B8A8Unorm}},
	}, nil
}

func (o *offscreenPresenter) create(info vk.SwapchainCreateInfo) ([]vk.Image, error) {
	o.images.Destroy()
	o.count, o.next = info.MinImageCount, 0
	handles := make([]vk.Image, o.count)
	for i := range handles {
		img, err := o.device.NewImage(ImageDesc{
			Name: fmt.Sprint("screen ", i), Format: info.ImageFormat, Extent: info.ImageExtent,
			Usage: info.ImageUsage | vk.ImageUsageTransferSrcBit,
		})
		if err != nil {
			return nil, err
		}
		o.images.Add(img)
		handles[i] = img.Handle
	}
	return handles, nil
}

func (o *offscreenPresenter) acquire(ready vk.Semaphore, _ time.Duration) (uint32, vk.Result, error) {
	image := o.next
	o.next = (o.next + 1) % o.count
	signal := []vk.SemaphoreSubmitInfo{{Semaphore: ready, StageMask: vk.PipelineStage2AllCommandsBit}}
	return image, vk.Success, vk.QueueSubmit2(o.device.queue, []vk.SubmitInfo2{{SignalSemaphoreInfos: signal}}, 0)
}

func (o *offscreenPresenter) present(_ uint32, drawn vk.Semaphore) (vk.Result, error) {
	wait := []vk.SemaphoreSubmitInfo{{Semaphore: drawn, StageMask: vk.PipelineStage2AllCommandsBit}}
	return vk.Success, vk.QueueSubmit2(o.device.queue, []vk.SubmitInfo2{{WaitSemaphoreInfos: wait}}, 0)
}

func (o *offscreenPresenter) finalLayout() vk.ImageLayout { return CopyRead.Layout }

func (o *offscreenPresenter) destroy() { o.images.Destroy() }
