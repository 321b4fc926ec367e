package render

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/lines"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/sky"
	"github.com/cairn/cairn/common/vk"
)

// WriteColor returns the uses of a pass that calls [View.BeginForward], followed by more.
func (v *View) WriteColor(more ...graph.Use) []graph.Use {
	return append([]graph.Use{v.Color.AsColor(), v.Depth.AsDepthTest()}, more...)
}

// BeginForward starts rendering on top of the existing colour and depth images. End it with vk.CmdEndRendering.
func (v *View) BeginForward(frame *gpu.Frame) {
	depth := v.Depth.Attachment(vk.AttachmentLoadOpLoad)
	v.begin(frame, &depth)
}

// BeginColor starts rendering over the picture so far, with no depth test.
// The pass must declare Color.AsColor(), and end with vk.CmdEndRendering.
func (v *View) BeginColor(frame *gpu.Frame) { v.begin(frame, nil) }

func (v *View) begin(frame *gpu.Frame, depth *vk.RenderingAttachmentInfo) {
	vk.CmdBeginRendering(frame.Cmd, &vk.RenderingInfo{
		RenderArea: frame.Area(), LayerCount: 1, DepthAttachment: depth,
		ColorAttachments: []vk.RenderingAttachmentInfo{v.Color.Attachment(vk.AttachmentLoadOpLoad)},
	})
	gpu.SetViewport(frame.Cmd, frame.Area())
}

// addSkyPass draws the sky on the pixels that no opaque object covers.
func (v *View) addSkyPass() {
	skyPass, err := sky.NewPass(v.Device, ColorFormat, v.Device.Limits.DepthFormat)
	if err != nil {
		v.Fail(err)
		return
	}
	v.Own(skyPass)
	pass := v.AddPass(StageSky, "sky", v.WriteColor()...)
	pass.When = func() bool { return v.List.ShowSky && !v.List.Camera.Orthographic() } // Parallel rays would all see one spot of it.
	pass.Record = func(frame *gpu.Frame) error {
		v.BeginForward(frame)
		defer vk.CmdEndRendering(frame.Cmd)
		skyPass.Draw(frame, v.camera.View, v.camera.Projection, &v.List.Sky)
		return nil
	}
}

// addForwardPass draws the transparent meshes, then the debug lines, over the lit picture.
// The G-buffer holds only one surface for each pixel, so it cannot store transparent meshes.
func (v *View) addForwardPass() {
	pass := v.AddPass(StageForward, "forward", v.ReadLights(v.Color.AsColor(), v.Depth.AsDepth(), v.instances.Read(instanceBinding))...)
	blended := pass.MeshPass(gpu.PipelineDesc{
		Name: "mesh", Vertex: GLSL.File("mesh.vert"), Fragment: GLSL.File("mesh.frag"), ColorFormats: []vk.Format{ColorFormat},
	})
	blended.Expected = []model.AlphaMode{model.Blend, material.SolidParts}
	v.forward = blended
	linePass := lines.NewPass(v.Device, ColorFormat, v.Device.Limits.DepthFormat)
	v.Own(linePass)
	if v.PreparePipelines {
		v.Fail(linePass.Prepare())
	}
	pass.Record = func(frame *gpu.Frame) error {
		v.BeginForward(frame)
		defer vk.CmdEndRendering(frame.Cmd)
		if err := blended.drawBlended(frame, v.blended); err != nil {
			return err
		}
		return linePass.Draw(frame, v.camera.WorldToClip, &v.List.Lines)
	}
}
