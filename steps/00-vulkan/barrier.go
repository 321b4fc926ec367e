package main

import "github.com/cairn/cairn/common/vk"

// Use is one way of using an image: in which pipeline stages, with what access, and in which layout.
type Use struct {
	stage  vk.PipelineStageFlags2
	access vk.AccessFlags2
	layout vk.ImageLayout
}

// These are all the uses that this program makes of images.
var (
	unused     = Use{vk.PipelineStage2None, vk.Access2None, vk.ImageLayoutUndefined}
	copyWrite  = Use{vk.PipelineStage2AllTransferBit, vk.Access2TransferWriteBit, vk.ImageLayoutTransferDstOptimal}
	shaderRead = Use{vk.PipelineStage2FragmentShaderBit, vk.Access2ShaderReadBit, vk.ImageLayoutShaderReadOnlyOptimal}

	// The stages of acquired and presented are those in which submitFrame waits for and signals its semaphores.
	acquired   = Use{vk.PipelineStage2ColorAttachmentOutputBit, vk.Access2None, vk.ImageLayoutUndefined}
	colorWrite = Use{vk.PipelineStage2ColorAttachmentOutputBit, vk.Access2ColorAttachmentWriteBit, vk.ImageLayoutColorAttachmentOptimal}
	presented  = Use{vk.PipelineStage2AllCommandsBit, vk.Access2None, vk.ImageLayoutPresentSrc}

	depthTest = Use{
		vk.PipelineStage2EarlyFragmentTestsBit | vk.PipelineStage2LateFragmentTestsBit,
		vk.Access2DepthStencilAttachmentReadBit | vk.Access2DepthStencilAttachmentWriteBit,
		vk.ImageLayoutDepthStencilAttachmentOptimal,
	}
	// A barrier from oldDepth waits for the previous frame's depth test, and throws its results away.
	oldDepth = Use{depthTest.stage, depthTest.access, vk.ImageLayoutUndefined}
)

// transitionImage records a barrier between two uses of an image.
func transitionImage(cmd vk.CommandBuffer, image vk.Image, aspect vk.ImageAspectFlags, from, to Use) {
	vk.CmdPipelineBarrier2(cmd, &vk.DependencyInfo{ImageMemoryBarriers: []vk.ImageMemoryBarrier2{{
		SrcStageMask: from.stage, SrcAccessMask: from.access, OldLayout: from.layout,
		DstStageMask: to.stage, DstAccessMask: to.access, NewLayout: to.layout,
		Image: image, SubresourceRange: wholeImage(aspect),
	}}})
}
