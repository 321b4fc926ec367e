package main

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/mesh"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

//go:embed shaders
var shaderFiles embed.FS

var shaders = shader.NewFolder(shaderFiles, material.GLSL)

// objectConstants is the Object block of object.glsl. Push constants are stored in the
// command buffer itself, and every Vulkan device allows at least 128 bytes of them.
type objectConstants struct {
	Model    mgl32.Mat4
	Tint     mgl32.Vec4
	Emission mgl32.Vec4
}

const objectStages = vk.ShaderStageVertexBit | vk.ShaderStageFragmentBit

// MeshPass draws lit, textured objects.
type MeshPass struct {
	pipelines *material.Pipelines
}

// Create describes the pipelines, with the frame's data in set 0 and a material in set 1.
func (p *MeshPass) Create(device *gpu.Device, frameLayout *gpu.SetLayout, materials *material.Factory) {
	p.pipelines = materials.NewPipelines(gpu.PipelineDesc{
		Name:          "mesh",
		Vertex:        shaders.File("mesh.vert"),
		Fragment:      shaders.File("mesh.frag"),
		VertexInput:   mesh.VertexInput(),
		Sets:          []*gpu.SetLayout{frameLayout, materials.Layout},
		PushConstants: vk.PushConstantRange{StageFlags: objectStages, Size: uint32(gpu.SizeOf[objectConstants]())},
		ColorFormats:  []vk.Format{colorFormat},
		DepthFormat:   device.Limits.DepthFormat,
		DepthCompare:  vk.CompareOpGreater, // Depth is reversed, so nearer is greater.
		DepthWrite:    true,
	})
}

// Draw records one draw call for each object.
func (p *MeshPass) Draw(frame *gpu.Frame, frameSet vk.DescriptorSet, objects []Object) error {
	const graphics = vk.PipelineBindPointGraphics
	cmd := frame.Cmd
	var bound *gpu.Pipeline
	for _, object := range objects {
		pipeline, err := p.pipelines.For(object.Material)
		if err != nil {
			return err
		}
		layout := pipeline.Layout
		if pipeline != bound {
			vk.CmdBindPipeline(cmd, graphics, pipeline.Handle)
			vk.CmdBindDescriptorSets(cmd, graphics, layout, 0, []vk.DescriptorSet{frameSet}, nil)
			bound = pipeline
		}
		object.Material.SetCulling(cmd, material.Mirrors(&object.Model))

		constants := objectConstants{Model: object.Model, Tint: object.Tint, Emission: object.Glow.Vec4(object.Emission)}
		vk.CmdPushConstants(cmd, layout, objectStages, 0, gpu.Bytes(&constants))
		vk.CmdBindDescriptorSets(cmd, graphics, layout, 1, []vk.DescriptorSet{object.Material.Set.Handle}, nil)
		vk.CmdBindVertexBuffers(cmd, 0, []vk.Buffer{object.Mesh.Vertices.Handle}, []uint64{0})
		vk.CmdBindIndexBuffer(cmd, object.Mesh.Indices.Handle, 0, vk.IndexTypeUint32)
		record := func() { vk.CmdDrawIndexed(cmd, object.Mesh.IndexCount, 1, 0, 0, 0) }
		if err := p.pipelines.DrawSolidParts(frame, object.Material, record); err != nil { // Only a blended material has any.
			return err
		}
		record()
		frame.Counts.DrawCalls++
		frame.Counts.Triangles += object.Mesh.Triangles()
		frame.Counts.VisibleInstances++
	}
	return nil
}
