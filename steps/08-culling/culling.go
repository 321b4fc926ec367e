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

// Instances are culled for several views: first the cascades, then the camera, in two phases.
const (
	earlyView = maxCascades + iota // what was visible in the last frame
	lateView                       // what has come into sight since
	viewCount
)

var viewNames = [viewCount]string{"cascade0", "cascade1", "cascade2", "cascade3", "early", "late"}

// Volume is the space inside some planes. A plane of zeros leaves nothing out.
type Volume [2]geom.Frustum

// CullList is the part of the draw list that is about culling, and the start of the Culling block of culling.glsl.
type CullList struct {
	WorldToClip mgl32.Mat4 // of the culling camera
	Volumes     [viewCount]Volume

	BatchCount, Occlusion uint32
	_                     [2]uint32
}

// gpuBatch is Batch in culling.glsl.
type gpuBatch struct {
	Center     mgl32.Vec3 // of its mesh's box
	First      uint32
	HalfSize   mgl32.Vec3 // half of that box's size
	Count      uint32
	FirstGroup uint32 // each work group takes one page
	Views      uint32 // a bit for each that it is drawn in
	_          [2]uint32
}

// drawCommand is VkDrawIndexedIndirectCommand.
type drawCommand struct {
	IndexCount, InstanceCount, FirstIndex, VertexOffset, FirstInstance uint32
}

// Culler holds what the GPU needs to decide for itself what to draw.
type Culler struct {
	VisibleCounts [viewCount]int // as last read back

	input          *graph.Buffer // a CullList, then a gpuBatch for each batch
	commands       *graph.Buffer // for each view, a drawCommand for each batch
	visibleIndices *graph.Buffer // for each view, room for the index of every instance
	visibility     *graph.Buffer // a bit for each instance: it was seen in the last frame
	pyramid        *graph.Buffer
	pyramidOf      mgl32.Mat4 // the view that it was built from

	batches []gpuBatch
	draws   []drawCommand
	groups  uint32
}

// NewCuller adds its buffers to a graph.
func NewCuller(g *graph.Graph) Culler {
	return Culler{
		input: g.Buffer("cull input"), commands: g.Buffer("commands"), visibleIndices: g.Buffer("visible indices"),
		visibility: g.Buffer("visibility"), pyramid: g.Buffer("pyramid"),
	}
}

// describe writes a frame's input, and its commands with no instances yet. It
// looks at each batch and at no instance, so a million cost what ten do.
func (c *Culler) describe(list *DrawList) {
	if list.CullCameraFrozen && c.pyramidOf != list.Cull.WorldToClip { // and no other can be built now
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
		for _, b := range batches { // every instance may survive, so each batch keeps its place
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

// drawsOf returns the batches that may have something in a view.
func (l *DrawList) drawsOf(view uint32) []Draw {
	switch {
	case view < l.Shadows.uniform.Count:
		return l.Shadows.Casters[view]
	case view == earlyView, view == lateView && l.Cull.Occlusion != 0:
		return l.Opaque
	}
	return nil
}

// commandOffset returns where a batch's command for a view is, in bytes.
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
		if cleared != c.visibility.Buffer { // any bits would do, but every run should be the same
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

func (r *Renderer) addCull(name string, file shader.File, uses ...graph.Use) (*ComputePass, error) {
	c := &r.culler
	pass, err := r.addCompute(name, file, append(uses,
		r.instances.Read(instanceBinding), c.input.Read(cullBinding), c.commands.Stored(commandBinding), c.visibleIndices.Stored(visibleIndexBinding))...)
	if err == nil {
		pass.Record = func(frame *gpu.Frame) error {
			const widest = 65535 // work groups along one axis, on some devices
			pass.Dispatch(frame, nil, min(c.groups, widest), c.groups/widest+1, 1)
			return nil
		}
	}
	return pass, err
}

// readInstances adds to a pass's uses those of drawing what has survived.
func (r *Renderer) readInstances(uses ...graph.Use) []graph.Use {
	return append(uses, r.instances.Read(instanceBinding), r.culler.visibleIndices.Read(visibleIndexBinding), r.culler.commands.Indirect())
}

// addCountPass asks for the commands back, to learn what was drawn. Waiting for them
// would leave the GPU idle, so the numbers are those of two frames ago.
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
			if c.VisibleCounts[view] += instances; view == earlyView || view == lateView {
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
