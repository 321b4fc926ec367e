package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/vk"
)

// shadowUniform is the Shadows block of cascades.glsl.
type shadowUniform struct {
	Matrices     [MaxCascades]mgl32.Mat4
	Ends, Texels mgl32.Vec4 // Each vector has one component for each cascade.
	DepthPlane   mgl32.Vec4

	Count, Sun, FilterSize, Tint uint32
	NormalOffset, BlendFraction  float32
	_                            [2]uint32
}

// fitShadows fits the cascades to the culling camera, and finds what casts into each.
func (v *View) fitShadows(aspect float32) {
	list, u := &v.List, &v.shadows
	list.Shadows, *u = list.Shadows.Clamped(), shadowUniform{}
	settings, camera := list.Shadows, &list.CullCamera
	side := uint32(settings.Resolution)
	v.ShadowMap.Want.Extent, v.ShadowMap.Want.Layers = vk.Extent2D{Width: side, Height: side}, uint32(settings.Cascades)
	sun, ok := list.Lights.Sun()
	if !ok || list.Off.Shadows {
		return
	}

	u.Count, u.Sun, u.FilterSize = uint32(settings.Cascades), sun.index, uint32(settings.FilterSize)
	u.NormalOffset, u.BlendFraction, u.Tint = settings.normalOffset(), blendFraction, uint32(BoolToFloat(list.Debug.TintCascades))
	u.DepthPlane = camera.View().Row(2).Mul(-1) // The shader must measure depth in the same way as the splits.
	for i := range settings.Cascades {
		c := fitCascade(i, settings, camera, aspect, sun.Direction)
		u.Matrices[i], u.Ends[i], u.Texels[i] = c.Matrix, c.End, c.Texel
		// Drop the near plane: any object between the cascade and the sun may cast a shadow into it.
		volume := Volume{geom.FrustumOf(c.Matrix).WithoutNear(), c.casterPlanes(*camera, aspect, sun.Direction, settings)}
		v.culler.views[i].Collect(volume, OnlyCasters)
		if list.Debug.FreezeCulling {
			list.Lines.Frustum(c.Cube, [MaxCascades]mgl32.Vec3{{1, 0.2, 0.2}, {0.2, 1, 0.2}, {0.2, 0.4, 1}, {1, 1, 0.2}}[i])
		}
	}
}

// Cascades returns how many layers of the shadow map this frame uses. It is 0 if there are no shadows.
func (v *View) Cascades() uint32 { return v.shadows.Count }

// BeginCascade starts rendering over one layer of the shadow map, with depth bias and with both
// sides casting. The pass must declare ShadowMap.AsDepth(), and end with vk.CmdEndRendering.
// Its pipeline needs DynamicCulling, DepthClamp and DepthBias.
func (v *View) BeginCascade(frame *gpu.Frame, cascade uint32) {
	v.beginCascade(frame, cascade, vk.AttachmentLoadOpLoad)
}

func (v *View) beginCascade(frame *gpu.Frame, cascade uint32, load vk.AttachmentLoadOp) {
	cmd, area, layer := frame.Cmd, vk.Rect2D{Extent: v.ShadowMap.Extent}, v.ShadowMap.Attachment(load)
	layer.ImageView = v.ShadowMap.LayerViews[cascade]
	vk.CmdBeginRendering(cmd, &vk.RenderingInfo{RenderArea: area, LayerCount: 1, DepthAttachment: &layer})
	gpu.SetViewport(cmd, area)
	// Face culling is off, because a thin sheet blocks the sun whichever way it faces.
	vk.CmdSetCullMode(cmd, vk.CullModeNone)
	vk.CmdSetFrontFace(cmd, vk.FrontFaceCounterClockwise)
	vk.CmdSetDepthBias(cmd, 0, 0, -v.List.Shadows.SlopeBias) // Depth is reversed, so a negative bias pushes away from the sun.
}

// addShadowPass draws the scene's depth as seen from the sun, into one layer of the shadow map for each cascade.
func (v *View) addShadowPass() {
	pass := v.AddPass(StageShadows, "shadows", v.ReadInstances(v.ShadowMap.AsDepth().Discard())...)
	casters := pass.MeshPass(gpu.PipelineDesc{
		Name:       "shadow",
		Vertex:     GLSL.File("shadow.vert"),
		Fragment:   GLSL.File("shadow.frag"), // Only cut-outs use the fragment shader.
		DepthClamp: true,                     // A caster in front of the near plane is clamped onto it, not clipped.
		DepthBias:  true,
	})
	casters.BothSides = true
	pass.When = func() bool { return v.Cascades() > 0 }
	pass.Record = func(frame *gpu.Frame) error {
		for cascade := range v.Cascades() {
			v.beginCascade(frame, cascade, vk.AttachmentLoadOpClear)
			if err := casters.Draw(frame, v.culler.views[cascade]); err != nil {
				return err
			}
			vk.CmdEndRendering(frame.Cmd)
		}
		return nil
	}
}
