package voxel

import (
	"slices"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/internal/suballoc"
	"github.com/cairn/cairn/common/vk"
)

const wordBytes = 4

// pool shares out one GPU buffer, and holds what is on its way there.
//
// What is freed can be taken again at once, though a frame in flight may be drawing
// from it: the barrier before the next copy waits for that frame.
type pool struct {
	spans  *suballoc.Allocator
	words  []uint32
	copies []vk.BufferCopy
	sends  uint64
}

// piece is a part of the pool. The zero value is none.
type piece struct {
	suballoc.Span
	send uint64 // the one that brings its words
	copy int
}

// put finds room for words, and keeps them until the next send.
func (p *pool) put(words []uint32) (piece, bool) {
	if len(words) == 0 {
		return piece{}, true
	}
	room, ok := p.spans.Take(uint64(len(words))*wordBytes, wordBytes)
	if !ok {
		return piece{}, false
	}
	p.copies = append(p.copies, vk.BufferCopy{SrcOffset: uint64(len(p.words)) * wordBytes, DstOffset: room.Offset, Size: room.Size})
	p.words = append(p.words, words...)
	return piece{room, p.sends, len(p.copies) - 1}, true
}

func (p *pool) free(old piece) {
	if old.Size == 0 {
		return
	}
	if p.spans.Return(old.Span); old.send == p.sends {
		p.copies[old.copy].Size = 0 // two regions of one copy must not overlap
	}
}

// drain hands over what is waiting. Both slices are valid until the next put.
func (p *pool) drain() ([]uint32, []vk.BufferCopy) {
	words, copies := p.words, slices.DeleteFunc(p.copies, func(c vk.BufferCopy) bool { return c.Size == 0 })
	p.words, p.copies = p.words[:0], p.copies[:0]
	p.sends++
	return words, copies
}

func (p *pool) send(device *gpu.Device, cmd vk.CommandBuffer, to *gpu.Buffer) error {
	words, copies := p.drain()
	if len(copies) == 0 {
		return nil
	}
	from, err := device.Transient(gpu.SliceBytes(words))
	if err != nil {
		return err
	}
	for i := range copies {
		copies[i].SrcOffset += from.Offset
	}
	vk.CmdCopyBuffer(cmd, from.Buffer, to.Handle, copies)
	return nil
}
