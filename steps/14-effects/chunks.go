package main

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/block"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/common/voxel"
)

const (
	runLength  = 16            // words that one instance draws; must equal RUN_LENGTH in chunks.glsl
	chunkViews = earlyView + 1 // the cascades and the camera
)

// landscapeConstants is the Landscape block of chunks.glsl.
type landscapeConstants struct {
	Horizon, Zenith mgl32.Vec4
	Pool            gpu.Address
	Pixel           mgl32.Vec2
	Near, Far       float32

	ChunkCount, ListRoom, View, Layer, Tint, _ uint32
}

// Chunks is the landscape on the GPU.
type Chunks struct {
	pool     *graph.Buffer // every word of geometry
	table    *graph.Buffer // a voxel.Chunk for each chunk
	runs     *graph.Buffer // for each view and layer, a list of the runs to draw
	commands *graph.Buffer // and a drawCommand

	palette   *block.Palette
	quads     *gpu.Buffer // indices
	constants landscapeConstants
}

// describe makes room for what the world holds now.
func (c *Chunks) describe(list *DrawList, size vk.Extent2D) error {
	world := list.Landscape
	if world == nil {
		return nil
	}
	k := &c.constants
	if world.Unsent() { // a list must have room for every run of its layer
		stats := world.Stats()
		most := max(stats.Words[voxel.Faces], stats.Words[voxel.Points], stats.Words[voxel.Blended])/runLength + len(world.Chunks())
		k.ListRoom = max(k.ListRoom, 1<<bits.Len(uint(most)))
	}
	k.Horizon, k.Zenith = list.ClearColor.Vec4(0), list.ClearColor.Vec4(0)
	if list.ShowSky {
		k.Horizon, k.Zenith = list.Sky.Horizon.Vec4(1), list.Sky.Zenith.Vec4(1)
	}
	k.Pixel, k.Near, k.Far = mgl32.Vec2{2 / float32(size.Width), 2 / float32(size.Height)}, float32(world.Range.Near), float32(world.Range.Far)
	k.ChunkCount, k.Tint = uint32(len(world.Chunks())), uint32(one(list.View == "chunks"))

	c.pool.Reserve(world.PoolBytes())
	c.table.Reserve(uint64(cap(world.Chunks())) * gpu.SizeOf[voxel.Chunk]())
	c.runs.Reserve(chunkViews * voxel.Layers * uint64(k.ListRoom) * gpu.SizeOf[uint32]())
	c.commands.Reserve(chunkViews * voxel.Layers * gpu.SizeOf[drawCommand]())
	return c.palette.Show(world.Blocks())
}

func (r *Renderer) hasLandscape() bool { return r.list.Landscape != nil }

// addChunkCullPasses uploads what has changed, and lists what each view must draw.
func (r *Renderer) addChunkCullPasses() (err error) {
	c, g := &r.chunks, r.Graph
	c.pool, c.table, c.runs, c.commands = g.Buffer("chunk pool"), g.Buffer("chunks"), g.Buffer("runs"), g.Buffer("chunk commands")
	if c.palette, err = block.NewPalette(r.device); err != nil {
		return err
	}
	var indices []uint32
	for quad := range uint32(3 * runLength) { // a far voxel's shadow takes three
		indices = append(indices, 4*quad, 4*quad+1, 4*quad+2, 4*quad+2, 4*quad+1, 4*quad+3)
	}
	c.quads, err = r.device.UploadBuffer("quads", vk.BufferUsageIndexBufferBit, gpu.SliceBytes(indices))
	if r.owned.Add(c.palette, c.quads); err != nil {
		return err
	}
	upload, err := g.Add("upload chunks", c.pool.CopiedTo(), c.table.CopiedTo())
	if err != nil {
		return err
	}
	upload.When = func() bool { return r.hasLandscape() && r.list.Landscape.Unsent() }
	upload.Record = func(frame *gpu.Frame) error {
		return r.list.Landscape.Send(r.device, frame.Cmd, c.pool.Buffer, c.table.Buffer)
	}
	cull, err := r.addCompute("cull chunks", shaders.File("chunk_cull.comp"),
		r.culler.input.Read(cullBinding), c.table.Read(chunkBinding), c.runs.Stored(runBinding), c.commands.Stored(commandBinding))
	if err != nil {
		return err
	}
	cull.When = r.hasLandscape
	cull.Record = func(frame *gpu.Frame) error {
		cull.Dispatch(frame, gpu.Bytes(&c.constants), voxel.Layers, chunkViews, 1)
		return nil
	}
	return nil
}

// withChunks adds to a pass's uses those of drawing the landscape.
func (r *Renderer) withChunks(uses ...graph.Use) []graph.Use {
	c := &r.chunks
	return append(uses, c.pool.ReadByAddress(), c.table.Read(chunkBinding), c.runs.Read(runBinding), c.commands.Indirect())
}

// chunkDrawer returns a function that draws one layer of all the chunks in a view, with one call, inside a pass.
func (r *Renderer) chunkDrawer(pass *graph.Pass, desc gpu.PipelineDesc) (draw func(frame *gpu.Frame, view, layer uint32), err error) {
	const stages, graphics = vk.ShaderStageVertexBit | vk.ShaderStageFragmentBit, vk.PipelineBindPointGraphics
	c := &r.chunks
	desc.Sets = []*gpu.SetLayout{r.uniforms.Layout, c.palette.Layout, pass.Layout}
	desc.PushConstants = vk.PushConstantRange{StageFlags: stages, Size: uint32(gpu.SizeOf[landscapeConstants]())}
	desc.DepthFormat, desc.DepthCompare, desc.DepthWrite = r.device.Limits.DepthFormat, vk.CompareOpGreater, !desc.Blend
	pipeline, err := r.device.NewPipeline(desc)
	r.owned.Add(pipeline)
	return func(frame *gpu.Frame, view, layer uint32) {
		if !r.hasLandscape() {
			return
		}
		cmd, size := frame.Cmd, gpu.SizeOf[drawCommand]()
		c.constants.Pool, c.constants.View, c.constants.Layer = c.pool.Address(), view, layer
		vk.CmdBindPipeline(cmd, graphics, pipeline.Handle)
		vk.CmdBindDescriptorSets(cmd, graphics, pipeline.Layout, 0, []vk.DescriptorSet{r.uniforms.Set(frame), c.palette.Set.Handle, pass.Set()}, nil)
		vk.CmdPushConstants(cmd, pipeline.Layout, stages, 0, gpu.Bytes(&c.constants))
		vk.CmdBindIndexBuffer(cmd, c.quads.Handle, 0, vk.IndexTypeUint32)
		vk.CmdDrawIndexedIndirect(cmd, c.commands.Handle, uint64(view*voxel.Layers+layer)*size, 1, uint32(size))
		frame.Counts.DrawCalls++
	}, err
}

// addBlockPass adds one opaque layer to the G-buffer.
func (r *Renderer) addBlockPass(name string, layer uint32, vertex, fragment shader.File) error {
	g := &r.gbuffer
	pass, err := r.Graph.Add(name, r.withChunks(r.depth.AsDepth(), g.Albedo.AsColor(), g.Normal.AsColor(), g.Gloss.AsColor(), g.Emission.AsColor())...)
	if err != nil {
		return err
	}
	draw, err := r.chunkDrawer(pass, gpu.PipelineDesc{Name: name, Vertex: vertex, Fragment: fragment, ColorFormats: g.formats(), CullMode: vk.CullModeBackBit})
	pass.When = r.hasLandscape
	pass.Record = func(frame *gpu.Frame) error {
		r.beginGBuffer(frame, vk.AttachmentLoadOpLoad, vk.AttachmentLoadOpLoad)
		defer vk.CmdEndRendering(frame.Cmd)
		draw(frame, earlyView, layer)
		return nil
	}
	return err
}

// addBlockPasses come before the depth pyramid, so that hills hide objects.
func (r *Renderer) addBlockPasses() error {
	if err := r.addBlockPass("near blocks", voxel.Faces, shaders.File("face.vert"), shaders.File("face.frag")); err != nil {
		return err
	}
	return r.addBlockPass("far blocks", voxel.Points, shaders.File("sprite.vert"), shaders.File("sprite.frag"))
}
