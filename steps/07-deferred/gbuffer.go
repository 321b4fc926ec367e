package main

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/vk"
)

// GBuffer holds the nearest opaque Surface at each pixel, in 16 bytes. Its position is
// not among them, since depth gives that. packing.glsl says what the channels mean.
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

// addGBufferPass draws the opaque objects, and stores their surfaces unlit.
func (r *Renderer) addGBufferPass() error {
	g := &r.gbuffer
	pass, err := r.Graph.Add("gbuffer", r.instances.Read(instanceBinding), r.depth.AsDepth().Discard(),
		g.Albedo.AsColor().Discard(), g.Normal.AsColor().Discard(), g.Gloss.AsColor().Discard(), g.Emission.AsColor().Discard())
	if err != nil {
		return err
	}
	opaque := NewMeshPass(r.device, r.uniforms.Layout, pass.Layout, r.materials, gpu.PipelineDesc{
		Name: "gbuffer", Vertex: shaders.File("mesh.vert"), Fragment: shaders.File("gbuffer.frag"),
		ColorFormats: []vk.Format{g.Albedo.Want.Format, g.Normal.Want.Format, g.Gloss.Want.Format, g.Emission.Want.Format},
	})
	opaque.pipelines.Specialize = true // a plain material then pays for no UVs and no tangents
	pass.Record = func(frame *gpu.Frame) error {
		// Where depth is still 0 afterwards nobody reads the rest, so only depth is cleared.
		const unset = vk.AttachmentLoadOpDontCare
		depth := r.depth.Attachment(vk.AttachmentLoadOpClear)
		vk.CmdBeginRendering(frame.Cmd, &vk.RenderingInfo{
			RenderArea: frame.Area(), LayerCount: 1, DepthAttachment: &depth,
			ColorAttachments: []vk.RenderingAttachmentInfo{
				g.Albedo.Attachment(unset), g.Normal.Attachment(unset), g.Gloss.Attachment(unset), g.Emission.Attachment(unset),
			},
		})
		defer vk.CmdEndRendering(frame.Cmd)
		gpu.SetViewport(frame.Cmd, frame.Area())
		return opaque.Draw(frame, r.uniforms.Set(frame), pass.Set(), 0, r.list.Opaque)
	}
	return nil
}

// withGBuffer adds to a pass's uses those that gbuffer.glsl makes.
func (r *Renderer) withGBuffer(uses ...graph.Use) []graph.Use {
	g := &r.gbuffer
	for i, image := range []*graph.Image{r.depth, g.Albedo, g.Normal, g.Gloss, g.Emission} {
		uses = append(uses, image.Fetched(gbufferBinding+uint32(i)))
	}
	return uses
}
