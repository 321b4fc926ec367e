package main

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/lines"
	"github.com/cairn/cairn/common/sky"
	"github.com/cairn/cairn/common/vk"
)

// addSkyPass draws the sky on the pixels that no opaque object covers.
func (r *Renderer) addSkyPass() error {
	skyPass, err := sky.NewPass(r.device, colorFormat, r.device.Limits.DepthFormat)
	if err != nil {
		return err
	}
	r.owned.Add(skyPass)
	pass, err := r.Graph.Add("sky", r.color.AsColor(), r.depth.AsDepthTest())
	if err != nil {
		return err
	}
	pass.When = func() bool { return r.list.ShowSky }
	pass.Record = func(frame *gpu.Frame) error {
		r.beginForward(frame)
		defer vk.CmdEndRendering(frame.Cmd)
		skyPass.Draw(frame, r.eye.View, r.eye.Projection, &r.list.Sky)
		return nil
	}
	return nil
}

// beginForward starts rendering on top of the existing colour and depth images, without clearing them.
func (r *Renderer) beginForward(frame *gpu.Frame) {
	depth := r.depth.Attachment(vk.AttachmentLoadOpLoad)
	vk.CmdBeginRendering(frame.Cmd, &vk.RenderingInfo{
		RenderArea: frame.Area(), LayerCount: 1, DepthAttachment: &depth,
		ColorAttachments: []vk.RenderingAttachmentInfo{r.color.Attachment(vk.AttachmentLoadOpLoad)},
	})
	gpu.SetViewport(frame.Cmd, frame.Area())
}

// addForwardPass draws the transparent objects, then the debug lines, over the lit picture.
// The G-buffer holds only one surface for each pixel, so it cannot store transparent objects.
func (r *Renderer) addForwardPass() error {
	pass, err := r.Graph.Add("forward", r.color.AsColor(), r.depth.AsDepth(),
		r.instances.Read(instanceBinding), r.lights.Read(lightBinding), r.sunlight())
	if err != nil {
		return err
	}
	blended := NewMeshPass(r.device, r.uniforms.Layout, pass.Layout, r.materials, gpu.PipelineDesc{
		Name: "mesh", Vertex: shaders.File("mesh.vert"), Fragment: shaders.File("mesh.frag"), ColorFormats: []vk.Format{colorFormat},
	})
	linePass := lines.NewPass(r.device, colorFormat, r.device.Limits.DepthFormat)
	r.owned.Add(linePass)

	pass.Record = func(frame *gpu.Frame) error {
		r.beginForward(frame)
		defer vk.CmdEndRendering(frame.Cmd)
		if err := blended.Draw(frame, r.uniforms.Set(frame), pass.Set(), 0, r.list.Blended); err != nil {
			return err
		}
		return linePass.Draw(frame, r.eye.WorldToClip, &r.list.Lines)
	}
	return nil
}
