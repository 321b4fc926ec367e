package main

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/vk"
)

// addShadowPass draws the scene's depth as seen from the sun, into one layer of the shadow map for each cascade.
func (r *Renderer) addShadowPass() error {
	pass, err := r.Graph.Add("shadows", r.readInstances(r.shadowMap.AsDepth().Discard())...)
	if err != nil {
		return err
	}
	casters := NewMeshPass(r.device, r.uniforms.Layout, pass.Layout, r.materials, gpu.PipelineDesc{
		Name:       "shadow",
		Vertex:     shaders.File("shadow.vert"),
		Fragment:   shaders.File("shadow.frag"), // Only cut-outs use the fragment shader.
		DepthClamp: true,                        // A caster in front of the near plane is clamped onto it, not clipped.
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
			// Face culling is off, because a thin sheet blocks the sun whichever way it faces.
			vk.CmdSetCullMode(cmd, vk.CullModeNone)
			vk.CmdSetFrontFace(cmd, vk.FrontFaceCounterClockwise)
			vk.CmdSetDepthBias(cmd, 0, 0, -list.Settings.SlopeBias) // Depth is reversed, so a negative bias pushes away from the sun.
			if err := casters.Draw(frame, r.uniforms.Set(frame), pass.Set(), cascade, list.Casters[cascade]); err != nil {
				return err
			}
			vk.CmdEndRendering(cmd)
		}
		return nil
	}
	return nil
}

// sunlight declares how sunlight.glsl reads the shadow map: through a comparison sampler.
func (r *Renderer) sunlight() graph.Use {
	return r.shadowMap.Sampled(shadowMapBinding, gpu.SamplerDesc{Compare: true, NoMipmaps: true})
}
