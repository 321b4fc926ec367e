// Package resolve copies the lit picture to the screen. It is the one place
// where linear light is encoded as sRGB.
package resolve

import (
	"embed"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

//go:embed shaders
var shaderFiles embed.FS

var shaders = shader.NewFolder(shaderFiles)

// Pass draws a linear image onto a frame's target.
type Pass struct {
	layout   *gpu.SetLayout
	pipeline *gpu.Pipeline
	source   *gpu.Image // what set points at
	set      *gpu.Set
}

// NewPass prepares to draw to a screen of the given format. One of 16-bit floats gets the light as it is.
func NewPass(device *gpu.Device, screen vk.Format) (*Pass, error) {
	layout, err := device.NewSetLayout("resolve", []gpu.Binding{
		{Binding: 0, Type: vk.DescriptorTypeCombinedImageSampler, Stages: vk.ShaderStageFragmentBit},
	})
	if err != nil {
		return nil, err
	}
	fragment := shaders.File("resolve.frag", "ENCODE_SRGB")
	switch screen {
	case vk.FormatB8G8R8A8Srgb, vk.FormatR8G8B8A8Srgb: // these encode by themselves
		fragment = shaders.File("resolve.frag")
	case vk.FormatR16G16B16A16Sfloat:
		fragment = shaders.File("resolve.frag", "KEEP_LIGHT")
	}
	pipeline, err := device.NewPipeline(gpu.PipelineDesc{
		Name: "resolve", Vertex: shaders.File("resolve.vert"), Fragment: fragment,
		Sets: []*gpu.SetLayout{layout}, ColorFormats: []vk.Format{screen},
	})
	if err != nil {
		layout.Destroy()
		return nil, err
	}
	return &Pass{layout: layout, pipeline: pipeline}, nil
}

// Draw records the whole pass, barriers included. Source must have the size of
// the frame's target. Light above 1 is clipped.
func (p *Pass) Draw(frame *gpu.Frame, source *gpu.Image) error {
	frame.BeginPass("resolve")
	defer frame.EndPass()
	source.Transition(frame.Cmd, gpu.ShaderRead)
	frame.Target.Discard(frame.Cmd, gpu.ColorWrite)
	return p.Record(frame, source)
}

// Record is [Pass.Draw] without the barriers and the timing, which a frame graph sees to.
func (p *Pass) Record(frame *gpu.Frame, source *gpu.Image) error {
	return p.RecordArea(frame, source, frame.Target, frame.Area(), false)
}

// RecordArea is [Pass.Record] for an area of any target. Source must have the size of the area.
// The rest of the target keeps its content, unless clearRest makes it black.
func (p *Pass) RecordArea(frame *gpu.Frame, source, target *gpu.Image, area vk.Rect2D, clearRest bool) error {
	if source != p.source {
		set, err := p.layout.NewSet(gpu.Texture{Image: source, Sampler: gpu.SamplerDesc{Nearest: true, NoMipmaps: true}})
		if err != nil {
			return err
		}
		p.set.Destroy()
		p.source, p.set = source, set
	}
	cmd, touched, load := frame.Cmd, area, vk.AttachmentLoadOpDontCare
	if clearRest && area.Extent != target.Extent {
		touched, load = vk.Rect2D{Extent: target.Extent}, vk.AttachmentLoadOpClear
	}
	vk.CmdBeginRendering(cmd, &vk.RenderingInfo{
		RenderArea: touched, LayerCount: 1,
		ColorAttachments: []vk.RenderingAttachmentInfo{{
			ImageView: target.View, ImageLayout: gpu.ColorWrite.Layout,
			LoadOp: load, StoreOp: vk.AttachmentStoreOpStore,
		}},
	})
	gpu.SetViewport(cmd, area)
	vk.CmdBindPipeline(cmd, vk.PipelineBindPointGraphics, p.pipeline.Handle)
	vk.CmdBindDescriptorSets(cmd, vk.PipelineBindPointGraphics, p.pipeline.Layout, 0, []vk.DescriptorSet{p.set.Handle}, nil)
	vk.CmdDraw(cmd, 3, 1, 0, 0)
	frame.Counts.DrawCalls++
	vk.CmdEndRendering(cmd)
	return nil
}

// Destroy frees the pass after the frames in flight.
func (p *Pass) Destroy() {
	if p != nil {
		p.pipeline.Destroy()
		p.layout.Destroy()
	}
}
