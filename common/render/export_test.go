package render

import (
	"github.com/go-gl/mathgl/mgl32"
)

// These give the external tests the few things that a view works out and does not publish.

const (
	BlendFraction = blendFraction
	ClusterRoom   = clusterBytes/4 - 1
	PageBytes     = pageSize * instanceBytes
	SettleFrames  = settleFrames
)

// Cascade returns a cascade of the latest frame: its matrix, and where it ends and its texel's size in metres.
func (v *View) Cascade(i int) (worldToClip mgl32.Mat4, end, texel float32) {
	return v.shadows.Matrices[i], v.shadows.Ends[i], v.shadows.Texels[i]
}

// Volume returns the cull view's volume in the latest frame.
func (c *CullView) Volume() Volume { return c.view.culler.gpuViews[c.Index].Volume }

// ID returns the number by which the table's slots name the batch.
func (b *Batch) ID() uint32 { return b.id }

// UsedSlots returns how many slots the GPU culls.
func (b *Batches) UsedSlots() int { return b.table.usedPages() * pageSize }

// Commands returns a cull view's commands in the latest frame, from the content of the buffers "commands" and "draw counts".
func (c *CullView) Commands(all []DrawCommand, counts []uint32) (commands []DrawCommand) {
	view, header := &c.view.culler.gpuViews[c.Index], &c.view.culler.header
	for i := view.FirstGroup; i < view.FirstGroup+view.GroupCount; i++ {
		commands = append(commands, all[view.Slot*header.DrawCount+c.view.List.Batches.draws.ranges[i].First:][:counts[view.Slot*header.GroupCount+i]]...)
	}
	return commands
}
