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

// ShadowPass draws the depth of what the sun sees, one layer for each cascade.
type ShadowPass struct {
	Layout *gpu.SetLayout
	Set    *gpu.Set // the map, for the passes that read it

	device    *gpu.Device
	pipelines *material.Pipelines
	depth     *gpu.Image
}

// Create makes all that does not depend on the settings.
func (p *ShadowPass) Create(device *gpu.Device, frameLayout *gpu.SetLayout, materials *material.Factory) (err error) {
	p.device = device
	p.pipelines = materials.NewPipelines(gpu.PipelineDesc{
		Name:          "shadow",
		Vertex:        shaders.File("shadow.vert"),
		Fragment:      shaders.File("shadow.frag"), // only for cut-outs
		VertexInput:   mesh.VertexInput(),
		Sets:          []*gpu.SetLayout{frameLayout, materials.Layout},
		PushConstants: vk.PushConstantRange{StageFlags: vk.ShaderStageVertexBit, Size: uint32(gpu.SizeOf[casterConstants]())},
		DepthFormat:   device.Limits.DepthFormat,
		DepthCompare:  vk.CompareOpGreater,
		DepthWrite:    true,
		DepthClamp:    true, // a caster beyond the near plane is flattened onto it
		DepthBias:     true,
	})
	p.Layout, err = device.NewSetLayout("shadow map", []gpu.Binding{
		{Binding: 0, Type: vk.DescriptorTypeCombinedImageSampler, Stages: vk.ShaderStageFragmentBit},
		{Binding: 1, Type: vk.DescriptorTypeCombinedImageSampler, Stages: vk.ShaderStageVertexBit | vk.ShaderStageFragmentBit},
	})
	return err
}

// resize makes the map, and a set that both compares with it and reads it raw.
func (p *ShadowPass) resize(side, layers uint32) (err error) {
	if p.depth != nil && p.depth.Extent.Width == side && p.depth.Layers == layers {
		return nil
	}
	p.Set.Destroy()
	p.depth.Destroy()
	p.depth, err = p.device.NewImage(gpu.ImageDesc{
		Name: "shadow map", Format: p.device.Limits.DepthFormat, Extent: vk.Extent2D{Width: side, Height: side}, Layers: layers,
		Usage: vk.ImageUsageDepthStencilAttachmentBit | vk.ImageUsageSampledBit | vk.ImageUsageTransferSrcBit, // the last only so that a test can read it back
	})
	if err != nil {
		return err
	}
	p.Set, err = p.Layout.NewSet(
		gpu.Texture{Image: p.depth, Sampler: gpu.SamplerDesc{Compare: true, NoMipmaps: true}},
		gpu.Texture{Image: p.depth, Sampler: gpu.SamplerDesc{Nearest: true, NoMipmaps: true}})
	return err
}

// Draw fills the map and leaves it ready to be sampled.
func (p *ShadowPass) Draw(frame *gpu.Frame, frameSet vk.DescriptorSet, list *ShadowList) error {
	if err := p.resize(uint32(list.Settings.Resolution), uint32(list.Settings.Cascades)); err != nil {
		return err
	}
	cmd, area := frame.Cmd, vk.Rect2D{Extent: p.depth.Extent}
	frame.BeginPass("shadows")
	p.depth.Discard(cmd, gpu.DepthWrite) // which waits for the last frame to stop reading it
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
		// Both sides cast: a sheet blocks the sun whichever way it faces or winds.
		vk.CmdSetCullMode(cmd, vk.CullModeNone)
		vk.CmdSetFrontFace(cmd, vk.FrontFaceCounterClockwise)
		vk.CmdSetDepthBias(cmd, 0, 0, -list.Settings.SlopeBias) // depth is reversed: away from the sun is less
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

// Destroy frees the map.
func (p *ShadowPass) Destroy() {
	p.depth.Destroy()
	p.Layout.Destroy()
}
