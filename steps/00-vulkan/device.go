package main

import (
	"fmt"
	"strings"

	"github.com/cairn/cairn/common/bare"
	"github.com/cairn/cairn/common/vk"
)

// Device is an open GPU, with the one queue that does all our work.
type Device struct {
	physical    vk.PhysicalDevice
	handle      vk.Device
	queueFamily uint32
	queue       vk.Queue
	commandPool vk.CommandPool
}

// findQueueFamily returns a family whose queues can draw, and can present to the surface if there is one.
func findQueueFamily(physical vk.PhysicalDevice, surface vk.Surface) (index uint32, found bool) {
	for i, family := range vk.GetPhysicalDeviceQueueFamilyProperties(physical) {
		presents := true
		if surface != 0 { // A query that fails returns false, which rules the family out.
			presents, _ = vk.GetPhysicalDeviceSurfaceSupport(physical, uint32(i), surface)
		}
		if presents && family.QueueFlags&vk.QueueGraphicsBit != 0 {
			return uint32(i), true
		}
	}
	return 0, false
}

// choosePhysicalDevice returns the most powerful kind of GPU that will do, and its queue family.
func choosePhysicalDevice(instance vk.Instance, surface vk.Surface, name string) (vk.PhysicalDevice, uint32, error) {
	all, err := vk.EnumeratePhysicalDevices(instance)
	if err != nil {
		return 0, 0, err
	}
	for _, kind := range []vk.PhysicalDeviceType{
		vk.PhysicalDeviceTypeDiscreteGpu, vk.PhysicalDeviceTypeIntegratedGpu, vk.PhysicalDeviceTypeVirtualGpu,
		vk.PhysicalDeviceTypeOther, vk.PhysicalDeviceTypeCpu,
	} {
		for _, physical := range all {
			properties := vk.GetPhysicalDeviceProperties(physical)
			named := strings.Contains(strings.ToLower(properties.DeviceName), strings.ToLower(name))
			family, found := findQueueFamily(physical, surface)
			if properties.DeviceType == kind && properties.ApiVersion >= vk.Version13 && named && found {
				return physical, family, nil
			}
		}
	}
	return 0, 0, fmt.Errorf("no device can draw with Vulkan 1.3 and has %q in its name", name)
}

// createDevice opens a GPU. Every queue, extension and feature that the program uses must be asked for here.
func createDevice(cleanup *Cleanup, instance vk.Instance, surface vk.Surface, name string) (*Device, error) {
	physical, family, err := choosePhysicalDevice(instance, surface, name)
	if err != nil {
		return nil, err
	}
	handle, err := vk.CreateDevice(physical, &vk.DeviceCreateInfo{
		QueueCreateInfos:               []vk.DeviceQueueCreateInfo{{QueueFamilyIndex: family, QueuePriorities: []float32{1}}},
		EnabledExtensionNames:          append(bare.PortabilityExtensions(physical), vk.KhrSwapchainExtensionName),
		PhysicalDeviceVulkan13Features: &vk.PhysicalDeviceVulkan13Features{DynamicRendering: true, Synchronization2: true},
	})
	if err != nil {
		return nil, err
	}
	cleanup.add(func() { vk.DestroyDevice(handle) })
	d := &Device{physical: physical, handle: handle, queueFamily: family, queue: vk.GetDeviceQueue(handle, family, 0)}
	d.commandPool, err = createCommandPool(cleanup, d)
	return d, err
}
