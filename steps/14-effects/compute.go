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

// addCompute adds such a pass. Its sets are those of a mesh pass, without a material.
// Passes of one name share a pipeline, so they must have the same shader and bindings.
func (r *Renderer) addCompute(name string, file shader.File, uses ...graph.Use) (*ComputePass, error) {
	pass, err := r.Graph.Add(name, uses...)
	if err != nil {
		return nil, err
	}
	if shared := r.computePipelines[name]; shared != nil {
		return &ComputePass{pass, shared, &r.uniforms}, nil
	}
	const pushBytes = 128 // all that every device allows
	pipeline, err := r.device.NewPipeline(gpu.PipelineDesc{
		Name: name, Compute: file, Sets: []*gpu.SetLayout{r.uniforms.Layout, nil, pass.Layout},
		PushConstants: vk.PushConstantRange{StageFlags: vk.ShaderStageComputeBit, Size: pushBytes},
	})
	r.owned.Add(pipeline)
	r.computePipelines[name] = pipeline
	return &ComputePass{pass, pipeline, &r.uniforms}, err
}

// Dispatch records a grid of work groups.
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

// Cover dispatches enough tiles to cover an image. Those at its edges stick out, which the shader must check.
func (p *ComputePass) Cover(frame *gpu.Frame, constants []byte, size vk.Extent2D) {
	p.Dispatch(frame, constants, (size.Width+tileSize-1)/tileSize, (size.Height+tileSize-1)/tileSize, 1)
}
