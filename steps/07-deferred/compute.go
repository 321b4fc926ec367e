package main

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

// tileSize is local_size_x and local_size_y of every shader that runs once for each pixel.
const tileSize = 8

// ComputePass is a pass of the graph that runs one compute shader.
type ComputePass struct {
	*graph.Pass
	pipeline *gpu.Pipeline
	uniforms *Uniforms
}

// addCompute adds a compute pass to the graph. As in a mesh pass, set 0 holds the frame's
// uniforms and set 2 holds the pass's resources. Set 1, the material, is unused.
func (r *Renderer) addCompute(name string, file shader.File, uses ...graph.Use) (*ComputePass, error) {
	pass, err := r.Graph.Add(name, uses...)
	if err != nil {
		return nil, err
	}
	const pushBytes = 128 // Every Vulkan device allows at least 128 bytes of push constants.
	pipeline, err := r.device.NewPipeline(gpu.PipelineDesc{
		Name: name, Compute: file, Sets: []*gpu.SetLayout{r.uniforms.Layout, nil, pass.Layout},
		PushConstants: vk.PushConstantRange{StageFlags: vk.ShaderStageComputeBit, Size: pushBytes},
	})
	r.owned.Add(pipeline)
	return &ComputePass{pass, pipeline, &r.uniforms}, err
}

// Dispatch binds the pipeline and its sets, and records a dispatch of x by y by z work groups.
func (p *ComputePass) Dispatch(frame *gpu.Frame, constants []byte, x, y, z uint32) {
	const compute = vk.PipelineBindPointCompute
	cmd, layout := frame.Cmd, p.pipeline.Layout
	vk.CmdBindPipeline(cmd, compute, p.pipeline.Handle)
	vk.CmdBindDescriptorSets(cmd, compute, layout, 0, []vk.DescriptorSet{p.uniforms.Set(frame)}, nil)
	vk.CmdBindDescriptorSets(cmd, compute, layout, 2, []vk.DescriptorSet{p.Set()}, nil)
	if len(constants) > 0 {
		vk.CmdPushConstants(cmd, layout, vk.ShaderStageComputeBit, 0, constants)
	}
	vk.CmdDispatch(cmd, x, y, z)
}

// Cover dispatches one invocation for each pixel of an image, rounded up to whole tiles.
// The shader must skip the invocations that fall outside the image.
func (p *ComputePass) Cover(frame *gpu.Frame, constants []byte, size vk.Extent2D) {
	p.Dispatch(frame, constants, (size.Width+tileSize-1)/tileSize, (size.Height+tileSize-1)/tileSize, 1)
}
