package voxels

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/common/voxel"
)

const (
	castingLayers = 2  // Faces and Points cast shadows, so each shadow view has two lists.
	cullGroupSize = 64 // This must equal local_size_x in chunk_shadow_cull.comp.
)

// addShadowPasses adds the passes that draw the opaque layers into the views of one shadow map.
func (c *chunks) addShadowPasses(target *render.ShadowTarget) {
	v := c.view
	runs, commands := v.Graph.Buffer("shadow runs"), v.Graph.Buffer("shadow commands")
	commandBytes, needed := gpu.SizeOf[render.DrawCommand](), func() bool { return c.shown && target.Count() > 0 }
	viewBytes := func() uint64 { return castingLayers * uint64(c.constants.ListCapacity) * gpu.SizeOf[uint32]() }
	v.OnPrepare(func() error {
		target.Limit(viewBytes())
		return nil
	})

	// Each command starts with no instances, and culling counts them.
	var empty []render.DrawCommand
	reset := v.AddPass(render.StageShadows, "cull chunks", commands.CopiedTo())
	reset.When = func() bool {
		empty = empty[:0]
		for list := range castingLayers * target.Count() {
			quadsPerWord := [castingLayers]uint32{voxel.Faces: 1, voxel.Points: 3}[list%castingLayers]
			empty = append(empty, render.DrawCommand{IndexCount: 6 * quadsPerWord * runLength, FirstInstance: list * c.constants.ListCapacity})
		}
		commands.Reserve(uint64(len(empty)) * commandBytes)
		runs.Reserve(uint64(target.Count()) * viewBytes())
		return needed()
	}
	reset.Record = func(frame *gpu.Frame) error { return commands.Update(frame.Cmd, 0, gpu.SliceBytes(empty)) }

	cull := v.AddCompute(render.StageShadows, "cull chunks", shaders.File("chunk_shadow_cull.comp"),
		target.Views, c.table.Read(chunkBinding), runs.Stored(runBinding), commands.Stored(render.CommandBinding))
	cull.When = needed
	cull.Record = func(frame *gpu.Frame) error {
		cull.Dispatch(frame, gpu.Bytes(&c.constants), c.constants.ChunkCount/cullGroupSize+1, target.Count(), 1)
		return nil
	}

	pass := v.AddPass(render.StageShadows, target.Name,
		target.Depth, target.Views, c.pool.ReadByAddress(), c.table.Read(chunkBinding), runs.Read(runBinding), commands.Indirect())
	desc := target.Pipeline
	desc.Name, desc.Vertex = "block shadows", shaders.File("chunk_shadow.vert")
	pipeline := pass.Pipeline(desc, c.palette.Layout)
	draw := func(frame *gpu.Frame, view uint32) {
		for layer := range uint32(castingLayers) {
			c.constants.Pool, c.constants.View, c.constants.Layer = c.pool.Address(), view, layer
			pipeline.Push(frame, gpu.Bytes(&c.constants))
			vk.CmdDrawIndexedIndirect(frame.Cmd, commands.Handle, uint64(view*castingLayers+layer)*commandBytes, 1, uint32(commandBytes))
			frame.Counts.DrawCalls++
		}
	}
	pass.When = needed
	pass.Record = func(frame *gpu.Frame) error {
		c.bind(frame, pipeline)
		target.Draw(frame, draw)
		return nil
	}
}
