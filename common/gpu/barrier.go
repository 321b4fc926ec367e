package gpu

import "github.com/cairn/cairn/common/vk"

// Use is one way of using an image: by which pipeline stages, with what access,
// and in which layout. A barrier is the step from one use to the next.
type Use struct {
	Stage  vk.PipelineStageFlags2
	Access vk.AccessFlags2
	Layout vk.ImageLayout
}

// The usual uses.
var (
	ColorWrite = Use{
		Stage:  vk.PipelineStage2ColorAttachmentOutputBit,
		Access: vk.Access2ColorAttachmentReadBit | vk.Access2ColorAttachmentWriteBit,
		Layout: vk.ImageLayoutColorAttachmentOptimal,
	}
	DepthWrite = Use{ // the test may run before the fragment shader or after it
		Stage:  vk.PipelineStage2EarlyFragmentTestsBit | vk.PipelineStage2LateFragmentTestsBit,
		Access: vk.Access2DepthStencilAttachmentReadBit | vk.Access2DepthStencilAttachmentWriteBit,
		Layout: vk.ImageLayoutDepthStencilAttachmentOptimal,
	}
	ShaderRead = Use{
		Stage:  vk.PipelineStage2VertexShaderBit | vk.PipelineStage2FragmentShaderBit | vk.PipelineStage2ComputeShaderBit,
		Access: vk.Access2ShaderReadBit,
		Layout: vk.ImageLayoutShaderReadOnlyOptimal,
	}
	CopyRead  = Use{vk.PipelineStage2AllTransferBit, vk.Access2TransferReadBit, vk.ImageLayoutTransferSrcOptimal}
	CopyWrite = Use{vk.PipelineStage2AllTransferBit, vk.Access2TransferWriteBit, vk.ImageLayoutTransferDstOptimal}
)

// Transition records a barrier from the image's last use to the next, keeping its content.
func (img *Image) Transition(cmd vk.CommandBuffer, next Use) {
	img.barrier(cmd, img.last, next, img.levels(0, img.MipLevels))
	img.last = next
}

// Discard is [Image.Transition] for an image that is about to be overwritten.
// It still waits for the last use, which the frame before may not have finished.
func (img *Image) Discard(cmd vk.CommandBuffer, next Use) {
	img.last.Layout = vk.ImageLayoutUndefined
	img.Transition(cmd, next)
}

// recordBarrier is a variable so that tests can see what is recorded.
var recordBarrier = func(cmd vk.CommandBuffer, barrier vk.ImageMemoryBarrier2) {
	vk.CmdPipelineBarrier2(cmd, &vk.DependencyInfo{ImageMemoryBarriers: []vk.ImageMemoryBarrier2{barrier}})
}

func (img *Image) barrier(cmd vk.CommandBuffer, from, to Use, levels vk.ImageSubresourceRange) {
	recordBarrier(cmd, vk.ImageMemoryBarrier2{
		SrcStageMask: from.Stage, SrcAccessMask: from.Access, OldLayout: from.Layout,
		DstStageMask: to.Stage, DstAccessMask: to.Access, NewLayout: to.Layout,
		SrcQueueFamilyIndex: vk.QueueFamilyIgnored, DstQueueFamilyIndex: vk.QueueFamilyIgnored,
		Image: img.Handle, SubresourceRange: levels,
	})
}

// memoryBarrier orders two uses of any buffers.
func memoryBarrier(cmd vk.CommandBuffer, from, to Use) {
	vk.CmdPipelineBarrier2(cmd, &vk.DependencyInfo{MemoryBarriers: []vk.MemoryBarrier2{{
		SrcStageMask: from.Stage, SrcAccessMask: from.Access, DstStageMask: to.Stage, DstAccessMask: to.Access,
	}}})
}
