package voxels

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/common/voxel"
)

// addPass adds a pass that draws the landscape with one pipeline. It declares the chunk buffers, as well as the given uses.
func (c *chunks) addPass(at render.Stage, name string, desc gpu.PipelineDesc, uses ...graph.Use) (*render.Pass, *render.Pipeline) {
	pass := c.view.AddPass(at, name, append(uses, c.pool.ReadByAddress(), c.table.Read(chunkBinding), c.runs.Read(runBinding), c.commands.Indirect())...)
	pass.When = c.isShown
	desc.DepthFormat, desc.DepthCompare, desc.DepthWrite = c.view.Device.Limits.DepthFormat, vk.CompareOpGreater, !desc.Blend
	return pass, pass.Pipeline(desc, c.palette.Layout)
}

// bind binds the pipeline, the palette and the index buffer. A pass calls it once, before its draws.
func (c *chunks) bind(frame *gpu.Frame, pipeline *render.Pipeline) {
	pipeline.Bind(frame)
	pipeline.BindSet(frame, c.palette.Set)
	vk.CmdBindIndexBuffer(frame.Cmd, c.quadIndices.Handle, 0, vk.IndexTypeUint32)
}

// draw records one layer of all the chunks that the camera sees, with one call.
func (c *chunks) draw(frame *gpu.Frame, pipeline *render.Pipeline, layer uint32) {
	size := gpu.SizeOf[render.DrawCommand]()
	c.constants.Pool, c.constants.Layer = c.pool.Address(), layer
	pipeline.Push(frame, gpu.Bytes(&c.constants))
	vk.CmdDrawIndexedIndirect(frame.Cmd, c.commands.Handle, uint64(layer)*size, 1, uint32(size))
	frame.Counts.DrawCalls++
}

// addOpaquePass adds a pass that draws one layer into the G-buffer.
func (c *chunks) addOpaquePass(name string, layer uint32, vertex, fragment shader.File) {
	v := c.view
	pass, pipeline := c.addPass(render.StageOpaque, name, gpu.PipelineDesc{
		Name: name, Vertex: vertex, Fragment: fragment, ColorFormats: v.GBuffer.Formats(), CullMode: vk.CullModeBackBit,
	}, v.WriteGBuffer()...)
	pass.Record = func(frame *gpu.Frame) error {
		c.bind(frame, pipeline)
		v.BeginGBuffer(frame)
		defer vk.CmdEndRendering(frame.Cmd)
		c.draw(frame, pipeline, layer)
		return nil
	}
}

// addBlendedPass adds a pass that lights water and glass, and blends them over the picture.
func (c *chunks) addBlendedPass() {
	v := c.view
	pass, pipeline := c.addPass(render.StageTransparent, "forward", gpu.PipelineDesc{
		Name: "blended blocks", Vertex: shaders.File("face.vert"), Fragment: shaders.File("face.frag", "BLEND"),
		ColorFormats: []vk.Format{render.ColorFormat}, Blend: true,
	}, v.WriteColor(v.ReadLights()...)...)
	pass.Record = func(frame *gpu.Frame) error {
		c.bind(frame, pipeline)
		v.BeginForward(frame)
		defer vk.CmdEndRendering(frame.Cmd)
		c.draw(frame, pipeline, voxel.Blended)
		return nil
	}
}
