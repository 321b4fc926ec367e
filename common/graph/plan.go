package graph

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/vk"
)

// Barrier is the transition of one resource from an earlier use to a pass's use.
type Barrier struct {
	Resource string
	From, To gpu.Use

	use                *Use
	firstLevel, levels uint32
}

// state is what the planner remembers about a resource, in order to plan its next barrier.
type state struct {
	layout  vk.ImageLayout
	writer  gpu.Use // writer is the latest write. A change of layout counts as a write.
	readers gpu.Use // readers combines the reads since that write, which have all waited for it.
}

const writeAccess = vk.Access2ColorAttachmentWriteBit | vk.Access2DepthStencilAttachmentWriteBit |
	vk.Access2ShaderWriteBit | vk.Access2TransferWriteBit

func writes(use gpu.Use) bool { return use.Access&writeAccess != 0 }

// advance records the next use of a resource. It returns the source of the barrier before that use, and whether one is needed.
func (s *state) advance(next gpu.Use) (from gpu.Use, needed bool) {
	from = gpu.Use{Stage: s.writer.Stage, Access: s.writer.Access & writeAccess, Layout: s.layout}
	if !writes(next) && next.Layout == s.layout {
		// A read waits only for the latest write, and only if no earlier read has waited with the same stages and access.
		needed = from.Stage != 0 && (next.Stage&^s.readers.Stage != 0 || next.Access&^s.readers.Access != 0)
		s.readers.Stage |= next.Stage
		s.readers.Access |= next.Access
		return from, needed
	}
	// A write or a change of layout also waits for the readers, so that it does not change data that they are still reading.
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
