package gpu

import (
	"fmt"
	"unsafe"

	"github.com/cairn/cairn/common/vk"
)

// Buffer is a Vulkan buffer with its memory.
type Buffer struct {
	Handle vk.Buffer
	Size   uint64

	name    string
	device  *Device
	memory  allocation
	address Address
}

// Address is a pointer for shaders: in GLSL, a buffer_reference or a uvec2. Bytes
// may be added to it. Nothing checks what is read through one, not even the validation layer.
type Address uint64

// NewBuffer makes a buffer of size bytes, whose content is undefined.
func (d *Device) NewBuffer(name string, size uint64, usage vk.BufferUsageFlags, memory Memory) (*Buffer, error) {
	if size == 0 {
		return nil, fmt.Errorf("buffer %s: it is empty", name)
	}
	addressed := usage&vk.BufferUsageShaderDeviceAddressBit != 0
	if addressed && !d.adapter.features12.BufferDeviceAddress {
		return nil, fmt.Errorf("buffer %s: it needs buffer device addresses, which %s lacks", name, d.Name)
	}
	b := &Buffer{Size: size, name: name, device: d}
	var err error
	if b.Handle, err = vk.CreateBuffer(d.Handle, &vk.BufferCreateInfo{Size: size, Usage: usage}); err == nil {
		b.memory, err = d.memory.allocate(vk.GetBufferMemoryRequirements(d.Handle, b.Handle), memory, pool{addressed: addressed})
	}
	if err == nil {
		err = vk.BindBufferMemory(d.Handle, b.Handle, b.memory.block.handle, b.memory.Offset)
	}
	if err != nil {
		b.Destroy()
		return nil, fmt.Errorf("buffer %s: %w", name, err)
	}
	d.setName(vk.ObjectTypeBuffer, uint64(b.Handle), name)
	if addressed {
		b.address = Address(vk.GetBufferDeviceAddress(d.Handle, &vk.BufferDeviceAddressInfo{Buffer: b.Handle}))
	}
	return b, nil
}

// Address returns where a buffer with the ShaderDeviceAddress usage starts. For any other, and for nil, it is 0.
func (b *Buffer) Address() Address {
	if b == nil {
		return 0
	}
	return b.address
}

// Write copies data into a [CPUToGPU] buffer. No frame in flight may be reading
// those bytes, which is why what changes every frame has a buffer for each.
func (b *Buffer) Write(offset uint64, data []byte) error {
	mapped, err := b.mapped(offset, len(data))
	if err != nil {
		return err
	}
	return b.flush(offset, copy(mapped, data))
}

// flush shows the GPU what has been written to the mapped memory.
func (b *Buffer) flush(offset uint64, length int) error {
	if length == 0 || b.memory.block.coherent {
		return nil
	}
	written := b.memory.mappedRange(offset, uint64(length), b.device.Limits.flushAtom)
	return vk.FlushMappedMemoryRanges(b.device.Handle, []vk.MappedMemoryRange{written})
}

// Read fills data from a [GPUToCPU] buffer. The GPU must have finished writing it.
func (b *Buffer) Read(offset uint64, data []byte) error {
	mapped, err := b.mapped(offset, len(data))
	if err == nil && len(data) > 0 && !b.memory.block.coherent {
		wanted := b.memory.mappedRange(offset, uint64(len(data)), b.device.Limits.flushAtom)
		err = vk.InvalidateMappedMemoryRanges(b.device.Handle, []vk.MappedMemoryRange{wanted})
	}
	copy(data, mapped)
	return err
}

func (b *Buffer) mapped(offset uint64, length int) ([]byte, error) {
	switch {
	case b.Handle == 0:
		return nil, fmt.Errorf("buffer %s: it has been destroyed", b.name)
	case !b.memory.block.mapped:
		return nil, fmt.Errorf("buffer %s: the CPU cannot reach GPUOnly memory", b.name)
	case offset > b.Size || uint64(length) > b.Size-offset:
		return nil, fmt.Errorf("buffer %s: %d bytes at offset %d do not fit in its %d", b.name, length, offset, b.Size)
	}
	return b.memory.block.bytes[b.memory.Offset+offset:][:length], nil
}

// Destroy frees the buffer after the frames in flight.
func (b *Buffer) Destroy() {
	if b == nil || b.Handle == 0 {
		return
	}
	d, handle := b.device, b.Handle
	b.Handle = 0
	d.retired.add(func() {
		vk.DestroyBuffer(d.Handle, handle)
		d.memory.free(b.memory)
	})
}

// SizeOf returns the number of bytes in a T.
func SizeOf[T any]() uint64 {
	var value T
	return uint64(unsafe.Sizeof(value))
}

// Bytes returns the memory of a value, without copying it. T must hold no pointers.
func Bytes[T any](value *T) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(value)), SizeOf[T]()) }

// SliceOf undoes [SliceBytes]. The bytes must be aligned for a T, as those of [Frame.ReadBack] are.
func SliceOf[T any](data []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), uint64(len(data))/SizeOf[T]())
}

// SliceBytes is [Bytes] for a slice.
func SliceBytes[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), uint64(len(values))*SizeOf[T]())
}
