package hud

import (
	"cmp"
	"embed"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/hud/internal/text"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

//go:embed shaders
var shaderFiles embed.FS

var shaders = shader.NewFolder(shaderFiles)

// pass draws a HUD into one view.
type pass struct {
	painter
	view     *render.View
	layout   *gpu.SetLayout
	pipeline *render.Pipeline

	atlasImage *gpu.Image // It is made when something is first shown.
	sets       cache[*gpu.Image, *gpu.Set]
}

func addPass(v *render.View, h *HUD) {
	p := &pass{painter: painter{HUD: h}, view: v, sets: cache[*gpu.Image, *gpu.Set]{}}
	var err error
	p.layout, err = v.Device.NewSetLayout("hud", []gpu.Binding{
		{Binding: 0, Type: vk.DescriptorTypeCombinedImageSampler, Stages: vk.ShaderStageFragmentBit},
		{Binding: 1, Type: vk.DescriptorTypeCombinedImageSampler, Stages: vk.ShaderStageFragmentBit},
	})
	v.Fail(err)
	v.Own(p)
	v.OnPrepare(p.prepare)

	instances := vk.PipelineVertexInputStateCreateInfo{
		VertexBindingDescriptions: []vk.VertexInputBindingDescription{{Stride: uint32(gpu.SizeOf[quad]()), InputRate: vk.VertexInputRateInstance}},
	}
	for i := range uint32(4) { // A quad is four vectors.
		instances.VertexAttributeDescriptions = append(instances.VertexAttributeDescriptions,
			vk.VertexInputAttributeDescription{Location: i, Format: vk.FormatR32G32B32A32Sfloat, Offset: 16 * i})
	}
	draw := v.AddPass(render.StageOverlay, "hud", v.Color.AsColor())
	p.pipeline = draw.Pipeline(gpu.PipelineDesc{
		Name: "hud", Vertex: shaders.File("quad.vert"), Fragment: shaders.File("quad.frag"), VertexInput: instances,
		ColorFormats: []vk.Format{render.ColorFormat}, Blend: true,
	}, p.layout)
	draw.When, draw.Record = func() bool { return len(p.quads) > 0 }, p.record
}

// Destroy frees the atlas and the descriptor sets.
func (p *pass) Destroy() {
	p.atlasImage.Destroy()
	p.layout.Destroy()
}

func rectOf(r image.Rectangle) rect {
	return rect{mgl32.Vec2{float32(r.Min.X), float32(r.Min.Y)}, mgl32.Vec2{float32(r.Dx()), float32(r.Dy())}}
}

// prepare turns this frame's nodes into quads.
func (p *pass) prepare() error {
	p.sets.sweep()
	p.quads, p.screen = p.quads[:0], rect{size: mgl32.Vec2{float32(p.view.Size.Width), float32(p.view.Size.Height)}}
	area, scale := p.screen, float32(1)
	if editor, ok := engine.Find[engine.Editor](p.scene); ok && !editor.Hidden() {
		area = rectOf(editor.SceneArea())
	}
	if w := p.scene.WindowOf(p.view); w != nil {
		if !w.Leads() { // Only the player's window has a HUD.
			return nil
		}
		scale = w.Scale()
	}
	p.viewCorner = mgl32.Vec2{}
	if part := p.view.Viewport; part.Right > part.Left && part.Bottom > part.Top {
		p.viewCorner = mgl32.Vec2{p.screen.size.X() * part.Left / (part.Right - part.Left), p.screen.size.Y() * part.Top / (part.Bottom - part.Top)}
	}
	p.paint(area, scale)
	return nil
}

// upload copies the rows of the atlas that have changed.
func (p *pass) upload(cmd vk.CommandBuffer) (err error) {
	if p.atlasImage == nil {
		p.atlasImage, err = p.view.Device.NewImage(gpu.ImageDesc{
			Name: "glyph atlas", Format: vk.FormatR8Unorm, Extent: vk.Extent2D{Width: text.AtlasSize, Height: text.AtlasSize},
			Usage: vk.ImageUsageSampledBit | vk.ImageUsageTransferDstBit,
		})
		if err != nil {
			return err
		}
		p.atlasImage.Discard(cmd, gpu.ShaderRead)
	}
	top, bottom := p.atlas.Top, p.atlas.Bottom
	if top == bottom {
		return nil
	}
	source, err := p.view.Device.Transient(p.atlas.Texels[top*text.AtlasSize : bottom*text.AtlasSize])
	if err != nil {
		return err
	}
	p.atlasImage.Transition(cmd, gpu.CopyWrite)
	vk.CmdCopyBufferToImage(cmd, source.Buffer, p.atlasImage.Handle, gpu.CopyWrite.Layout, []vk.BufferImageCopy{{
		BufferOffset:     source.Offset,
		ImageSubresource: vk.ImageSubresourceLayers{AspectMask: vk.ImageAspectColorBit, LayerCount: 1},
		ImageOffset:      vk.Offset3D{Y: int32(top)},
		ImageExtent:      vk.Extent3D{Width: text.AtlasSize, Height: uint32(bottom - top), Depth: 1},
	}})
	p.atlasImage.Transition(cmd, gpu.ShaderRead)
	p.atlas.Top, p.atlas.Bottom = 0, 0
	return nil
}

func (p *pass) record(frame *gpu.Frame) error {
	if err := p.upload(frame.Cmd); err != nil {
		return err
	}
	quads, err := p.view.Device.Transient(gpu.SliceBytes(p.quads))
	if err != nil {
		return err
	}
	p.view.BeginColor(frame)
	defer vk.CmdEndRendering(frame.Cmd)
	p.pipeline.Bind(frame)
	p.pipeline.Push(frame, gpu.Bytes(&p.screen.size))
	vk.CmdBindVertexBuffers(frame.Cmd, 0, []vk.Buffer{quads.Buffer}, []uint64{quads.Offset})

	first := uint32(0)
	for _, b := range p.batches {
		picture := cmp.Or(b.picture, p.atlasImage) // The binding needs some image.
		set, err := p.sets.get(picture, func() (*gpu.Set, error) {
			smooth := gpu.SamplerDesc{WrapU: vk.SamplerAddressModeClampToEdge, WrapV: vk.SamplerAddressModeClampToEdge}
			flat := smooth
			flat.NoMipmaps = true
			return p.layout.NewSet(gpu.Texture{Image: p.atlasImage, Sampler: flat}, gpu.Texture{Image: picture, Sampler: smooth})
		})
		if err != nil {
			return err
		}
		p.pipeline.BindSet(frame, set)
		vk.CmdDraw(frame.Cmd, 6, b.count, 0, first)
		first += b.count
		frame.Counts.DrawCalls++
	}
	return nil
}
