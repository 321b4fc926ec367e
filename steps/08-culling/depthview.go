package main

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/vk"
)

// DepthView shows one layer of the shadow map in a small viewport.
type DepthView struct {
	pipeline *gpu.Pipeline
}

// addDepthViewPass draws the depth view over the finished picture, while the view is switched on.
func (r *Renderer) addDepthViewPass() error {
	pass, err := r.Graph.Add("depth view", r.color.AsColor(), r.shadowMap.Fetched(rawShadowBinding))
	if err != nil {
		return err
	}
	view := &DepthView{}
	r.owned.Add(view)
	pass.When = func() bool { return r.list.Shadows.Views.Map && r.list.Shadows.uniform.Count > 0 }
	pass.Record = func(frame *gpu.Frame) error {
		vk.CmdBeginRendering(frame.Cmd, &vk.RenderingInfo{
			RenderArea: frame.Area(), LayerCount: 1,
			ColorAttachments: []vk.RenderingAttachmentInfo{r.color.Attachment(vk.AttachmentLoadOpLoad)},
		})
		defer vk.CmdEndRendering(frame.Cmd)
		list := &r.list.Shadows
		view.Draw(frame, pass.Set(), min(uint32(list.Views.Layer), list.uniform.Count-1), list.Views.Inset)
		return nil
	}
	return view.Create(r.device, pass.Layout)
}

// Create builds the pipeline.
func (v *DepthView) Create(device *gpu.Device, mapLayout *gpu.SetLayout) (err error) {
	v.pipeline, err = device.NewPipeline(gpu.PipelineDesc{
		Name:         "depth view",
		Vertex:       shaders.File("depth_view.vert"),
		Fragment:     shaders.File("depth_view.frag"),
		Sets:         []*gpu.SetLayout{mapLayout},
		ColorFormats: []vk.Format{colorFormat},
	})
	return err
}

// Draw shows a layer in the top right corner. inset is how many pixels the editor's panels cover at the right and the top.
func (v *DepthView) Draw(frame *gpu.Frame, shadowMap vk.DescriptorSet, layer uint32, inset [2]int32) {
	cmd, size := frame.Cmd, frame.Target.Extent
	side := max(min(size.Width, size.Height)*2/5, 1)
	gpu.SetViewport(cmd, vk.Rect2D{
		Offset: vk.Offset2D{X: max(int32(size.Width-side)-inset[0], 0), Y: inset[1]},
		Extent: vk.Extent2D{Width: side, Height: side},
	})
	vk.CmdBindPipeline(cmd, vk.PipelineBindPointGraphics, v.pipeline.Handle)
	vk.CmdBindDescriptorSets(cmd, vk.PipelineBindPointGraphics, v.pipeline.Layout, 0, []vk.DescriptorSet{shadowMap}, nil)
	vk.CmdDraw(cmd, 3, 1, 0, layer) // The layer is passed as firstInstance, which the shader reads as gl_InstanceIndex.
	frame.Counts.DrawCalls++
}

// Destroy frees the pipeline.
func (v *DepthView) Destroy() { v.pipeline.Destroy() }
