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
	Position   mgl32.Vec4 // w is the time in seconds, for animated materials.
}

// Uniforms is descriptor set 0, which holds the data that every draw in a frame shares. Each frame in flight has
// its own copy, because the GPU may still be reading the previous frame's copy while the CPU writes this one.
type Uniforms struct {
	Layout *gpu.SetLayout
	slots  [gpu.FramesInFlight]struct {
		camera, lights *gpu.Buffer
		set            *gpu.Set
	}
}

// Create makes the set layout, and the buffers and descriptor set of each frame in flight.
func (u *Uniforms) Create(device *gpu.Device) (err error) {
	u.Layout, err = device.NewSetLayout("frame", []gpu.Binding{
		{Binding: 0, Type: vk.DescriptorTypeUniformBuffer, Stages: vk.ShaderStageVertexBit | vk.ShaderStageFragmentBit},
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

// Write fills this frame's uniform buffers.
func (u *Uniforms) Write(frame *gpu.Frame, camera *cameraUniform, lights *lightUniform) error {
	slot := &u.slots[frame.Slot]
	if err := slot.camera.Write(0, gpu.Bytes(camera)); err != nil {
		return err
	}
	return slot.lights.Write(0, gpu.Bytes(lights))
}

// Set returns the descriptor set that points at this frame's buffers.
func (u *Uniforms) Set(frame *gpu.Frame) vk.DescriptorSet { return u.slots[frame.Slot].set.Handle }

// Destroy frees the buffers and the layout. Destroying the layout also frees its sets.
func (u *Uniforms) Destroy() {
	for _, slot := range u.slots {
		slot.camera.Destroy()
		slot.lights.Destroy()
	}
	u.Layout.Destroy()
}
