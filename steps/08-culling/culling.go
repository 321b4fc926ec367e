package main

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

// Instances are culled for six views: the four shadow cascades, then the camera's early and late phases.
const (
	earlyView = maxCascades + iota // The early phase draws the instances that were visible in the last frame.
	lateView                       // The late phase draws the instances that have become visible since.
	viewCount
)

var viewNames = [viewCount]string{"cascade0", "cascade1", "cascade2", "cascade3", "early", "late"}

// Volume is the space inside up to twelve planes. A plane that is all zeros culls nothing.
type Volume [2]geom.Frustum

// CullList is the culling data of the draw list. Its layout matches the start of the Culling block in culling.glsl.
type CullList struct {
	WorldToClip mgl32.Mat4 // WorldToClip is the culling camera's view-projection matrix.
	Volumes     [viewCount]Volume

	BatchCount, Occlusion uint32
	_                     [2]uint32
}

// gpuBatch is Batch in culling.glsl.
type gpuBatch struct {
	Center     mgl32.Vec3 // The centre and the half-size describe the mesh's bounding box.
	First      uint32
	HalfSize   mgl32.Vec3
	Count      uint32
	FirstGroup uint32 // The batch's work groups start at this one. Each group culls one page.
	Views      uint32 // Bit v is set if the batch is drawn in view v.
	_          [2]uint32
}

// drawCommand is VkDrawIndexedIndirectCommand.
type drawCommand struct {
	IndexCount, InstanceCount, FirstIndex, VertexOffset, FirstInstance uint32
}

// Culler holds the buffers with which the GPU culls instances and fills in its own draw commands.
type Culler struct {
	VisibleCounts [viewCount]int // VisibleCounts holds each view's instance count, as last read back from the GPU.

	input          *graph.Buffer // input holds a CullList, then a gpuBatch for each batch.
	commands       *graph.Buffer // commands holds a drawCommand for each view and batch.
	visibleIndices *graph.Buffer // visibleIndices lists the visible instances of each view.
	visibility     *graph.Buffer // visibility has a bit for each instance, set if the last frame showed it.
	pyramid        *graph.Buffer
	pyramidOf      mgl32.Mat4 // The depth pyramid was built with this camera matrix.

	batches []gpuBatch
	draws   []drawCommand
	groups  uint32
}

// NewCuller adds the culling buffers to a graph.
func NewCuller(g *graph.Graph) Culler {
	return Culler{
		input: g.Buffer("cull input"), commands: g.Buffer("commands"), visibleIndices: g.Buffer("visible indices"),
		visibility: g.Buffer("visibility"), pyramid: g.Buffer("pyramid"),
	}
}

// describe prepares the frame's culling input, and draw commands whose instance counts are zero.
// It loops over batches and never over instances, so its cost does not depend on the number of instances.
func (c *Culler) describe(list *DrawList) {
	// While culling is frozen the pyramid cannot be rebuilt, and a pyramid from another camera is useless.
	if list.CullCameraFrozen && c.pyramidOf != list.Cull.WorldToClip {
		list.Cull.Occlusion = 0
	}
	batches, capacity := list.Batches.List, list.Batches.Capacity
	c.batches, c.draws, c.groups = c.batches[:0], c.draws[:0], 0
	for _, b := range batches {
		c.batches = append(c.batches, gpuBatch{
			Center: b.meshBounds.Center(), HalfSize: b.meshBounds.Size().Mul(0.5),
			First: uint32(b.First), Count: uint32(len(b.Instances)), FirstGroup: c.groups,
		})
		c.groups += uint32(len(b.Instances)+pageSize-1) / pageSize
	}
	for view := range uint32(viewCount) {
		for _, b := range batches { // Every instance might be visible, so each batch gets room for all of them.
			c.draws = append(c.draws, drawCommand{FirstInstance: view*uint32(capacity) + uint32(b.First)})
		}
		for _, draw := range list.drawsOf(view) {
			c.batches[draw.Batch].Views |= 1 << view
			c.draws[int(view)*len(batches)+draw.Batch].IndexCount = draw.Mesh.IndexCount
		}
	}
	list.Cull.BatchCount = uint32(len(batches))

	c.input.Reserve(gpu.SizeOf[CullList]() + uint64(cap(c.batches))*gpu.SizeOf[gpuBatch]())
	c.commands.Reserve(uint64(cap(c.draws)) * gpu.SizeOf[drawCommand]())
	c.visibleIndices.Reserve(viewCount * uint64(capacity) * gpu.SizeOf[uint32]())
	c.visibility.Reserve(uint64(capacity+pageSize) / pageSize * gpu.SizeOf[uint64]())
}

// drawsOf returns the draws of the batches that may be visible in a view.
func (l *DrawList) drawsOf(view uint32) []Draw {
	switch {
	case view < l.Shadows.uniform.Count:
		return l.Shadows.Casters[view]
	case view == earlyView, view == lateView && l.Cull.Occlusion != 0:
		return l.Opaque
	}
	return nil
}

// commandOffset returns the byte offset of the draw command for a view and a batch.
func (c *Culler) commandOffset(view uint32, batch int) uint64 {
	return uint64(int(view)*len(c.batches)+batch) * gpu.SizeOf[drawCommand]()
}

// addCullPasses uploads the input, and culls for the cascades and the early phase.
func (r *Renderer) addCullPasses() error {
	if !r.device.Limits.IndirectFirstInstance {
		return fmt.Errorf("culling on the GPU needs drawIndirectFirstInstance, which %s lacks", r.device.Name)
	}
	c := &r.culler
	reset, err := r.Graph.Add("reset draws", c.input.CopiedTo(), c.commands.CopiedTo(), c.visibility.CopiedTo())
	if err != nil {
		return err
	}
	var cleared *gpu.Buffer
	reset.Record = func(frame *gpu.Frame) error {
		if cleared != c.visibility.Buffer { // Clear a new buffer, so that every run starts from the same bits.
			cleared = c.visibility.Buffer
			vk.CmdFillBuffer(frame.Cmd, cleared.Handle, 0, vk.WholeSize, 0)
		}
		return cmp.Or(c.input.Update(frame.Cmd, 0, gpu.Bytes(&r.list.Cull)),
			c.input.Update(frame.Cmd, gpu.SizeOf[CullList](), gpu.SliceBytes(c.batches)),
			c.commands.Update(frame.Cmd, 0, gpu.SliceBytes(c.draws)))
	}
	_, err = r.addCull("cull", shaders.File("cull.comp"), c.visibility.Read(visibilityBinding))
	return err
}

// addCull adds a pass that runs a culling shader, with one work group for each page of instances.
func (r *Renderer) addCull(name string, file shader.File, uses ...graph.Use) (*ComputePass, error) {
	c := &r.culler
	pass, err := r.addCompute(name, file, append(uses,
		r.instances.Read(instanceBinding), c.input.Read(cullBinding), c.commands.Stored(commandBinding), c.visibleIndices.Stored(visibleIndexBinding))...)
	if err == nil {
		pass.Record = func(frame *gpu.Frame) error {
			const widest = 65535 // Some devices allow only this many work groups along one axis.
			pass.Dispatch(frame, nil, min(c.groups, widest), c.groups/widest+1, 1)
			return nil
		}
	}
	return pass, err
}

// readInstances returns uses, plus the buffers that a pass reads to draw the visible instances.
func (r *Renderer) readInstances(uses ...graph.Use) []graph.Use {
	return append(uses, r.instances.Read(instanceBinding), r.culler.visibleIndices.Read(visibleIndexBinding), r.culler.commands.Indirect())
}

// addCountPass reads the draw commands back to the CPU, to count what was drawn.
// Waiting for the copy would leave the GPU idle, so the counts arrive two frames late.
func (r *Renderer) addCountPass() error {
	c := &r.culler
	pass, err := r.Graph.Add("count", c.commands.CopiedFrom())
	if err != nil {
		return err
	}
	count := func(data []byte, counts *gpu.Counts) {
		commands := gpu.SliceOf[drawCommand](data)
		c.VisibleCounts = [viewCount]int{}
		for i, command := range commands {
			view, instances := i/(len(commands)/viewCount), int(command.InstanceCount)
			c.VisibleCounts[view] += instances
			if view == earlyView || view == lateView {
				counts.VisibleInstances += instances
				counts.Triangles += instances * int(command.IndexCount) / 3
			}
		}
	}
	pass.Record = func(frame *gpu.Frame) error {
		return frame.ReadBack(c.commands.Buffer, c.commandOffset(viewCount, 0), count)
	}
	return nil
}
