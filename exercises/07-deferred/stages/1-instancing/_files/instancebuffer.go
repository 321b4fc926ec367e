package main

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/vk"
)

// upload keeps the GPU's copy of the instances up to date, with barriers written by hand.
func (r *Renderer) upload(frame *gpu.Frame, batches *Batches) (err error) {
	if size := uint64(max(batches.Capacity, 1)) * instanceBytes; r.instances == nil || r.instances.Size < size {
		r.instances.Destroy()
		r.instances, err = r.device.NewBuffer("instances", size, vk.BufferUsageStorageBufferBit|vk.BufferUsageTransferDstBit, gpu.GPUOnly)
		if err != nil {
			return err
		}
	}
	barrier := func(from, to gpu.Use) {
		vk.CmdPipelineBarrier2(frame.Cmd, &vk.DependencyInfo{BufferMemoryBarriers: []vk.BufferMemoryBarrier2{r.instances.Barrier(from, to)}})
	}
	barrier(gpu.ShaderRead, gpu.CopyWrite) // The previous frame may still be reading the buffer.
	r.Uploaded, err = batches.Upload(frame.Cmd, r.instances)
	barrier(gpu.CopyWrite, gpu.ShaderRead)
	return err
}
