package ui

import (
	"embed"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

//go:embed shaders
var shaderFiles embed.FS

var shaders = shader.NewFolder(shaderFiles)

// push is the vertex shader's push constants.
type push struct{ PixelSize [2]float32 }

// pass is ImGui's renderer back end: it turns draw lists into Vulkan commands.
type pass struct {
	device       *gpu.Device
	textures     textures
	plain, light *gpu.Pipeline // for images that hold sRGB values, and linear light
}

func newPass(device *gpu.Device, screen vk.Format) (*pass, error) {
	layout, err := device.NewSetLayout("ui", []gpu.Binding{
		{Binding: 0, Type: vk.DescriptorTypeCombinedImageSampler, Stages: vk.ShaderStageFragmentBit},
	})
	if err != nil {
		return nil, err
	}
	p := &pass{device: device, textures: textures{
		device: device, layout: layout, byID: map[imgui.TextureID]*texture{}, borrowed: map[*gpu.Image]imgui.TextureID{},
	}}
	if p.plain, err = p.newPipeline("ui", screen); err == nil {
		p.light, err = p.newPipeline("ui image", screen, "LIGHT_IMAGE")
	}
	if err != nil {
		p.destroy()
		return nil, err
	}
	return p, nil
}

func (p *pass) newPipeline(name string, screen vk.Format, defines ...string) (*gpu.Pipeline, error) {
	if holdsLight(screen) {
		defines = append(defines, "LIGHT_SCREEN")
	}
	var v vertex
	return p.device.NewPipeline(gpu.PipelineDesc{
		Name: name, Vertex: shaders.File("ui.vert"), Fragment: shaders.File("ui.frag", defines...),
		VertexInput: vk.PipelineVertexInputStateCreateInfo{
			VertexBindingDescriptions: []vk.VertexInputBindingDescription{{Stride: uint32(unsafe.Sizeof(v))}},
			VertexAttributeDescriptions: []vk.VertexInputAttributeDescription{
				{Location: 0, Format: vk.FormatR32G32Sfloat, Offset: uint32(unsafe.Offsetof(v.position))},
				{Location: 1, Format: vk.FormatR32G32Sfloat, Offset: uint32(unsafe.Offsetof(v.uv))},
				{Location: 2, Format: vk.FormatR8G8B8A8Unorm, Offset: uint32(unsafe.Offsetof(v.color))},
			},
		},
		Sets:          []*gpu.SetLayout{p.textures.layout},
		PushConstants: vk.PushConstantRange{StageFlags: vk.ShaderStageVertexBit, Size: uint32(gpu.SizeOf[push]())},
		ColorFormats:  []vk.Format{screen}, Blend: true,
	})
}

// draw records the whole pass, barriers included.
func (p *pass) draw(frame *gpu.Frame, data *drawData) error {
	cmd, area := frame.Cmd, frame.Area()
	frame.BeginPass("ui")
	defer frame.EndPass()
	if err := p.textures.prepare(cmd, data.textures.items()); err != nil {
		return err
	}
	frame.Target.Transition(cmd, gpu.ColorWrite)
	vk.CmdBeginRendering(cmd, &vk.RenderingInfo{
		RenderArea: area, LayerCount: 1,
		ColorAttachments: []vk.RenderingAttachmentInfo{{
			ImageView: frame.Target.View, ImageLayout: gpu.ColorWrite.Layout,
			LoadOp: vk.AttachmentLoadOpLoad, StoreOp: vk.AttachmentStoreOpStore,
		}},
	})
	defer vk.CmdEndRendering(cmd)
	gpu.SetViewport(cmd, area)
	constants := push{PixelSize: [2]float32{2 / float32(area.Extent.Width), 2 / float32(area.Extent.Height)}}
	vk.CmdPushConstants(cmd, p.plain.Layout, vk.ShaderStageVertexBit, 0, gpu.Bytes(&constants))
	for _, list := range data.lists.items() {
		if err := p.drawList(frame, list); err != nil {
			return err
		}
	}
	return nil
}

func (p *pass) drawList(frame *gpu.Frame, list *drawList) error {
	if list.indices.size == 0 {
		return nil
	}
	vertices, err := p.device.Transient(gpu.SliceBytes(list.vertices.items()))
	if err != nil {
		return err
	}
	indices, err := p.device.Transient(gpu.SliceBytes(list.indices.items()))
	if err != nil {
		return err
	}
	cmd := frame.Cmd
	vk.CmdBindVertexBuffers(cmd, 0, []vk.Buffer{vertices.Buffer}, []uint64{vertices.Offset})
	vk.CmdBindIndexBuffer(cmd, indices.Buffer, indices.Offset, vk.IndexTypeUint16)

	var bound *texture
	for _, command := range list.commands.items() {
		texture, err := p.textures.find(command.texture.resolve())
		if err != nil {
			return err
		}
		scissor, visible := scissorOf(command.clip, frame.Area().Extent)
		if texture == nil || !visible || command.callback != 0 {
			continue
		}
		if texture != bound {
			p.bind(cmd, texture)
			bound = texture
		}
		vk.CmdSetScissor(cmd, 0, []vk.Rect2D{scissor})
		// The vertex offset is how 16-bit indices reach beyond 65,535 vertices.
		vk.CmdDrawIndexed(cmd, command.indexCount, 1, command.firstIndex, int32(command.firstVertex), 0)
		frame.Counts.DrawCalls++
	}
	return nil
}

func (p *pass) bind(cmd vk.CommandBuffer, texture *texture) {
	pipeline := p.plain
	if holdsLight(texture.image.Format) {
		pipeline = p.light
	}
	vk.CmdBindPipeline(cmd, vk.PipelineBindPointGraphics, pipeline.Handle)
	vk.CmdBindDescriptorSets(cmd, vk.PipelineBindPointGraphics, pipeline.Layout, 0, []vk.DescriptorSet{texture.set.Handle}, nil)
}

// scissorOf cuts clip down to the screen: Vulkan forbids a negative offset.
func scissorOf(clip imgui.Vec4, screen vk.Extent2D) (scissor vk.Rect2D, visible bool) {
	left, top := max(clip.X, 0), max(clip.Y, 0)
	right, bottom := min(clip.Z, float32(screen.Width)), min(clip.W, float32(screen.Height))
	return vk.Rect2D{
		Offset: vk.Offset2D{X: int32(left), Y: int32(top)},
		Extent: vk.Extent2D{Width: uint32(right - left), Height: uint32(bottom - top)},
	}, right > left && bottom > top
}

func (p *pass) destroy() {
	p.plain.Destroy()
	p.light.Destroy()
	p.textures.destroy()
}
