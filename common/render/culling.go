package render

import (
	"cmp"
	"fmt"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

// The bindings of batches.glsl, cull.comp and commands.comp, which no other pass shares.
const (
	batchBinding = SourceBinding + iota
	drawBinding
	counterBinding
	batchIDBinding
	groupBinding
	drawCountBinding
	totalBinding
)

// maxWorkGroups is how many work groups every device allows along one axis.
const maxWorkGroups = 65535

// cullHeader is the start of the Culling block of culling.glsl.
type cullHeader struct {
	WorldToClip                      mgl32.Mat4 // the culling camera's matrix
	SlotCount, DrawCount, GroupCount uint32     // Each collected view has this many visible indices, counters and draw counts.
	Occlusion                        uint32
}

// cullConstants is the Phase block of batches.glsl.
type cullConstants struct{ Views, Listing uint32 }

// DrawCommand is VkDrawIndexedIndirectCommand.
type DrawCommand struct {
	IndexCount, InstanceCount, FirstIndex, VertexOffset, FirstInstance uint32
}

// counter is Counter in batches.glsl.
type counter struct{ Count, Next uint32 }

// total is Total in commands.comp.
type total struct{ Instances, Triangles uint32 }

// culler holds the buffers with which the GPU culls instances and writes its own draw commands.
type culler struct {
	batches, draws, groups *graph.Buffer // These three hold the drawTable.
	drawsVersion           uint64

	// Each view that is collected in a frame gets one part of each of these four.
	counters       *graph.Buffer // how many instances each draw has
	commands       *graph.Buffer // for each group, the commands of the draws that have any
	drawCounts     *graph.Buffer // how many commands each group has
	visibleIndices *graph.Buffer // the instances of each draw

	input      *graph.Buffer // a cullHeader, then a gpuView for each cull view
	totals     *graph.Buffer // a total for each cull view
	visibility *graph.Buffer // a bit for each instance, set if it was seen in the last frame
	pyramid    *graph.Buffer
	pyramidOf  mgl32.Mat4 // the camera that the pyramid was built from

	views     []*CullView
	gpuViews  []gpuView
	collected uint32 // Bit v is set if view v is collected in this frame.
	header    cullHeader
}

// addBuffers adds the buffers that a culler shares with no other.
func (c *culler) addBuffers(g *graph.Graph) {
	c.counters, c.commands, c.drawCounts, c.visibleIndices = g.Buffer("counters"), g.Buffer("commands"), g.Buffer("draw counts"), g.Buffer("visible indices")
	c.input, c.totals, c.visibility, c.pyramid = g.Buffer("cull input"), g.Buffer("totals"), g.Buffer("visibility"), g.Buffer("pyramid")
}

// reset empties every cull view, at the start of a frame.
func (c *culler) reset(list *DrawList, aspect float32) {
	c.header, c.collected = cullHeader{WorldToClip: list.CullCamera.WorldToClip(aspect)}, 0
	// While culling is frozen no pyramid can be built, so one from another camera is of no use.
	if !list.Off.OcclusionCulling && (!list.Debug.FreezeCulling || c.pyramidOf == c.header.WorldToClip) {
		c.header.Occlusion = 1
	}
	for i := range c.gpuViews {
		c.gpuViews[i] = gpuView{Volume: Volume{{geom.Plane{0, 0, 0, -1}}}} // Every point is outside this plane.
	}
}

func (c *culler) usesOcclusion() bool { return c.header.Occlusion != 0 }

// reserve gives each collected view its part of the buffers, and sizes them.
func (c *culler) reserve(b *Batches) {
	var parts uint64
	for i := range c.gpuViews {
		if c.collected&(1<<i) != 0 {
			c.gpuViews[i].Slot = uint32(parts)
			parts++
		}
	}
	// Sizes go by capacity, so that a buffer is made again only when its slice is.
	t, slots := &b.draws, uint64(len(b.table.instances))
	draws, groups := uint64(cap(t.draws)), uint64(cap(t.ranges))
	c.header.SlotCount, c.header.DrawCount, c.header.GroupCount = uint32(b.table.usedPages()*pageSize), uint32(len(t.draws)), uint32(len(t.ranges))
	c.batches.Reserve(uint64(cap(t.batches)) * gpu.SizeOf[gpuBatch]())
	c.draws.Reserve(draws * gpu.SizeOf[gpuDraw]())
	c.groups.Reserve(groups * gpu.SizeOf[drawRange]())
	c.counters.Reserve(parts * draws * gpu.SizeOf[counter]())
	c.commands.Reserve(parts * draws * gpu.SizeOf[DrawCommand]())
	c.drawCounts.Reserve(parts * groups * gpu.SizeOf[uint32]())
	c.visibleIndices.Reserve(parts * slots * gpu.SizeOf[uint32]())
	c.input.Reserve(gpu.SizeOf[cullHeader]() + uint64(len(c.views))*gpu.SizeOf[gpuView]())
	c.totals.Reserve(uint64(len(c.views)) * gpu.SizeOf[total]())
	c.visibility.Reserve(slots / pageSize * gpu.SizeOf[uint64]())
}

// addCullPasses uploads the input, and culls for every view but the camera's late phase.
func (v *View) addCullPasses() {
	if limits := v.Device.Limits; !limits.IndirectFirstInstance || !limits.MultiDraw {
		v.Fail(fmt.Errorf("culling on the GPU needs drawIndirectFirstInstance and multiDrawIndirect, and %s lacks one", v.Device.Name))
	}
	c, g := &v.culler, v.Graph
	c.batches, c.draws, c.groups = g.Buffer("batches"), g.Buffer("draws"), g.Buffer("groups")
	c.addBuffers(g)
	for _, name := range []string{"cascade0", "cascade1", "cascade2", "cascade3", "early", "late"} {
		v.AddCullView(name)
	}

	upload := v.AddPass(StageUpload, "upload draws", c.batches.CopiedTo(), c.draws.CopiedTo(), c.groups.CopiedTo())
	upload.When = func() bool { return c.drawsVersion != v.List.Batches.draws.version }
	upload.Record = func(frame *gpu.Frame) error {
		t := &v.List.Batches.draws
		c.drawsVersion = t.version
		return cmp.Or(c.batches.Update(frame.Cmd, 0, gpu.SliceBytes(t.batches)),
			c.draws.Update(frame.Cmd, 0, gpu.SliceBytes(t.draws)), c.groups.Update(frame.Cmd, 0, gpu.SliceBytes(t.ranges)))
	}

	v.addResetPass(c, StageCull, "reset draws")
	v.addCullPhase(c, StageCull, "cull", ^uint32(1<<LateView), GLSL.File("cull.comp"), c.visibility.Read(visibilityBinding))
}

// addResetPass adds a pass that uploads a culler's views, and zeroes what it counts.
func (v *View) addResetPass(c *culler, at Stage, name string) *Pass {
	var cleared *gpu.Buffer
	reset := v.AddPass(at, name, c.input.CopiedTo(), c.counters.CopiedTo(), c.totals.CopiedTo(), c.commands.CopiedTo(), c.visibility.CopiedTo())
	reset.Record = func(frame *gpu.Frame) error {
		zero := func(b *graph.Buffer) { vk.CmdFillBuffer(frame.Cmd, b.Handle, 0, vk.WholeSize, 0) }
		zero(c.counters)
		zero(c.totals)
		if !v.Device.Limits.DrawCount { // A multi-draw then runs all of a group's commands, so the unused ones must draw nothing.
			zero(c.commands)
		}
		if cleared != c.visibility.Buffer { // Clear a new buffer, so that every run starts from the same bits.
			cleared = c.visibility.Buffer
			zero(c.visibility)
		}
		return cmp.Or(c.input.Update(frame.Cmd, 0, gpu.Bytes(&c.header)), c.input.Update(frame.Cmd, gpu.SizeOf[cullHeader](), gpu.SliceBytes(c.gpuViews)))
	}
	return reset
}

// addCullPhase adds the three passes that cull for a mask of views. The first counts the instances of each draw. The second
// turns the counts into commands, and into ranges of the visible indices. The third culls again, and fills those ranges.
func (v *View) addCullPhase(c *culler, at Stage, name string, views uint32, cull shader.File, uses ...graph.Use) {
	add := func(file shader.File, listing uint32, size func() (x, y, z uint32), uses ...graph.Use) {
		pass := v.AddCompute(at, name, file, append(uses, c.input.Read(cullBinding), c.batches.Read(batchBinding), c.draws.Read(drawBinding), c.counters.Stored(counterBinding))...)
		pass.When = func() bool { return c.collected&views != 0 }
		pass.Record = func(frame *gpu.Frame) error {
			x, y, z := size()
			pass.Dispatch(frame, gpu.Bytes(&cullConstants{c.collected & views, listing}), x, y, z)
			return nil
		}
	}
	// A small scene has too few pages to keep the GPU busy, so its views are shared out along Z.
	eachPage := func() (x, y, z uint32) {
		const enoughWorkGroups = 1024
		pages, viewCount := c.header.SlotCount/pageSize, uint32(bits.OnesCount32(c.collected&views))
		return min(pages, maxWorkGroups), pages/maxWorkGroups + 1, min(enoughWorkGroups/(pages+1)+1, viewCount)
	}
	eachGroup := func() (x, y, z uint32) { return min(c.header.GroupCount, maxWorkGroups), uint32(len(c.views)), 1 }

	uses = append(uses, v.instances.Read(instanceBinding), v.batchIDs.Read(batchIDBinding), c.visibleIndices.Stored(visibleIndexBinding))
	add(cull, 0, eachPage, uses...)
	add(GLSL.File("commands.comp"), 0, eachGroup,
		c.groups.Read(groupBinding), c.commands.Stored(CommandBinding), c.drawCounts.Stored(drawCountBinding), c.totals.Stored(totalBinding))
	add(cull, 1, eachPage, uses...)
}

// CullInput is the use that culling.glsl makes of the cull views' volumes. It is ready from [StageCull] on.
func (v *View) CullInput() graph.Use { return v.culler.input.Read(cullBinding) }

// addCountPass reads the totals back to the CPU, to count what was drawn.
// Waiting for the copy would leave the GPU idle, so the counts arrive two frames late.
func (v *View) addCountPass() {
	c := &v.culler
	count := func(data []byte, counts *gpu.Counts) {
		for i, total := range gpu.SliceOf[total](data) {
			view := c.views[i]
			view.Visible, view.Triangles = int(total.Instances), int(total.Triangles)
			if !v.output.guest && (i == CameraView || i == LateView) {
				counts.VisibleInstances += view.Visible
				counts.Triangles += view.Triangles
			}
		}
	}
	v.AddPass(StageOpaqueLate, "count", c.totals.CopiedFrom()).Record = func(frame *gpu.Frame) error {
		return frame.ReadBack(c.totals.Buffer, uint64(len(c.views))*gpu.SizeOf[total](), count)
	}
}
