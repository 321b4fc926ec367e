package render

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

// cullHeader is the start of the Culling block of culling.glsl.
type cullHeader struct {
	WorldToClip           mgl32.Mat4 // the culling camera's matrix
	Volumes               [maxCullViews]Volume
	BatchCount, Occlusion uint32
	_                     [2]uint32
}

// gpuBatch is Batch in culling.glsl.
type gpuBatch struct {
	Center     mgl32.Vec3 // the centre of its mesh's box
	First      uint32
	HalfSize   mgl32.Vec3
	Count      uint32
	FirstGroup uint32 // The batch's work groups start at this one. Each group culls one page.
	Views      uint32 // Bit v is set if the batch is drawn in cull view v.
	_          [2]uint32
}

// DrawCommand is VkDrawIndexedIndirectCommand.
type DrawCommand struct {
	IndexCount, InstanceCount, FirstIndex, VertexOffset, FirstInstance uint32
}

// culler holds the buffers with which the GPU culls instances and fills in its own draw commands.
type culler struct {
	input          *graph.Buffer // a cullHeader, then a gpuBatch for each batch
	commands       *graph.Buffer // for each cull view, a DrawCommand for each batch
	visibleIndices *graph.Buffer // for each cull view, room for the index of every instance
	visibility     *graph.Buffer // a bit for each instance, set if it was seen in the last frame
	pyramid        *graph.Buffer
	pyramidOf      mgl32.Mat4 // the camera that the pyramid was built from

	views   []*CullView
	header  cullHeader
	batches []gpuBatch
	draws   []DrawCommand
	groups  uint32
}

// reset empties every cull view, at the start of a frame.
func (c *culler) reset(list *DrawList, aspect float32) {
	c.header = cullHeader{WorldToClip: list.CullCamera.WorldToClip(aspect), BatchCount: uint32(len(list.Batches.List))}
	// While culling is frozen no pyramid can be built, so one from another camera is of no use.
	if !list.Off.OcclusionCulling && (!list.Debug.FreezeCulling || c.pyramidOf == c.header.WorldToClip) {
		c.header.Occlusion = 1
	}
	for _, view := range c.views {
		view.draws = view.draws[:0]
	}
}

func (c *culler) usesOcclusion() bool { return c.header.Occlusion != 0 }

// describe prepares the frame's culling input, and draw commands whose instance counts are zero.
// It loops over batches and never over instances, so its cost does not depend on the number of instances.
func (c *culler) describe(list *DrawList) {
	batches, capacity := list.Batches.List, list.Batches.Capacity
	c.batches, c.draws, c.groups = c.batches[:0], c.draws[:0], 0
	for _, b := range batches {
		c.batches = append(c.batches, gpuBatch{
			Center: b.meshBounds.Center(), HalfSize: b.meshBounds.Size().Mul(0.5),
			First: uint32(b.First), Count: uint32(len(b.Instances)), FirstGroup: c.groups,
		})
		c.groups += uint32(len(b.Instances)+pageSize-1) / pageSize
	}
	for i, view := range c.views {
		for _, b := range batches { // every instance may be visible, so each batch keeps its place
			c.draws = append(c.draws, DrawCommand{FirstInstance: uint32(i*capacity + b.First)})
		}
		for _, draw := range view.draws {
			c.batches[draw.batch].Views |= 1 << i
			c.draws[i*len(batches)+draw.batch].IndexCount = draw.mesh.IndexCount
		}
	}

	c.input.Reserve(gpu.SizeOf[cullHeader]() + uint64(cap(c.batches))*gpu.SizeOf[gpuBatch]())
	c.commands.Reserve(uint64(cap(c.draws)) * gpu.SizeOf[DrawCommand]())
	c.visibleIndices.Reserve(uint64(len(c.views)*capacity) * gpu.SizeOf[uint32]())
	c.visibility.Reserve(uint64(capacity+pageSize) / pageSize * gpu.SizeOf[uint64]())
}

// commandOffset returns where a batch's command for a cull view is, in bytes.
func (c *culler) commandOffset(view uint32, batch int) uint64 {
	return uint64(int(view)*len(c.batches)+batch) * gpu.SizeOf[DrawCommand]()
}

// addCullPasses uploads the input, and culls for every view but the camera's late phase.
func (v *View) addCullPasses() {
	if !v.Device.Limits.IndirectFirstInstance {
		v.Fail(fmt.Errorf("culling on the GPU needs drawIndirectFirstInstance, which %s lacks", v.Device.Name))
	}
	c, g := &v.culler, v.Graph
	c.input, c.commands, c.pyramid = g.Buffer("cull input"), g.Buffer("commands"), g.Buffer("pyramid")
	c.visibleIndices, c.visibility = g.Buffer("visible indices"), g.Buffer("visibility")
	for _, name := range []string{"cascade0", "cascade1", "cascade2", "cascade3", "early", "late"} {
		v.AddCullView(name)
	}

	var cleared *gpu.Buffer
	reset := v.AddPass(StageCull, "reset draws", c.input.CopiedTo(), c.commands.CopiedTo(), c.visibility.CopiedTo())
	reset.Record = func(frame *gpu.Frame) error {
		if cleared != c.visibility.Buffer { // Clear a new buffer, so that every run starts from the same bits.
			cleared = c.visibility.Buffer
			vk.CmdFillBuffer(frame.Cmd, cleared.Handle, 0, vk.WholeSize, 0)
		}
		return cmp.Or(c.input.Update(frame.Cmd, 0, gpu.Bytes(&c.header)),
			c.input.Update(frame.Cmd, gpu.SizeOf[cullHeader](), gpu.SliceBytes(c.batches)),
			c.commands.Update(frame.Cmd, 0, gpu.SliceBytes(c.draws)))
	}
	v.addCull(StageCull, "cull", GLSL.File("cull.comp"), c.visibility.Read(visibilityBinding))
}

func (v *View) addCull(at Stage, name string, file shader.File, uses ...graph.Use) *ComputePass {
	c := &v.culler
	pass := v.AddCompute(at, name, file, append(uses,
		v.instances.Read(instanceBinding), v.CullInput(), c.commands.Stored(CommandBinding), c.visibleIndices.Stored(visibleIndexBinding))...)
	pass.Record = func(frame *gpu.Frame) error {
		const widest = 65535 // Some devices allow only this many work groups along one axis.
		pass.Dispatch(frame, nil, min(c.groups, widest), c.groups/widest+1, 1)
		return nil
	}
	return pass
}

// CullInput is the use that culling.glsl makes of the cull views' volumes. It is ready from [StageCull] on.
func (v *View) CullInput() graph.Use { return v.culler.input.Read(cullBinding) }

// addCountPass reads the draw commands back to the CPU, to count what was drawn.
// Waiting for the copy would leave the GPU idle, so the counts arrive two frames late.
func (v *View) addCountPass() {
	c := &v.culler
	count := func(data []byte, counts *gpu.Counts) {
		commands := gpu.SliceOf[DrawCommand](data)
		batches := len(commands) / len(c.views)
		for i, view := range c.views {
			view.Visible = 0
			for _, command := range commands[i*batches:][:batches] {
				instances := int(command.InstanceCount)
				view.Visible += instances
				if i == CameraView || i == lateView {
					counts.VisibleInstances += instances
					counts.Triangles += instances * int(command.IndexCount) / 3
				}
			}
		}
	}
	v.AddPass(StageOpaqueLate, "count", c.commands.CopiedFrom()).Record = func(frame *gpu.Frame) error {
		return frame.ReadBack(c.commands.Buffer, uint64(len(c.draws))*gpu.SizeOf[DrawCommand](), count)
	}
}
