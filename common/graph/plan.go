package graph

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/vk"
)

// Barrier is one thing that a pass waits for.
type Barrier struct {
	Resource string
	From, To gpu.Use

	use                *Use
	firstLevel, levels uint32
}

// state is all that must be remembered of a resource's past to plan its next barrier.
type state struct {
	layout  vk.ImageLayout
	writer  gpu.Use // the latest write; a change of layout is one too
	readers gpu.Use // all that have read since, and so have seen that write
}

const writeAccess = vk.Access2ColorAttachmentWriteBit | vk.Access2DepthStencilAttachmentWriteBit |
	vk.Access2ShaderWriteBit | vk.Access2TransferWriteBit

func writes(use gpu.Use) bool { return use.Access&writeAccess != 0 }

// advance notes the next use. It returns what that must wait for, if anything.
func (s *state) advance(next gpu.Use) (from gpu.Use, needed bool) {
	from = gpu.Use{Stage: s.writer.Stage, Access: s.writer.Access & writeAccess, Layout: s.layout}
	if !writes(next) && next.Layout == s.layout {
		// Reads do not wait for one another, and one wait for the write serves all of a kind.
		needed = from.Stage != 0 && (next.Stage&^s.readers.Stage != 0 || next.Access&^s.readers.Access != 0)
		s.readers.Stage |= next.Stage
		s.readers.Access |= next.Access
		return from, needed
	}
	// A write also waits for the readers, so as not to change what they are still looking at.
	from.Stage |= s.readers.Stage
	needed = from.Stage != 0 || next.Layout != s.layout
	*s = state{layout: next.Layout, writer: next}
	if !writes(next) {
		s.readers = next
	}
	return from, needed
}

// plan appends the barriers that a use needs. Neighbouring mip levels with the same past share one.
func (u *Use) plan(barriers []Barrier) []Barrier {
	for level := u.firstLevel; level < u.firstLevel+u.levels; level++ {
		from, needed := u.resource.states[level].advance(u.how)
		if !needed {
			continue
		}
		if u.discard {
			from.Layout = vk.ImageLayoutUndefined
		}
		if n := len(barriers) - 1; n >= 0 && barriers[n].use == u && barriers[n].From == from && barriers[n].firstLevel+barriers[n].levels == level {
			barriers[n].levels++
		} else {
			barriers = append(barriers, Barrier{Resource: u.resource.name, From: from, To: u.how, use: u, firstLevel: level, levels: 1})
		}
	}
	return barriers
}
