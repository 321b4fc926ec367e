package main

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/vk"
)

// DepthView shows one layer of the shadow map in a small viewport.
type DepthView struct {
	pipeline *gpu.Pipeline
}

// Create builds the pipeline. The view is drawn in the scene's pass, with a depth test that always passes.
func (v *DepthView) Create(device *gpu.Device, mapLayout *gpu.SetLayout) (err error) {
	v.pipeline, err = device.NewPipeline(gpu.PipelineDesc{
		Name:         "depth view",
		Vertex:       shaders.File("depth_view.vert"),
		Fragment:     shaders.File("depth_view.frag"),
		Sets:         []*gpu.SetLayout{mapLayout},
		ColorFormats: []vk.Format{colorFormat},
		DepthFormat:  device.Limits.DepthFormat,
		DepthCompare: vk.CompareOpAlways,
	})
	return err
}

// Draw shows a layer in the top right corner. inset is how many pixels the editor's panels cover at the right and the top.
func (v *DepthView) Draw(frame *gpu.Frame, shadowMap *gpu.Set, layer uint32, inset [2]int32) {
	cmd, size := frame.Cmd, frame.Target.Extent
	side := max(min(size.Width, size.Height)*2/5, 1)
	gpu.SetViewport(cmd, vk.Rect2D{
		Offset: vk.Offset2D{X: max(int32(size.Width-side)-inset[0], 0), Y: inset[1]},
		Extent: vk.Extent2D{Width: side, Height: side},
	})
	vk.CmdBindPipeline(cmd, vk.PipelineBindPointGraphics, v.pipeline.Handle)
	vk.CmdBindDescriptorSets(cmd, vk.PipelineBindPointGraphics, v.pipeline.Layout, 0, []vk.DescriptorSet{shadowMap.Handle}, nil)
	vk.CmdDraw(cmd, 3, 1, 0, layer) // The layer is passed as firstInstance, which the shader reads as gl_InstanceIndex.
	frame.Counts.DrawCalls++
}

// Destroy frees the pipeline.
func (v *DepthView) Destroy() { v.pipeline.Destroy() }
