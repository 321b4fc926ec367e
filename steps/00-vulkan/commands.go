package main

import "github.com/cairn/cairn/common/vk"

// createCommandPool creates the memory for command buffers, each of which may be recorded again and again.
func createCommandPool(cleanup *Cleanup, d *Device) (vk.CommandPool, error) {
	pool, err := vk.CreateCommandPool(d.handle, &vk.CommandPoolCreateInfo{
		Flags: vk.CommandPoolCreateResetCommandBufferBit, QueueFamilyIndex: d.queueFamily,
	})
	cleanup.add(func() { vk.DestroyCommandPool(d.handle, pool) })
	return pool, err
}

func allocateCommandBuffer(cleanup *Cleanup, d *Device) (vk.CommandBuffer, error) {
	buffers, err := vk.AllocateCommandBuffers(d.handle, &vk.CommandBufferAllocateInfo{
		CommandPool: d.commandPool, Level: vk.CommandBufferLevelPrimary, CommandBufferCount: 1,
	})
	if err != nil {
		return 0, err
	}
	cleanup.add(func() { vk.FreeCommandBuffers(d.handle, d.commandPool, buffers) })
	return buffers[0], nil
}

// recordCommands replaces the contents of a command buffer with the commands that record adds.
func recordCommands(cmd vk.CommandBuffer, record func(vk.CommandBuffer)) error {
	if err := vk.BeginCommandBuffer(cmd, &vk.CommandBufferBeginInfo{Flags: vk.CommandBufferUsageOneTimeSubmitBit}); err != nil {
		return err
	}
	record(cmd)
	return vk.EndCommandBuffer(cmd)
}

// submitAndWait records some commands, sends them to the GPU, and waits until they have run.
func submitAndWait(d *Device, record func(vk.CommandBuffer)) error {
	temporary := &Cleanup{}
	defer temporary.run()
	cmd, err := allocateCommandBuffer(temporary, d)
	if err != nil {
		return err
	}
	if err := recordCommands(cmd, record); err != nil {
		return err
	}
	submit := vk.SubmitInfo2{CommandBufferInfos: []vk.CommandBufferSubmitInfo{{CommandBuffer: cmd}}}
	if err := vk.QueueSubmit2(d.queue, []vk.SubmitInfo2{submit}, 0); err != nil {
		return err
	}
	return vk.DeviceWaitIdle(d.handle)
}
