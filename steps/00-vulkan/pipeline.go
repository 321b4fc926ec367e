package main

import (
	"embed"
	"errors"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

//go:embed shaders
var shaderFiles embed.FS

// depthFormat is the one depth format that every Vulkan device can draw to.
const depthFormat = vk.FormatD16Unorm

// Pipeline is a graphics pipeline, with the layout that lists what its shaders are given.
type Pipeline struct {
	handle vk.Pipeline
	layout vk.PipelineLayout
}

// PushConstants matches the block of that name in mesh.vert. Its 128 bytes are as many as every device allows.
type PushConstants struct {
	viewProjection mgl32.Mat4
	model          mgl32.Mat4
}

// createShaderModule hands the driver the SPIR-V of one file in the shaders folder.
func createShaderModule(cleanup *Cleanup, d *Device, name string) (vk.ShaderModule, error) {
	code, err := shader.NewFolder(shaderFiles).File(name).Load(shader.Embedded, shader.Code{})
	if err != nil {
		return 0, err
	}
	module, err := vk.CreateShaderModule(d.handle, &vk.ShaderModuleCreateInfo{Code: code.SPIRV})
	cleanup.add(func() { vk.DestroyShaderModule(d.handle, module) })
	return module, err
}

func createPipelineLayout(cleanup *Cleanup, d *Device, setLayout vk.DescriptorSetLayout) (vk.PipelineLayout, error) {
	layout, err := vk.CreatePipelineLayout(d.handle, &vk.PipelineLayoutCreateInfo{
		SetLayouts:         []vk.DescriptorSetLayout{setLayout},
		PushConstantRanges: []vk.PushConstantRange{{StageFlags: vk.ShaderStageVertexBit, Size: uint32(unsafe.Sizeof(PushConstants{}))}},
	})
	cleanup.add(func() { vk.DestroyPipelineLayout(d.handle, layout) })
	return layout, err
}

// createPipeline compiles the shaders, together with the settings of every fixed stage around them.
func createPipeline(cleanup *Cleanup, d *Device, colorFormat vk.Format, setLayout vk.DescriptorSetLayout) (Pipeline, error) {
	temporary := &Cleanup{} // A finished pipeline no longer needs its shader modules.
	defer temporary.run()
	vertexShader, vertexErr := createShaderModule(temporary, d, "mesh.vert")
	fragmentShader, fragmentErr := createShaderModule(temporary, d, "mesh.frag")
	layout, layoutErr := createPipelineLayout(cleanup, d, setLayout)
	if err := errors.Join(vertexErr, fragmentErr, layoutErr); err != nil {
		return Pipeline{}, err
	}

	const allChannels = vk.ColorComponentRBit | vk.ColorComponentGBit | vk.ColorComponentBBit | vk.ColorComponentABit
	pipelines, err := vk.CreateGraphicsPipelines(d.handle, 0, []vk.GraphicsPipelineCreateInfo{{
		Layout: layout,
		Stages: []vk.PipelineShaderStageCreateInfo{
			{Stage: vk.ShaderStageVertexBit, Module: vertexShader, Name: "main"},
			{Stage: vk.ShaderStageFragmentBit, Module: fragmentShader, Name: "main"},
		},
		VertexInputState:   &vertexInput,
		InputAssemblyState: &vk.PipelineInputAssemblyStateCreateInfo{Topology: vk.PrimitiveTopologyTriangleList},
		ViewportState:      &vk.PipelineViewportStateCreateInfo{ViewportCount: 1, ScissorCount: 1},
		RasterizationState: &vk.PipelineRasterizationStateCreateInfo{
			PolygonMode: vk.PolygonModeFill, LineWidth: 1,
			CullMode: vk.CullModeBackBit, FrontFace: vk.FrontFaceCounterClockwise,
		},
		MultisampleState: &vk.PipelineMultisampleStateCreateInfo{RasterizationSamples: vk.SampleCount1Bit},
		DepthStencilState: &vk.PipelineDepthStencilStateCreateInfo{
			DepthTestEnable: true, DepthWriteEnable: true, DepthCompareOp: vk.CompareOpGreater,
		},
		ColorBlendState: &vk.PipelineColorBlendStateCreateInfo{
			Attachments: []vk.PipelineColorBlendAttachmentState{{ColorWriteMask: allChannels}},
		},
		DynamicState: &vk.PipelineDynamicStateCreateInfo{
			DynamicStates: []vk.DynamicState{vk.DynamicStateViewport, vk.DynamicStateScissor},
		},
		PipelineRenderingCreateInfo: &vk.PipelineRenderingCreateInfo{
			ColorAttachmentFormats: []vk.Format{colorFormat},
			DepthAttachmentFormat:  depthFormat,
		},
	}})
	if err != nil {
		return Pipeline{}, err
	}
	cleanup.add(func() { vk.DestroyPipeline(d.handle, pipelines[0]) })
	return Pipeline{pipelines[0], layout}, nil
}
