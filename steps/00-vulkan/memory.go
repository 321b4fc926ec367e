package main

import (
	"fmt"
	"unsafe"

	"github.com/cairn/cairn/common/vk"
)

// findMemoryType returns the index of the first memory type that is allowed and has all the wanted properties.
// Bit i of allowed is set if the buffer or image can live in type i.
func findMemoryType(memory vk.PhysicalDeviceMemoryProperties, allowed uint32, wanted vk.MemoryPropertyFlags) (uint32, error) {
	for i := range memory.MemoryTypeCount {
		if allowed&(1<<i) != 0 && memory.MemoryTypes[i].PropertyFlags&wanted == wanted {
			return i, nil
		}
	}
	return 0, fmt.Errorf("none of the memory types %#b has the properties %v", allowed, wanted)
}

// allocateMemory allocates memory for one buffer or image.
func allocateMemory(cleanup *Cleanup, d *Device, needs vk.MemoryRequirements, wanted vk.MemoryPropertyFlags) (vk.DeviceMemory, error) {
	index, err := findMemoryType(vk.GetPhysicalDeviceMemoryProperties(d.physical), needs.MemoryTypeBits, wanted)
	if err != nil {
		return 0, err
	}
	memory, err := vk.AllocateMemory(d.handle, &vk.MemoryAllocateInfo{AllocationSize: needs.Size, MemoryTypeIndex: index})
	cleanup.add(func() { vk.FreeMemory(d.handle, memory) })
	return memory, err
}

// asBytes returns the memory of a slice, without copying it.
func asBytes[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0])))
}
