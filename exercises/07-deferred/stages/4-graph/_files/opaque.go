package main

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/vk"
)

// addOpaquePass clears the picture, and draws and lights the opaque objects.
func (r *Renderer) addOpaquePass() error {
	pass, err := r.Graph.Add("opaque", r.color.AsColor().Discard(), r.depth.AsDepth().Discard(),
		r.instances.Read(instanceBinding), r.sunlight())
	if err != nil {
		return err
	}
	opaque := NewMeshPass(r.device, r.uniforms.Layout, pass.Layout, r.materials, gpu.PipelineDesc{
		Name: "opaque", Vertex: shaders.File("mesh.vert"), Fragment: shaders.File("mesh.frag"), ColorFormats: []vk.Format{colorFormat},
	})
	pass.Record = func(frame *gpu.Frame) error {
		depth, color := r.depth.Attachment(vk.AttachmentLoadOpClear), r.color.Attachment(vk.AttachmentLoadOpClear)
		color.ClearValue = vk.ClearColor(r.list.ClearColor.Vec4(1)) // The default clear value is all zeros.
		vk.CmdBeginRendering(frame.Cmd, &vk.RenderingInfo{
			RenderArea: frame.Area(), LayerCount: 1, DepthAttachment: &depth, ColorAttachments: []vk.RenderingAttachmentInfo{color},
		})
		defer vk.CmdEndRendering(frame.Cmd)
		gpu.SetViewport(frame.Cmd, frame.Area())
		return opaque.Draw(frame, r.uniforms.Set(frame), pass.Set(), 0, r.list.Opaque)
	}
	return nil
}
