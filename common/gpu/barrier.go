package gpu

import "github.com/cairn/cairn/common/vk"

// Use is one way of using an image or a buffer: by which pipeline stages, with what
// access, and for an image in which layout. A barrier is the step from one use to the next.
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
	DepthTest  = Use{DepthWrite.Stage, vk.Access2DepthStencilAttachmentReadBit, vk.ImageLayoutDepthStencilReadOnlyOptimal}
	ShaderRead = Use{
		Stage:  vk.PipelineStage2VertexShaderBit | vk.PipelineStage2FragmentShaderBit | vk.PipelineStage2ComputeShaderBit,
		Access: vk.Access2ShaderReadBit,
		Layout: vk.ImageLayoutShaderReadOnlyOptimal,
	}
	ComputeWrite = Use{vk.PipelineStage2ComputeShaderBit, vk.Access2ShaderReadBit | vk.Access2ShaderWriteBit, vk.ImageLayoutGeneral}
	IndirectRead = Use{Stage: vk.PipelineStage2DrawIndirectBit, Access: vk.Access2IndirectCommandReadBit}
	CopyRead     = Use{vk.PipelineStage2AllTransferBit, vk.Access2TransferReadBit, vk.ImageLayoutTransferSrcOptimal}
	CopyWrite    = Use{vk.PipelineStage2AllTransferBit, vk.Access2TransferWriteBit, vk.ImageLayoutTransferDstOptimal}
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

// LastUse returns the use that the image's latest barrier led to.
func (img *Image) LastUse() Use { return img.last }

// Barrier returns a barrier between two uses of some mip levels, for a caller that
// records several at once. It counts as the image's latest.
func (img *Image) Barrier(from, to Use, firstLevel, levels uint32) vk.ImageMemoryBarrier2 {
	img.last = to
	return img.between(from, to, img.levels(firstLevel, levels))
}

// Barrier returns a barrier between two uses of the whole buffer.
func (b *Buffer) Barrier(from, to Use) vk.BufferMemoryBarrier2 {
	return vk.BufferMemoryBarrier2{
		SrcStageMask: from.Stage, SrcAccessMask: from.Access, DstStageMask: to.Stage, DstAccessMask: to.Access,
		SrcQueueFamilyIndex: vk.QueueFamilyIgnored, DstQueueFamilyIndex: vk.QueueFamilyIgnored,
		Buffer: b.Handle, Size: vk.WholeSize,
	}
}

// recordBarrier is a variable so that tests can see what is recorded.
var recordBarrier = func(cmd vk.CommandBuffer, barrier vk.ImageMemoryBarrier2) {
	vk.CmdPipelineBarrier2(cmd, &vk.DependencyInfo{ImageMemoryBarriers: []vk.ImageMemoryBarrier2{barrier}})
}

func (img *Image) barrier(cmd vk.CommandBuffer, from, to Use, levels vk.ImageSubresourceRange) {
	recordBarrier(cmd, img.between(from, to, levels))
}

func (img *Image) between(from, to Use, levels vk.ImageSubresourceRange) vk.ImageMemoryBarrier2 {
	return vk.ImageMemoryBarrier2{
		SrcStageMask: from.Stage, SrcAccessMask: from.Access, OldLayout: from.Layout,
		DstStageMask: to.Stage, DstAccessMask: to.Access, NewLayout: to.Layout,
		SrcQueueFamilyIndex: vk.QueueFamilyIgnored, DstQueueFamilyIndex: vk.QueueFamilyIgnored,
		Image: img.Handle, SubresourceRange: levels,
	}
}

// memoryBarrier orders two uses of any buffers.
func memoryBarrier(cmd vk.CommandBuffer, from, to Use) {
	vk.CmdPipelineBarrier2(cmd, &vk.DependencyInfo{MemoryBarriers: []vk.MemoryBarrier2{{
		SrcStageMask: from.Stage, SrcAccessMask: from.Access, DstStageMask: to.Stage, DstAccessMask: to.Access,
	}}})
}
