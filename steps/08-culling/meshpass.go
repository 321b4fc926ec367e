package main

import (
	"embed"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/mesh"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

//go:embed shaders
var shaderFiles embed.FS

var shaders = shader.NewFolder(shaderFiles, material.GLSL)

// MeshPass draws batches of instances. The shadow casters, the opaque objects and the blended objects each have a MeshPass.
type MeshPass struct {
	pipelines *material.Pipelines

	depthOnly bool // depthOnly is true when drawing into the shadow map.
	bothSides bool // bothSides means that face culling is off, and materials must not turn it on.

	culler *Culler // With a culler, draws are indirect: the GPU supplies their instance counts.
}

// NewMeshPass fills in the rest of a pipeline description.
// Set 0 holds the frame's uniforms, set 1 a material, and set 2 the other resources that the pass reads.
func NewMeshPass(device *gpu.Device, frameLayout, passLayout *gpu.SetLayout, materials *material.Factory, desc gpu.PipelineDesc) *MeshPass {
	desc.VertexInput = mesh.VertexInput()
	desc.Sets = []*gpu.SetLayout{frameLayout, materials.Layout, passLayout}
	desc.PushConstants = vk.PushConstantRange{StageFlags: vk.ShaderStageVertexBit, Size: uint32(gpu.SizeOf[uint32]())}
	desc.DepthFormat = device.Limits.DepthFormat
	desc.DepthCompare, desc.DepthWrite = vk.CompareOpGreater, true // Depth is reversed, so nearer is greater.
	return &MeshPass{pipelines: materials.NewPipelines(desc), depthOnly: len(desc.ColorFormats) == 0}
}

// Draw records one instanced draw call for each element of draws.
// The vertex shader gets view as a push constant. In the shadow pass, view is the index of the cascade.
func (p *MeshPass) Draw(frame *gpu.Frame, frameSet, passSet vk.DescriptorSet, view uint32, draws []Draw) error {
	const graphics = vk.PipelineBindPointGraphics
	cmd := frame.Cmd
	var bound *gpu.Pipeline
	var last Draw // State that is unchanged since the last draw is not set again.
	for _, draw := range draws {
		pipeline, err := p.pipelines.For(draw.Material)
		if err != nil {
			return err
		}
		layout := pipeline.Layout
		if pipeline != bound {
			vk.CmdBindPipeline(cmd, graphics, pipeline.Handle)
		}
		if bound == nil { // The pass's pipelines share one layout, so these bindings survive a change of pipeline.
			vk.CmdBindDescriptorSets(cmd, graphics, layout, 0, []vk.DescriptorSet{frameSet}, nil)
			vk.CmdBindDescriptorSets(cmd, graphics, layout, 2, []vk.DescriptorSet{passSet}, nil)
			vk.CmdPushConstants(cmd, layout, vk.ShaderStageVertexBit, 0, gpu.Bytes(&view))
		}
		if !p.bothSides && (bound == nil || draw.Mirrored != last.Mirrored || draw.Material.DoubleSided != last.Material.DoubleSided) {
			draw.Material.SetCulling(cmd, draw.Mirrored)
		}
		if !p.depthOnly || draw.Material.Alpha != model.Opaque { // An opaque shadow caster needs no material.
			vk.CmdBindDescriptorSets(cmd, graphics, layout, 1, []vk.DescriptorSet{draw.Material.Set.Handle}, nil)
		}
		if draw.Mesh != last.Mesh {
			vk.CmdBindVertexBuffers(cmd, 0, []vk.Buffer{draw.Mesh.Vertices.Handle}, []uint64{0})
			vk.CmdBindIndexBuffer(cmd, draw.Mesh.Indices.Handle, 0, vk.IndexTypeUint32)
		}
		if p.culler != nil {
			vk.CmdDrawIndexedIndirect(cmd, p.culler.commands.Handle, p.culler.commandOffset(view, draw.Batch), 1, 0)
		} else {
			record := func() { vk.CmdDrawIndexed(cmd, draw.Mesh.IndexCount, uint32(draw.Count), 0, 0, uint32(draw.First)) } // gl_InstanceIndex starts at First.
			if err := p.pipelines.DrawSolidParts(frame, draw.Material, record); err != nil {
				return err
			}
			record()
			frame.Counts.Triangles += draw.Count * draw.Mesh.Triangles()
			frame.Counts.VisibleInstances += draw.Count
		}
		frame.Counts.DrawCalls++
		bound, last = pipeline, draw
	}
	return nil
}
