package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/vk"
)

// cameraUniform is the Camera block of camera.glsl.
type cameraUniform struct {
	View       mgl32.Mat4
	Projection mgl32.Mat4
}

// Uniforms is descriptor set 0: what every draw in a frame shares. There is a
// copy for each frame in flight, since the GPU may still be reading the last
// frame's while we write this one's.
type Uniforms struct {
	Layout *gpu.SetLayout
	slots  [gpu.FramesInFlight]struct {
		camera, lights *gpu.Buffer
		set            *gpu.Set
	}
}

// Create makes the layout, and each slot's buffers and set.
func (u *Uniforms) Create(device *gpu.Device) (err error) {
	u.Layout, err = device.NewSetLayout("frame", []gpu.Binding{
		{Binding: 0, Type: vk.DescriptorTypeUniformBuffer, Stages: vk.ShaderStageVertexBit},
		{Binding: 1, Type: vk.DescriptorTypeUniformBuffer, Stages: vk.ShaderStageFragmentBit},
	})
	if err != nil {
		return err
	}
	const usage = vk.BufferUsageUniformBufferBit
	for i := range u.slots {
		slot := &u.slots[i]
		if slot.camera, err = device.NewBuffer("camera", gpu.SizeOf[cameraUniform](), usage, gpu.CPUToGPU); err != nil {
			return err
		}
		if slot.lights, err = device.NewBuffer("lights", gpu.SizeOf[lightUniform](), usage, gpu.CPUToGPU); err != nil {
			return err
		}
		if slot.set, err = u.Layout.NewSet(slot.camera, slot.lights); err != nil {
			return err
		}
	}
	return nil
}

// Write fills the buffers that are this frame's to use.
func (u *Uniforms) Write(frame *gpu.Frame, camera *cameraUniform, lights *lightUniform) error {
	slot := &u.slots[frame.Slot]
	if err := slot.camera.Write(0, gpu.Bytes(camera)); err != nil {
		return err
	}
	return slot.lights.Write(0, gpu.Bytes(lights))
}

// Set returns the descriptor set that points at this frame's buffers.
func (u *Uniforms) Set(frame *gpu.Frame) vk.DescriptorSet { return u.slots[frame.Slot].set.Handle }

// Destroy frees the buffers, and the sets with their layout.
func (u *Uniforms) Destroy() {
	for _, slot := range u.slots {
		slot.camera.Destroy()
		slot.lights.Destroy()
	}
	u.Layout.Destroy()
}
