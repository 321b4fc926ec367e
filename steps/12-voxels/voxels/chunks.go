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
	runLength = 16 // One instance draws this many words. It must equal RUN_LENGTH in chunks.glsl.

	chunkBinding, runBinding = 16, 17 // These match chunks.glsl and voxel.glsl.
)

// landscapeConstants matches the Landscape block of chunks.glsl.
type landscapeConstants struct {
	Horizon, Zenith mgl32.Vec4
	Pool            gpu.Address
	PixelSize       mgl32.Vec2
	Near, Far       float32

	ChunkCount, ListCapacity, View, Layer, DebugTint, _ uint32
}

// chunks holds the landscape's GPU buffers for one view.
type chunks struct {
	view  *render.View
	world *voxel.Viewer
	shown bool // shown is true if this frame has a landscape.

	pool     *graph.Buffer // The pool holds the words of every chunk.
	table    *graph.Buffer // The table holds a voxel.Chunk for each chunk.
	runs     *graph.Buffer // Each layer has a list of runs to draw.
	commands *graph.Buffer // Each list has one indirect draw command.

	palette     *block.Palette // The palette holds the atlas and the table of block types.
	quadIndices *gpu.Buffer
	constants   landscapeConstants
}

// newChunks adds the landscape's buffers and passes to a view.
func newChunks(v *render.View, world *voxel.Viewer) *chunks {
	g := v.Graph
	c := &chunks{view: v, world: world, pool: g.Buffer("chunk pool"), table: g.Buffer("chunks"), runs: g.Buffer("runs"), commands: g.Buffer("chunk commands")}
	if err := c.createResources(); err != nil {
		v.Fail(err)
		return c
	}
	c.addCullPasses()
	v.AddCasters(c.addShadowPasses)
	// The opaque layers come before the depth pyramid, so that hills hide objects.
	c.addOpaquePass("near blocks", voxel.Faces, shaders.File("face.vert"), shaders.File("face.frag"))
	c.addOpaquePass("far blocks", voxel.Points, shaders.File("sprite.vert"), shaders.File("sprite.frag"))
	c.addBlendedPass()
	return c
}

// createResources creates the palette, and the index buffer that every draw shares.
func (c *chunks) createResources() (err error) {
	if c.palette, err = block.NewPalette(c.view.Device); err != nil {
		return err
	}
	var indices []uint32
	for quad := range uint32(3 * runLength) { // A far voxel's shadow takes three quads.
		indices = append(indices, 4*quad, 4*quad+1, 4*quad+2, 4*quad+2, 4*quad+1, 4*quad+3)
	}
	c.quadIndices, err = c.view.Device.UploadBuffer("quads", vk.BufferUsageIndexBufferBit, gpu.SliceBytes(indices))
	c.view.Own(c.palette, c.quadIndices)
	return err
}

// show says whether this frame has a landscape. The engine keeps its shadow map from frame to frame, so it must hear of each chunk that has changed.
func (c *chunks) show(shown bool) {
	changes := &c.view.Changes
	changes.Everywhere, c.shown = changes.Everywhere || shown != c.shown, shown
	if shown {
		for _, box := range c.world.Changes() {
			changes.Add(box)
		}
	}
}

// prepare runs once a frame. It fills in the push constants, and sizes the buffers for the chunks that exist now.
func (c *chunks) prepare() error {
	if !c.shown {
		return nil
	}
	world, list, size, constants := c.world, &c.view.List, c.view.Size, &c.constants
	if world.Unsent() { // The chunks have changed, and a list must have room for every run of its layer.
		stats := world.Stats()
		maxRuns := max(stats.Words[voxel.Faces], stats.Words[voxel.Points], stats.Words[voxel.Blended])/runLength + len(world.Chunks())
		constants.ListCapacity = max(constants.ListCapacity, 1<<bits.Len(uint(maxRuns)))
	}
	constants.Horizon, constants.Zenith = list.ClearColor.Vec4(0), list.ClearColor.Vec4(0)
	if list.ShowSky {
		constants.Horizon, constants.Zenith = list.Sky.Horizon.Vec4(1), list.Sky.Zenith.Vec4(1)
	}
	constants.PixelSize = mgl32.Vec2{2 / float32(size.Width), 2 / float32(size.Height)}
	constants.Near, constants.Far = float32(world.Range.Near), float32(world.Range.Far)
	constants.ChunkCount, constants.DebugTint = uint32(len(world.Chunks())), uint32(render.BoolToFloat(c.view.DebugViewIs("chunks")))

	c.pool.Reserve(world.PoolBytes())
	c.table.Reserve(uint64(cap(world.Chunks())) * gpu.SizeOf[voxel.Chunk]())
	c.runs.Reserve(voxel.Layers * uint64(constants.ListCapacity) * gpu.SizeOf[uint32]())
	c.commands.Reserve(voxel.Layers * gpu.SizeOf[render.DrawCommand]())
	return c.palette.Show(world.Blocks())
}

func (c *chunks) isShown() bool { return c.shown }

// addCullPasses adds a pass that uploads changed chunks, and a pass that lists the runs that the camera must draw.
func (c *chunks) addCullPasses() {
	v := c.view
	upload := v.AddPass(render.StageCull, "upload chunks", c.pool.CopiedTo(), c.table.CopiedTo())
	upload.When = func() bool { return c.shown && c.world.Unsent() }
	upload.Record = func(frame *gpu.Frame) error { return c.world.Send(v.Device, frame.Cmd, c.pool.Buffer, c.table.Buffer) }

	cull := v.AddCompute(render.StageCull, "cull chunks", shaders.File("chunk_cull.comp"),
		v.CullInput(), c.table.Read(chunkBinding), c.runs.Stored(runBinding), c.commands.Stored(render.CommandBinding))
	cull.When = c.isShown
	cull.Record = func(frame *gpu.Frame) error {
		cull.Dispatch(frame, gpu.Bytes(&c.constants), voxel.Layers, 1, 1)
		return nil
	}
}
