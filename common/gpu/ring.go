package gpu

import (
	"github.com/cairn/cairn/common/internal/suballoc"
	"github.com/cairn/cairn/common/vk"
)

// ringChunkBytes holds a 1024 by 1024 texture. Larger data gets a buffer of its own.
const ringChunkBytes = 4 << 20

// ring holds data that the GPU reads once. It fills one chunk after another,
// and a full chunk comes round again when the frames that read it are done.
type ring struct {
	current *ringChunk
	used    uint64
	spare   []*ringChunk
}

type ringChunk struct {
	buffer  *Buffer
	recycle func() // made once, so that going round allocates nothing
}

// Range is a part of a buffer.
type Range struct {
	Buffer       vk.Buffer
	Offset, Size uint64
}

const ringUsage = vk.BufferUsageTransferSrcBit | vk.BufferUsageVertexBufferBit | vk.BufferUsageIndexBufferBit |
	vk.BufferUsageUniformBufferBit | vk.BufferUsageStorageBufferBit

// Transient copies data to where the GPU can read it until the end of this
// frame. The range is aligned for use as vertices, indices, a uniform or storage
// buffer, or the source of a copy.
func (d *Device) Transient(data []byte) (Range, error) {
	size := uint64(len(data))
	if size > ringChunkBytes {
		buffer, err := d.NewBuffer("large transient", size, ringUsage, CPUToGPU)
		if err != nil {
			return Range{}, err
		}
		defer buffer.Destroy()
		return Range{buffer.Handle, 0, size}, buffer.Write(0, data)
	}
	buffer, offset, err := d.takeFromRing(size)
	if err != nil {
		return Range{}, err
	}
	return Range{buffer.Handle, offset, size}, buffer.Write(offset, data)
}

// takeFromRing finds room for at most ringChunkBytes.
func (d *Device) takeFromRing(size uint64) (*Buffer, uint64, error) {
	r := &d.ring
	offset := suballoc.AlignUp(r.used, max(d.Limits.offsetAlignment, d.Limits.flushAtom))
	if r.current != nil && offset+size > ringChunkBytes {
		d.retired.add(r.current.recycle)
		r.current = nil
	}
	if r.current == nil {
		if len(r.spare) == 0 {
			buffer, err := d.NewBuffer("transient", ringChunkBytes, ringUsage, CPUToGPU)
			if err != nil {
				return nil, 0, err
			}
			chunk := &ringChunk{buffer: buffer}
			chunk.recycle = func() { r.spare = append(r.spare, chunk) }
			chunk.recycle()
		}
		last := len(r.spare) - 1
		r.current, r.spare, offset = r.spare[last], r.spare[:last], 0
	}
	r.used = offset + size
	return r.current.buffer, offset, nil
}

// destroy needs an idle GPU, so that no chunk is still on its way round.
func (r *ring) destroy() {
	if r.current != nil {
		r.current.recycle()
	}
	for _, chunk := range r.spare {
		chunk.buffer.Destroy()
	}
	*r = ring{}
}
