package main

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/vk"
)

// GBuffer holds the nearest opaque Surface at each pixel, in 16 bytes.
// The position is not stored, because it can be reconstructed from depth. packing.glsl says what the channels mean.
type GBuffer struct {
	Albedo, Normal, Gloss, Emission *graph.Image
}

// NewGBuffer adds the images to a graph. Every device can draw to these formats.
func NewGBuffer(g *graph.Graph) GBuffer {
	return GBuffer{
		Albedo:   g.Image(gpu.ImageDesc{Name: "albedo", Format: vk.FormatR8G8B8A8Srgb}),
		Normal:   g.Image(gpu.ImageDesc{Name: "normal", Format: vk.FormatA2B10G10R10UnormPack32}),
		Gloss:    g.Image(gpu.ImageDesc{Name: "gloss", Format: vk.FormatR8G8B8A8Srgb}),
		Emission: g.Image(gpu.ImageDesc{Name: "emission", Format: vk.FormatR8G8B8A8Srgb}),
	}
}

// addGBufferPasses draws the opaque objects into the G-buffer, unlit. The early pass draws the instances that
// were visible in the last frame. The late pass draws the other instances that the early ones do not occlude.
func (r *Renderer) addGBufferPasses() error {
	g := &r.gbuffer
	early, err := r.Graph.Add("gbuffer", r.readInstances(r.depth.AsDepth().Discard(),
		g.Albedo.AsColor().Discard(), g.Normal.AsColor().Discard(), g.Gloss.AsColor().Discard(), g.Emission.AsColor().Discard())...)
	if err != nil {
		return err
	}
	if err := r.addOcclusionPasses(); err != nil {
		return err
	}
	late, err := r.Graph.Add("gbuffer late", r.readInstances(r.depth.AsDepth(),
		g.Albedo.AsColor(), g.Normal.AsColor(), g.Gloss.AsColor(), g.Emission.AsColor())...)
	if err != nil {
		return err
	}
	opaque := NewMeshPass(r.device, r.uniforms.Layout, early.Layout, r.materials, gpu.PipelineDesc{
		Name: "gbuffer", Vertex: shaders.File("mesh.vert", "CULLED"), Fragment: shaders.File("gbuffer.frag"),
		ColorFormats: g.formats(),
	})
	opaque.pipelines.Specialize = true // With specialized pipelines, an untextured material skips the work on UVs and tangents.
	opaque.culler = &r.culler
	draw := func(frame *gpu.Frame, pass *graph.Pass, view uint32, depthLoad, load vk.AttachmentLoadOp) error {
		r.beginGBuffer(frame, depthLoad, load)
		defer vk.CmdEndRendering(frame.Cmd)
		return opaque.Draw(frame, r.uniforms.Set(frame), pass.Set(), view, r.list.Opaque)
	}
	// Only depth is cleared. Where depth stays 0, no later pass uses the other images.
	early.Record = func(frame *gpu.Frame) error {
		return draw(frame, early, earlyView, vk.AttachmentLoadOpClear, vk.AttachmentLoadOpDontCare)
	}
	late.When = func() bool { return r.list.Cull.Occlusion != 0 }
	late.Record = func(frame *gpu.Frame) error {
		return draw(frame, late, lateView, vk.AttachmentLoadOpLoad, vk.AttachmentLoadOpLoad)
	}
	return nil
}

func (g *GBuffer) formats() []vk.Format {
	return []vk.Format{g.Albedo.Want.Format, g.Normal.Want.Format, g.Gloss.Want.Format, g.Emission.Want.Format}
}

// beginGBuffer starts rendering to the G-buffer. depthLoad is the depth image's load op, and load is the colour images'.
func (r *Renderer) beginGBuffer(frame *gpu.Frame, depthLoad, load vk.AttachmentLoadOp) {
	g, depth := &r.gbuffer, r.depth.Attachment(depthLoad)
	vk.CmdBeginRendering(frame.Cmd, &vk.RenderingInfo{
		RenderArea: frame.Area(), LayerCount: 1, DepthAttachment: &depth,
		ColorAttachments: []vk.RenderingAttachmentInfo{
			g.Albedo.Attachment(load), g.Normal.Attachment(load), g.Gloss.Attachment(load), g.Emission.Attachment(load),
		},
	})
	gpu.SetViewport(frame.Cmd, frame.Area())
}

// readGBuffer returns uses, plus the five images that gbuffer.glsl reads.
func (r *Renderer) readGBuffer(uses ...graph.Use) []graph.Use {
	g := &r.gbuffer
	for i, image := range []*graph.Image{r.depth, g.Albedo, g.Normal, g.Gloss, g.Emission} {
		uses = append(uses, image.Fetched(gbufferBinding+uint32(i)))
	}
	return uses
}
