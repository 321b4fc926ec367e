package voxels

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/block"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/common/voxel"
)

const (
	runLength  = 16                    // words that one instance draws; must equal RUN_LENGTH in chunks.glsl
	chunkViews = render.CameraView + 1 // the cascades and the camera

	chunkBinding, runBinding = 16, 17 // as in chunks.glsl and voxel.glsl
)

// landscapeConstants is the Landscape block of chunks.glsl.
type landscapeConstants struct {
	Horizon, Zenith mgl32.Vec4
	Pool            gpu.Address
	Pixel           mgl32.Vec2
	Near, Far       float32

	ChunkCount, ListRoom, View, Layer, Tint, _ uint32
}

// chunks is the landscape on the GPU.
type chunks struct {
	view  *render.View
	world *voxel.World
	shown bool // there is a landscape in this frame

	pool     *graph.Buffer // every word of geometry
	table    *graph.Buffer // a voxel.Chunk for each chunk
	runs     *graph.Buffer // for each cull view and layer, a list of the runs to draw
	commands *graph.Buffer // for each of those lists, a draw command

	palette   *block.Palette
	quads     *gpu.Buffer // indices
	constants landscapeConstants
}

// newChunks adds the landscape's buffers and passes to a view.
func newChunks(v *render.View, world *voxel.World) *chunks {
	g := v.Graph
	c := &chunks{view: v, world: world, pool: g.Buffer("chunk pool"), table: g.Buffer("chunks"), runs: g.Buffer("runs"), commands: g.Buffer("chunk commands")}
	if err := c.upload(); err != nil {
		v.Fail(err)
		return c
	}
	c.addCullPasses()
	c.addShadowPass()
	// The opaque layers come before the depth pyramid, so that hills hide objects.
	c.addOpaquePass("near blocks", voxel.Faces, shaders.File("face.vert"), shaders.File("face.frag"))
	c.addOpaquePass("far blocks", voxel.Points, shaders.File("sprite.vert"), shaders.File("sprite.frag"))
	c.addBlendedPass()
	return c
}

// upload makes what never changes.
func (c *chunks) upload() (err error) {
	if c.palette, err = block.NewPalette(c.view.Device); err != nil {
		return err
	}
	var indices []uint32
	for quad := range uint32(3 * runLength) { // a far voxel's shadow takes three quads
		indices = append(indices, 4*quad, 4*quad+1, 4*quad+2, 4*quad+2, 4*quad+1, 4*quad+3)
	}
	c.quads, err = c.view.Device.UploadBuffer("quads", vk.BufferUsageIndexBufferBit, gpu.SliceBytes(indices))
	c.view.Own(c.palette, c.quads)
	return err
}

// prepare makes room for what the world holds now.
func (c *chunks) prepare(shown bool) error {
	c.shown = shown
	if !shown {
		return nil
	}
	world, list, size, k := c.world, &c.view.List, c.view.Size, &c.constants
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
	k.ChunkCount, k.Tint = uint32(len(world.Chunks())), uint32(render.BoolToFloat(c.view.DebugViewIs("chunks")))

	c.pool.Reserve(world.PoolBytes())
	c.table.Reserve(uint64(cap(world.Chunks())) * gpu.SizeOf[voxel.Chunk]())
	c.runs.Reserve(chunkViews * voxel.Layers * uint64(k.ListRoom) * gpu.SizeOf[uint32]())
	c.commands.Reserve(chunkViews * voxel.Layers * gpu.SizeOf[render.DrawCommand]())
	return c.palette.Show(world.Blocks())
}

func (c *chunks) isShown() bool { return c.shown }

// addCullPasses uploads what has changed, and lists what each cull view must draw.
func (c *chunks) addCullPasses() {
	v := c.view
	upload := v.AddPass(render.StageCull, "upload chunks", c.pool.CopiedTo(), c.table.CopiedTo())
	upload.When = func() bool { return c.shown && c.world.Unsent() }
	upload.Record = func(frame *gpu.Frame) error { return c.world.Send(v.Device, frame.Cmd, c.pool.Buffer, c.table.Buffer) }

	cull := v.AddCompute(render.StageCull, "cull chunks", shaders.File("chunk_cull.comp"),
		v.CullInput(), c.table.Read(chunkBinding), c.runs.Stored(runBinding), c.commands.Stored(render.CommandBinding))
	cull.When = c.isShown
	cull.Record = func(frame *gpu.Frame) error {
		cull.Dispatch(frame, gpu.Bytes(&c.constants), voxel.Layers, chunkViews, 1)
		return nil
	}
}
