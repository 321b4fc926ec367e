package render

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/vk"
)

// GBuffer holds the nearest opaque surface at each pixel, in 16 bytes.
// The position is not stored, because it can be reconstructed from depth. packing.glsl says what the channels mean.
type GBuffer struct {
	Albedo, Normal, Gloss, Emission *graph.Image
}

// newGBuffer adds the images to a graph. Every device can draw to these formats.
func newGBuffer(g *graph.Graph) GBuffer {
	return GBuffer{
		Albedo:   g.Image(gpu.ImageDesc{Name: "albedo", Format: vk.FormatR8G8B8A8Srgb}),
		Normal:   g.Image(gpu.ImageDesc{Name: "normal", Format: vk.FormatA2B10G10R10UnormPack32}),
		Gloss:    g.Image(gpu.ImageDesc{Name: "gloss", Format: vk.FormatR8G8B8A8Srgb}),
		Emission: g.Image(gpu.ImageDesc{Name: "emission", Format: vk.FormatR8G8B8A8Srgb}),
	}
}

// Formats returns the ColorFormats of a pipeline whose fragment shader includes store.glsl.
func (g *GBuffer) Formats() []vk.Format {
	return []vk.Format{g.Albedo.Want.Format, g.Normal.Want.Format, g.Gloss.Want.Format, g.Emission.Want.Format}
}

// ReadGBuffer returns the uses that gbuffer.glsl makes, followed by more.
func (v *View) ReadGBuffer(more ...graph.Use) (uses []graph.Use) {
	g := &v.GBuffer
	for i, image := range []*graph.Image{v.Depth, g.Albedo, g.Normal, g.Gloss, g.Emission} {
		uses = append(uses, image.Fetched(DepthBinding+uint32(i)))
	}
	return append(uses, more...)
}

// WriteGBuffer returns the uses of a pass that calls [View.BeginGBuffer], followed by more.
func (v *View) WriteGBuffer(more ...graph.Use) []graph.Use {
	g := &v.GBuffer
	return append([]graph.Use{v.Depth.AsDepth(), g.Albedo.AsColor(), g.Normal.AsColor(), g.Gloss.AsColor(), g.Emission.AsColor()}, more...)
}

// BeginGBuffer starts rendering over what the G-buffer holds. End it with vk.CmdEndRendering.
func (v *View) BeginGBuffer(frame *gpu.Frame) {
	v.beginGBuffer(frame, vk.AttachmentLoadOpLoad, vk.AttachmentLoadOpLoad)
}

func (v *View) beginGBuffer(frame *gpu.Frame, depthLoad, colorLoad vk.AttachmentLoadOp) {
	g, depth := &v.GBuffer, v.Depth.Attachment(depthLoad)
	vk.CmdBeginRendering(frame.Cmd, &vk.RenderingInfo{
		RenderArea: frame.Area(), LayerCount: 1, DepthAttachment: &depth,
		ColorAttachments: []vk.RenderingAttachmentInfo{
			g.Albedo.Attachment(colorLoad), g.Normal.Attachment(colorLoad), g.Gloss.Attachment(colorLoad), g.Emission.Attachment(colorLoad),
		},
	})
	gpu.SetViewport(frame.Cmd, frame.Area())
}

// addGBufferPasses draws the opaque objects into the G-buffer, unlit. The early pass draws the instances that
// were visible in the last frame. The late pass draws the other instances that the early ones do not occlude.
func (v *View) addGBufferPasses() {
	overwrite := v.WriteGBuffer()
	for i, use := range overwrite {
		overwrite[i] = use.Discard()
	}
	early := v.AddPass(StageOpaque, "gbuffer", v.ReadInstances(overwrite...)...)
	opaque := early.MeshPass(gpu.PipelineDesc{
		Name: "gbuffer", Vertex: GLSL.File("mesh.vert", "CULLED"), Fragment: GLSL.File("gbuffer.frag"), ColorFormats: v.GBuffer.Formats(),
	})
	opaque.Expected = []model.AlphaMode{model.Opaque, model.Mask}
	opaque.specialize = true // With specialized pipelines, an untextured material skips the work on UVs and tangents.
	early.Record = func(frame *gpu.Frame) error {
		// Only depth is cleared. Where depth stays 0, no later pass uses the other images.
		v.beginGBuffer(frame, vk.AttachmentLoadOpClear, vk.AttachmentLoadOpDontCare)
		defer vk.CmdEndRendering(frame.Cmd)
		return opaque.Draw(frame, v.culler.views[CameraView])
	}

	v.addOcclusionPasses()

	// The late pass binds what the early one does, so it can draw with that one's pipelines and set.
	late := v.AddPass(StageOpaqueLate, "gbuffer late", v.ReadInstances(v.WriteGBuffer()...)...)
	late.includes, late.When = early.includes, v.culler.usesOcclusion
	late.Record = func(frame *gpu.Frame) error {
		v.BeginGBuffer(frame)
		defer vk.CmdEndRendering(frame.Cmd)
		return opaque.Draw(frame, v.culler.views[LateView])
	}
}
