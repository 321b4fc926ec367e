package main

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/mesh"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

//go:embed shaders
var shaderFiles embed.FS

var shaders = shader.NewFolder(shaderFiles)

// objectConstants is the Object block of object.glsl. Push constants are stored in the
// command buffer itself, and every Vulkan device allows at least 128 bytes of them.
type objectConstants struct {
	Model mgl32.Mat4
	Tint  mgl32.Vec4
}

const objectStages = vk.ShaderStageVertexBit | vk.ShaderStageFragmentBit

// MeshPass draws lit, textured objects.
type MeshPass struct {
	pipeline *gpu.Pipeline
}

// Create builds the pipeline, with the frame's data in set 0 and a material in set 1.
func (p *MeshPass) Create(device *gpu.Device, frameLayout, materialLayout *gpu.SetLayout) (err error) {
	p.pipeline, err = device.NewPipeline(gpu.PipelineDesc{
		Name:          "mesh",
		Vertex:        shaders.File("mesh.vert"),
		Fragment:      shaders.File("mesh.frag"),
		VertexInput:   mesh.VertexInput(),
		Sets:          []*gpu.SetLayout{frameLayout, materialLayout},
		PushConstants: vk.PushConstantRange{StageFlags: objectStages, Size: uint32(gpu.SizeOf[objectConstants]())},
		CullMode:      vk.CullModeBackBit,
		ColorFormats:  []vk.Format{colorFormat},
		DepthFormat:   device.Limits.DepthFormat,
		DepthCompare:  vk.CompareOpGreater, // Depth is reversed, so nearer is greater.
		DepthWrite:    true,
	})
	return err
}

// Draw records one draw call for each part of each object.
func (p *MeshPass) Draw(frame *gpu.Frame, frameSet vk.DescriptorSet, objects []Object) {
	const graphics = vk.PipelineBindPointGraphics
	cmd, layout := frame.Cmd, p.pipeline.Layout
	vk.CmdBindPipeline(cmd, graphics, p.pipeline.Handle)
	vk.CmdBindDescriptorSets(cmd, graphics, layout, 0, []vk.DescriptorSet{frameSet}, nil)

	for _, object := range objects {
		constants := objectConstants{Model: object.Model, Tint: object.Tint}
		vk.CmdPushConstants(cmd, layout, objectStages, 0, gpu.Bytes(&constants))
		for _, part := range object.Prop.Parts {
			vk.CmdBindDescriptorSets(cmd, graphics, layout, 1, []vk.DescriptorSet{part.Material.Handle}, nil)
			vk.CmdBindVertexBuffers(cmd, 0, []vk.Buffer{part.Mesh.Vertices.Handle}, []uint64{0})
			vk.CmdBindIndexBuffer(cmd, part.Mesh.Indices.Handle, 0, vk.IndexTypeUint32)
			vk.CmdDrawIndexed(cmd, part.Mesh.IndexCount, 1, 0, 0, 0)
			frame.Counts.DrawCalls++
			frame.Counts.Triangles += part.Mesh.Triangles()
		}
		frame.Counts.VisibleInstances++
	}
}

// Destroy frees the pipeline.
func (p *MeshPass) Destroy() { p.pipeline.Destroy() }
