package main

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/vk"
)

// addShadowPass draws the depth of what the sun sees, one layer for each cascade.
func (r *Renderer) addShadowPass() error {
	pass, err := r.Graph.Add("shadows", r.readInstances(r.shadowMap.AsDepth().Discard())...)
	if err != nil {
		return err
	}
	casters := NewMeshPass(r.device, r.uniforms.Layout, pass.Layout, r.materials, gpu.PipelineDesc{
		Name:       "shadow",
		Vertex:     shaders.File("shadow.vert"),
		Fragment:   shaders.File("shadow.frag"), // only for cut-outs
		DepthClamp: true,                        // a caster beyond the near plane is flattened onto it
		DepthBias:  true,
	})
	casters.bothSides = true
	casters.culler = &r.culler
	pass.When = func() bool { return r.list.Shadows.uniform.Count > 0 }
	pass.Record = func(frame *gpu.Frame) error {
		cmd, area, list := frame.Cmd, vk.Rect2D{Extent: r.shadowMap.Extent}, &r.list.Shadows
		for cascade := range list.uniform.Count {
			layer := r.shadowMap.Attachment(vk.AttachmentLoadOpClear)
			layer.ImageView = r.shadowMap.LayerViews[cascade]
			vk.CmdBeginRendering(cmd, &vk.RenderingInfo{RenderArea: area, LayerCount: 1, DepthAttachment: &layer})
			gpu.SetViewport(cmd, area)
			// Both sides cast: a sheet blocks the sun whichever way it faces or winds.
			vk.CmdSetCullMode(cmd, vk.CullModeNone)
			vk.CmdSetFrontFace(cmd, vk.FrontFaceCounterClockwise)
			vk.CmdSetDepthBias(cmd, 0, 0, -list.Settings.SlopeBias) // depth is reversed: away from the sun is less
			if err := casters.Draw(frame, r.uniforms.Set(frame), pass.Set(), cascade, list.Casters[cascade]); err != nil {
				return err
			}
			vk.CmdEndRendering(cmd)
		}
		return nil
	}
	return nil
}

// sunlight is the use that sunlight.glsl makes of the map.
func (r *Renderer) sunlight() graph.Use {
	return r.shadowMap.Sampled(shadowMapBinding, gpu.SamplerDesc{Compare: true, NoMipmaps: true})
}
