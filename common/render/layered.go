package render

import (
	"slices"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

// RelightLayered adds a pass that draws the opaque layered materials again, over what the lighting pass made of them.
// The G-buffer has no room for their layers. They are still drawn into it, so they have ambient occlusion, and hide
// other objects from culling. The fragment shader includes fragment.glsl and has the variant ALPHA_MASK.
func (v *View) RelightLayered(fragment shader.File) {
	pass := v.AddPass(StageLighting, "layers", v.WriteColor(v.ReadLights(v.ReadInstances()...)...)...)
	meshes := pass.MeshPass(gpu.PipelineDesc{
		Name: "layers", Vertex: GLSL.File("mesh.vert", "CULLED"), Fragment: fragment, ColorFormats: []vk.Format{ColorFormat}, DepthBias: true,
	})
	meshes.Expected, meshes.relights = []model.AlphaMode{model.Opaque, model.Mask}, true
	pass.When = func() bool { return v.List.Batches.draws.hasOpaqueLayered }
	pass.Record = func(frame *gpu.Frame) error {
		v.BeginForward(frame)
		defer vk.CmdEndRendering(frame.Cmd)
		// Two pipelines may round one vertex differently, so move the surface a hair towards the eye.
		const roundings, fractionOfPixel = 64, 1.0 / 64
		vk.CmdSetDepthBias(frame.Cmd, roundings, 0, fractionOfPixel)
		if err := meshes.Draw(frame, v.culler.views[CameraView]); err != nil || !v.culler.usesOcclusion() {
			return err
		}
		return meshes.Draw(frame, v.culler.views[LateView])
	}
}

// BlendLayered makes the forward pass draw the layered materials that are blended, or that transmit light, with another
// fragment shader, which makes more uses. They keep their place among the other blended objects, from far to near.
// The shader has two outputs, as [gpu.PipelineDesc.DualSource] says, and gets the object's scale at location 6.
func (v *View) BlendLayered(fragment shader.File, uses ...graph.Use) {
	pass := v.forward.pass
	pass.uses = append(pass.uses, uses...)
	v.forward.layered = pass.MeshPass(gpu.PipelineDesc{
		Name: "blended layers", Vertex: GLSL.File("mesh.vert", "SCALED"), Fragment: fragment, ColorFormats: []vk.Format{ColorFormat}, DualSource: true,
	})
	v.forward.layered.Expected = []model.AlphaMode{model.Blend, material.SolidParts}
}

// TransmissionInView reports whether this frame draws a material that transmits light.
func (v *View) TransmissionInView() bool {
	return slices.ContainsFunc(v.blended, func(draw blendedDraw) bool { return draw.batch.material.Transmits() })
}
