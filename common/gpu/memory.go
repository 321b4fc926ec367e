package gpu

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/cairn/cairn/common/internal/suballoc"
	"github.com/cairn/cairn/common/vk"
)

// Memory says who reads and writes a buffer, which decides where it should live.
type Memory int

// The kinds of memory.
const (
	GPUOnly  Memory = iota // fastest for the GPU; filled by copy commands
	CPUToGPU               // written with [Buffer.Write]
	GPUToCPU               // read with [Buffer.Read]
)

// blockBytes is the unit in which memory is taken from the driver. A device may
// allow only 4,096 allocations; that many blocks are 128 GiB.
const blockBytes = 32 << 20

// allocator shares a few large blocks among many buffers and images.
type allocator struct {
	device     *Device
	properties vk.PhysicalDeviceMemoryProperties
	blocks     []*block
}

// pool is what may share a block. Keeping images apart from buffers meets
// bufferImageGranularity, whatever its value.
type pool struct {
	memoryType     uint32
	images, mapped bool
	addressed      bool // shaders may point into it
}

type block struct {
	pool
	handle   vk.DeviceMemory
	size     uint64
	spans    *suballoc.Allocator
	bytes    []byte // the mapping, for as long as the block lives
	coherent bool
}

type allocation struct {
	block *block
	suballoc.Span
}

// memoryTypes returns the types that can hold a resource, best first.
func memoryTypes(properties *vk.PhysicalDeviceMemoryProperties, allowed uint32, memory Memory) []uint32 {
	needed, liked := vk.MemoryPropertyHostVisibleBit, vk.MemoryPropertyHostCoherentBit
	switch memory {
	case GPUOnly: // when video memory is full, system memory is better than failing
		needed, liked = 0, vk.MemoryPropertyDeviceLocalBit
	case GPUToCPU:
		liked = vk.MemoryPropertyHostCachedBit
	}
	const ordinary = vk.MemoryPropertyDeviceLocalBit | vk.MemoryPropertyHostVisibleBit |
		vk.MemoryPropertyHostCoherentBit | vk.MemoryPropertyHostCachedBit // other flags need features of their own
	var best, rest []uint32
	for i := range properties.MemoryTypeCount {
		flags := properties.MemoryTypes[i].PropertyFlags
		switch {
		case allowed&(1<<i) == 0, flags&needed != needed, flags&^ordinary != 0:
		case flags&liked != 0:
			best = append(best, i)
		default:
			rest = append(rest, i)
		}
	}
	return append(best, rest...)
}

func (a *allocator) allocate(needs vk.MemoryRequirements, memory Memory, p pool) (allocation, error) {
	p.mapped = memory != GPUOnly
	if atom := a.device.Limits.flushAtom; p.mapped { // so that a flush never touches a neighbour
		needs.Alignment, needs.Size = max(needs.Alignment, atom), suballoc.AlignUp(needs.Size, atom)
	}
	err := errors.New("the device has no suitable type of memory")
	for _, p.memoryType = range memoryTypes(&a.properties, needs.MemoryTypeBits, memory) {
		for _, b := range a.blocks {
			if b.pool != p {
				continue
			}
			if taken, ok := b.spans.Take(needs.Size, needs.Alignment); ok {
				return allocation{b, taken}, nil
			}
		}
		var b *block
		if b, err = a.newBlock(p, max(needs.Size, blockBytes)); err == nil {
			taken, _ := b.spans.Take(needs.Size, needs.Alignment)
			return allocation{b, taken}, nil
		}
	}
	return allocation{}, err
}

func (a *allocator) newBlock(p pool, size uint64) (*block, error) {
	d, memoryType := a.device, a.properties.MemoryTypes[p.memoryType]
	if len(a.blocks) >= d.Limits.maxAllocations {
		return nil, fmt.Errorf("the device allows only %d memory allocations", d.Limits.maxAllocations)
	}
	if heap := a.properties.MemoryHeaps[memoryType.HeapIndex].Size; size > heap {
		return nil, fmt.Errorf("it needs %d MiB and the device has %d", size>>20, heap>>20)
	}
	info := vk.MemoryAllocateInfo{AllocationSize: size, MemoryTypeIndex: p.memoryType}
	if p.addressed {
		info.MemoryAllocateFlagsInfo = &vk.MemoryAllocateFlagsInfo{Flags: vk.MemoryAllocateDeviceAddressBit}
	}
	handle, err := vk.AllocateMemory(d.Handle, &info)
	if err != nil {
		return nil, err
	}
	b := &block{pool: p, handle: handle, size: size, spans: suballoc.New(size)}
	if p.mapped {
		start, err := vk.MapMemory(d.Handle, handle, 0, vk.WholeSize)
		if err != nil {
			vk.FreeMemory(d.Handle, handle)
			return nil, err
		}
		b.bytes = unsafe.Slice((*byte)(start), size)
		b.coherent = memoryType.PropertyFlags&vk.MemoryPropertyHostCoherentBit != 0 && !d.Limits.alwaysFlush
	}
	a.blocks = append(a.blocks, b)
	return b, nil
}

func (a *allocator) free(taken allocation) {
	b := taken.block
	if b == nil {
		return
	}
	if b.spans.Return(taken.Span); b.spans.Used() == 0 {
		vk.FreeMemory(a.device.Handle, b.handle)
		a.blocks = slices.DeleteFunc(a.blocks, func(other *block) bool { return other == b })
	}
}

// mappedRange widens part of an allocation to whole atoms, for flushing or invalidating.
func (taken allocation) mappedRange(offset, size, atom uint64) vk.MappedMemoryRange {
	start := (taken.Offset + offset) / atom * atom
	end := suballoc.AlignUp(taken.Offset+offset+size, atom)
	return vk.MappedMemoryRange{Memory: taken.block.handle, Offset: start, Size: end - start}
}

// MemoryUse says how much device memory is taken.
type MemoryUse struct {
	Blocks         int    // allocations made from the driver
	Reserved, Used uint64 // bytes in them, and bytes handed out
}

// MemoryUse counts retired objects until they are freed.
func (d *Device) MemoryUse() MemoryUse {
	use := MemoryUse{Blocks: len(d.memory.blocks)}
	for _, b := range d.memory.blocks {
		use.Reserved += b.size
		use.Used += b.spans.Used()
	}
	return use
}
