package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/mesh"
	"github.com/cairn/cairn/common/vk"
)

// casterConstants is the Caster block of shadow.vert.
type casterConstants struct {
	Model   mgl32.Mat4
	Tint    mgl32.Vec4
	Cascade uint32
}

// ShadowPass draws the scene's depth as seen from the sun, into one layer of the shadow map for each cascade.
type ShadowPass struct {
	Layout *gpu.SetLayout
	Set    *gpu.Set // Later passes bind Set to read the shadow map.

	device    *gpu.Device
	pipelines *material.Pipelines
	depth     *gpu.Image
}

// Create makes the pipelines and the set layout, which do not depend on the shadow settings.
func (p *ShadowPass) Create(device *gpu.Device, frameLayout *gpu.SetLayout, materials *material.Factory) (err error) {
	p.device = device
	p.pipelines = materials.NewPipelines(gpu.PipelineDesc{
		Name:          "shadow",
		Vertex:        shaders.File("shadow.vert"),
		Fragment:      shaders.File("shadow.frag"), // Only cut-outs use the fragment shader.
		VertexInput:   mesh.VertexInput(),
		Sets:          []*gpu.SetLayout{frameLayout, materials.Layout},
		PushConstants: vk.PushConstantRange{StageFlags: vk.ShaderStageVertexBit, Size: uint32(gpu.SizeOf[casterConstants]())},
		DepthFormat:   device.Limits.DepthFormat,
		DepthCompare:  vk.CompareOpGreater,
		DepthWrite:    true,
		DepthClamp:    true, // A caster in front of the near plane is clamped onto it, not clipped.
		DepthBias:     true,
	})
	p.Layout, err = device.NewSetLayout("shadow map", []gpu.Binding{
		{Binding: 0, Type: vk.DescriptorTypeCombinedImageSampler, Stages: vk.ShaderStageFragmentBit},
		{Binding: 1, Type: vk.DescriptorTypeCombinedImageSampler, Stages: vk.ShaderStageVertexBit | vk.ShaderStageFragmentBit},
	})
	return err
}

// resize creates the shadow map whenever its size changes. The descriptor set binds the map
// twice: with a comparison sampler for lighting, and with an ordinary sampler for the depth view.
func (p *ShadowPass) resize(side, layers uint32) (err error) {
	if p.depth != nil && p.depth.Extent.Width == side && p.depth.Layers == layers {
		return nil
	}
	p.Set.Destroy()
	p.depth.Destroy()
	p.depth, err = p.device.NewImage(gpu.ImageDesc{
		Name: "shadow map", Format: p.device.Limits.DepthFormat, Extent: vk.Extent2D{Width: side, Height: side}, Layers: layers,
		// The transfer usage is only for a test, which reads the map back.
		Usage: vk.ImageUsageDepthStencilAttachmentBit | vk.ImageUsageSampledBit | vk.ImageUsageTransferSrcBit,
	})
	if err != nil {
		return err
	}
	p.Set, err = p.Layout.NewSet(
		gpu.Texture{Image: p.depth, Sampler: gpu.SamplerDesc{Compare: true, NoMipmaps: true}},
		gpu.Texture{Image: p.depth, Sampler: gpu.SamplerDesc{Nearest: true, NoMipmaps: true}})
	return err
}

// Draw renders the shadow map, and transitions it to the layout for sampling.
func (p *ShadowPass) Draw(frame *gpu.Frame, frameSet vk.DescriptorSet, list *ShadowList) error {
	if err := p.resize(uint32(list.Settings.Resolution), uint32(list.Settings.Cascades)); err != nil {
		return err
	}
	cmd, area := frame.Cmd, vk.Rect2D{Extent: p.depth.Extent}
	frame.BeginPass("shadows")
	p.depth.Discard(cmd, gpu.DepthWrite) // This barrier waits until the previous frame has finished reading the map.
	for cascade := range list.uniform.Count {
		vk.CmdBeginRendering(cmd, &vk.RenderingInfo{
			RenderArea: area,
			LayerCount: 1,
			DepthAttachment: &vk.RenderingAttachmentInfo{
				ImageView: p.depth.LayerViews[cascade], ImageLayout: gpu.DepthWrite.Layout,
				LoadOp: vk.AttachmentLoadOpClear, StoreOp: vk.AttachmentStoreOpStore, ClearValue: vk.ClearDepth(0),
			},
		})
		gpu.SetViewport(cmd, area)
		// Face culling is off, because a thin sheet blocks the sun whichever way it faces.
		vk.CmdSetCullMode(cmd, vk.CullModeNone)
		vk.CmdSetFrontFace(cmd, vk.FrontFaceCounterClockwise)
		vk.CmdSetDepthBias(cmd, 0, 0, -list.Settings.SlopeBias) // Depth is reversed, so a negative bias pushes away from the sun.
		if err := p.drawCasters(frame, frameSet, cascade, list.Casters[cascade]); err != nil {
			return err
		}
		vk.CmdEndRendering(cmd)
	}
	p.depth.Transition(cmd, gpu.ShaderRead)
	frame.EndPass()
	return nil
}

func (p *ShadowPass) drawCasters(frame *gpu.Frame, frameSet vk.DescriptorSet, cascade uint32, casters []Object) error {
	const graphics = vk.PipelineBindPointGraphics
	cmd := frame.Cmd
	var bound *gpu.Pipeline
	for _, caster := range casters {
		pipeline, err := p.pipelines.For(caster.Material)
		if err != nil {
			return err
		}
		if pipeline != bound {
			vk.CmdBindPipeline(cmd, graphics, pipeline.Handle)
			bound = pipeline
		}
		constants := casterConstants{Model: caster.Model, Tint: caster.Tint, Cascade: cascade}
		vk.CmdPushConstants(cmd, pipeline.Layout, vk.ShaderStageVertexBit, 0, gpu.Bytes(&constants))
		vk.CmdBindDescriptorSets(cmd, graphics, pipeline.Layout, 0, []vk.DescriptorSet{frameSet, caster.Material.Set.Handle}, nil)
		vk.CmdBindVertexBuffers(cmd, 0, []vk.Buffer{caster.Mesh.Vertices.Handle}, []uint64{0})
		vk.CmdBindIndexBuffer(cmd, caster.Mesh.Indices.Handle, 0, vk.IndexTypeUint32)
		vk.CmdDrawIndexed(cmd, caster.Mesh.IndexCount, 1, 0, 0, 0)
		frame.Counts.DrawCalls++
	}
	return nil
}

// Destroy frees the shadow map and the set layout.
func (p *ShadowPass) Destroy() {
	p.depth.Destroy()
	p.Layout.Destroy()
}
