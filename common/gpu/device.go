package gpu

import (
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

// Config says which device to open, and how.
type Config struct {
	Window   Window    // The device must be able to draw to this window. Nil renders to images in memory.
	GPU      string    // part of the name of the device to use; empty picks the best
	Validate bool      // run under the validation layer, with synchronization checks
	Strict   bool      // obey the worst limits of real hardware, whatever this device allows
	Log      io.Writer // for validation messages and devices passed over; nil is standard error
}

// Window is what a device needs of a window that it draws to.
type Window interface {
	InstanceExtensions() []string
	CreateSurface(vk.Instance) (vk.Surface, error)
	FramebufferSize() (width, height int)
}

// Device is an open GPU with its one queue.
type Device struct {
	Handle vk.Device
	Name   string
	Limits Limits

	instance   *instance
	validation *validationLog // nil unless validating
	window     Window         // the one that the device was opened for
	frames     []*Frames
	adapter    *adapter
	queue      vk.Queue
	commands   vk.CommandPool

	memory    allocator
	retired   retirement
	ring      ring
	copier    copier
	uploads   uploads
	samplers  map[SamplerDesc]vk.Sampler
	pipelines []*Pipeline
	cache     pipelineCache
	workers   chan struct{} // It holds a token for each pipeline that is being built in the background.
	emptySet  *SetLayout    // stands in for a set number that a pipeline does not use
	origin    shader.Origin

	shaderReloads uint64

	uploadedBytes uint64
}

// Open chooses a device and opens it. If none will do, the error says why not for each.
func Open(config Config) (*Device, error) {
	if config.Log == nil {
		config.Log = os.Stderr
	}
	d := &Device{window: config.Window, samplers: map[SamplerDesc]vk.Sampler{}}
	d.workers = make(chan struct{}, max(runtime.GOMAXPROCS(0)-1, 1)) // One core is left to the frame loop.
	if config.Validate {
		d.validation = &validationLog{out: config.Log, printed: map[string]int{}}
	}
	var err error
	if d.instance, err = createInstance(config.Window, d.validation); err != nil {
		return nil, err
	}
	if err := d.open(config); err != nil {
		_ = d.Close() // the first error is the one that explains
		return nil, err
	}
	return d, nil
}

func (d *Device) open(config Config) (err error) {
	var surface vk.Surface // It serves only to choose a device. Each Frames has a surface of its own.
	if d.window != nil {
		if surface, err = d.window.CreateSurface(d.instance.handle); err != nil {
			return err
		}
		defer vk.DestroySurface(d.instance.handle, surface)
	}
	adapters, err := queryAdapters(d.instance, surface)
	if err != nil {
		return err
	}
	chosen, passedOver, err := chooseAdapter(adapters, config.GPU)
	if err != nil {
		return err
	}
	for _, note := range passedOver {
		fmt.Fprintln(config.Log, "passed over", note)
	}
	d.adapter, d.Name = chosen, chosen.properties.DeviceName
	d.Limits = limitsOf(chosen, config.Strict, func(format vk.Format) vk.FormatFeatureFlags {
		return vk.GetPhysicalDeviceFormatProperties(chosen.handle, format).OptimalTilingFeatures
	})

	if d.Handle, err = vk.CreateDevice(chosen.handle, chosen.deviceInfo(config.Strict)); err != nil {
		return fmt.Errorf("%s: %w", d.Name, err)
	}
	d.cache = openPipelineCache(d.Handle, &chosen.properties)
	family := uint32(chosen.queueFamily())
	d.queue = vk.GetDeviceQueue(d.Handle, family, 0)
	d.memory = allocator{device: d, properties: vk.GetPhysicalDeviceMemoryProperties(chosen.handle)}
	d.commands, err = vk.CreateCommandPool(d.Handle, &vk.CommandPoolCreateInfo{
		Flags: vk.CommandPoolCreateResetCommandBufferBit, QueueFamilyIndex: family,
	})
	if err == nil {
		d.emptySet, err = d.NewSetLayout("empty", nil)
	}
	return err
}

// WaitIdle waits until the GPU has done all that was submitted or uploaded.
func (d *Device) WaitIdle() error {
	if err := d.submitUploads(); err != nil {
		return err
	}
	if err := vk.DeviceWaitIdle(d.Handle); err != nil {
		return err
	}
	d.retired.idle()
	return nil
}

// Close waits for the GPU and closes the device. When validating, it returns an
// error if the layer reported anything, which includes objects never destroyed.
func (d *Device) Close() error {
	var err error
	if d.Handle != 0 {
		d.retired.recording = false
		for _, p := range d.pipelines { // A worker must not outlive the device, even if its pipeline has leaked.
			p.stop()
		}
		err = d.WaitIdle()
		d.cache.close(d.Handle)
		d.ring.destroy()
		d.emptySet.Destroy()
		d.retired.idle()
		for _, sampler := range d.samplers {
			vk.DestroySampler(d.Handle, sampler)
		}
		vk.DestroyCommandPool(d.Handle, d.commands)
		vk.DestroyDevice(d.Handle)
	}
	d.instance.destroy()
	if err != nil {
		return err
	}
	return d.validation.err()
}

func (d *Device) allocateCommandBuffer(name string) (vk.CommandBuffer, error) {
	buffers, err := vk.AllocateCommandBuffers(d.Handle, &vk.CommandBufferAllocateInfo{
		CommandPool: d.commands, Level: vk.CommandBufferLevelPrimary, CommandBufferCount: 1,
	})
	if err != nil {
		return 0, err
	}
	d.setName(vk.ObjectTypeCommandBuffer, uint64(buffers[0]), name)
	return buffers[0], nil
}

func beginCommands(cmd vk.CommandBuffer) error {
	return vk.BeginCommandBuffer(cmd, &vk.CommandBufferBeginInfo{Flags: vk.CommandBufferUsageOneTimeSubmitBit})
}
