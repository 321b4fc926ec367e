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

// MeshPass draws instances. The shadows, the opaque objects and the blended ones each have their own.
type MeshPass struct {
	pipelines *material.Pipelines

	depthOnly bool // it draws into the shadow map
	bothSides bool // its pass turns culling off, and materials leave it so
}

// NewMeshPass completes a description of the pipelines, with the frame's data in set 0,
// a material in set 1 and whatever else the pass reads in set 2.
func NewMeshPass(device *gpu.Device, frameLayout, passLayout *gpu.SetLayout, materials *material.Factory, desc gpu.PipelineDesc) *MeshPass {
	desc.VertexInput = mesh.VertexInput()
	desc.Sets = []*gpu.SetLayout{frameLayout, materials.Layout, passLayout}
	desc.PushConstants = vk.PushConstantRange{StageFlags: vk.ShaderStageVertexBit, Size: uint32(gpu.SizeOf[uint32]())}
	desc.DepthFormat = device.Limits.DepthFormat
	desc.DepthCompare, desc.DepthWrite = vk.CompareOpGreater, true // reversed depth: nearer is greater
	return &MeshPass{pipelines: materials.NewPipelines(desc), depthOnly: len(desc.ColorFormats) == 0}
}

// Draw records one draw call for each of draws, however many instances it has. The vertex
// shader is told the view, which in the shadow pass is the cascade.
func (p *MeshPass) Draw(frame *gpu.Frame, frameSet, passSet vk.DescriptorSet, view uint32, draws []Draw) error {
	const graphics = vk.PipelineBindPointGraphics
	cmd := frame.Cmd
	var bound *gpu.Pipeline
	var last Draw // what is still set from it need not be set again
	for _, draw := range draws {
		pipeline, err := p.pipelines.For(draw.Material)
		if err != nil {
			return err
		}
		layout := pipeline.Layout
		if pipeline != bound {
			vk.CmdBindPipeline(cmd, graphics, pipeline.Handle)
		}
		if bound == nil { // all of a pass's pipelines have the same layout, so these outlast a change of pipeline
			vk.CmdBindDescriptorSets(cmd, graphics, layout, 0, []vk.DescriptorSet{frameSet}, nil)
			vk.CmdBindDescriptorSets(cmd, graphics, layout, 2, []vk.DescriptorSet{passSet}, nil)
			vk.CmdPushConstants(cmd, layout, vk.ShaderStageVertexBit, 0, gpu.Bytes(&view))
		}
		if !p.bothSides && (bound == nil || draw.Mirrored != last.Mirrored || draw.Material.DoubleSided != last.Material.DoubleSided) {
			draw.Material.SetCulling(cmd, draw.Mirrored)
		}
		if !p.depthOnly || draw.Material.Alpha != model.Opaque { // a solid shadow is the same for every material
			vk.CmdBindDescriptorSets(cmd, graphics, layout, 1, []vk.DescriptorSet{draw.Material.Set.Handle}, nil)
		}
		if draw.Mesh != last.Mesh {
			vk.CmdBindVertexBuffers(cmd, 0, []vk.Buffer{draw.Mesh.Vertices.Handle}, []uint64{0})
			vk.CmdBindIndexBuffer(cmd, draw.Mesh.Indices.Handle, 0, vk.IndexTypeUint32)
		}
		vk.CmdDrawIndexed(cmd, draw.Mesh.IndexCount, uint32(draw.Count), 0, 0, uint32(draw.First)) // gl_InstanceIndex starts at First
		if !p.depthOnly {
			frame.Counts.Triangles += draw.Count * draw.Mesh.Triangles()
			frame.Counts.VisibleInstances += draw.Count
		}
		frame.Counts.DrawCalls++
		bound, last = pipeline, draw
	}
	return nil
}
