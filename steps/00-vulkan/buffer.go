package main

import (
	"unsafe"

	"github.com/cairn/cairn/common/vk"
)

// createBuffer creates a buffer, allocates memory with the wanted properties, and binds the two together.
func createBuffer(cleanup *Cleanup, d *Device, size int,
	usage vk.BufferUsageFlags, wanted vk.MemoryPropertyFlags) (vk.Buffer, vk.DeviceMemory, error) {
	buffer, err := vk.CreateBuffer(d.handle, &vk.BufferCreateInfo{Size: uint64(size), Usage: usage})
	if err != nil {
		return 0, 0, err
	}
	cleanup.add(func() { vk.DestroyBuffer(d.handle, buffer) })
	memory, err := allocateMemory(cleanup, d, vk.GetBufferMemoryRequirements(d.handle, buffer), wanted)
	if err != nil {
		return 0, 0, err
	}
	return buffer, memory, vk.BindBufferMemory(d.handle, buffer, memory, 0)
}

// createStagingBuffer returns a buffer that holds data, in memory that the CPU can write and the GPU can copy from.
func createStagingBuffer(cleanup *Cleanup, d *Device, data []byte) (vk.Buffer, error) {
	buffer, memory, err := createBuffer(cleanup, d, len(data),
		vk.BufferUsageTransferSrcBit, vk.MemoryPropertyHostVisibleBit|vk.MemoryPropertyHostCoherentBit)
	if err != nil {
		return 0, err
	}
	address, err := vk.MapMemory(d.handle, memory, 0, vk.WholeSize) // Freeing the memory unmaps it.
	if err != nil {
		return 0, err
	}
	copy(unsafe.Slice((*byte)(address), len(data)), data)
	return buffer, nil
}

// uploadBuffer returns a buffer that holds data, in the memory that the GPU reads fastest.
func uploadBuffer(cleanup *Cleanup, d *Device, usage vk.BufferUsageFlags, data []byte) (vk.Buffer, error) {
	temporary := &Cleanup{}
	defer temporary.run()
	staging, err := createStagingBuffer(temporary, d, data)
	if err != nil {
		return 0, err
	}
	buffer, _, err := createBuffer(cleanup, d, len(data), usage|vk.BufferUsageTransferDstBit, vk.MemoryPropertyDeviceLocalBit)
	if err != nil {
		return 0, err
	}
	return buffer, submitAndWait(d, func(cmd vk.CommandBuffer) {
		vk.CmdCopyBuffer(cmd, staging, buffer, []vk.BufferCopy{{Size: uint64(len(data))}})
	})
}
