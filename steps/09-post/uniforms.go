package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/vk"
)

// cameraUniform is the Camera block of camera.glsl.
type cameraUniform struct {
	View                      mgl32.Mat4
	Projection                mgl32.Mat4
	WorldToClip, ClipToOffset mgl32.Mat4
	Position                  mgl32.Vec4 // w is the time, for materials that move
	Pulse                     float32
	_                         [3]float32
}

func newCameraUniform(camera *Camera, aspect, time float32) cameraUniform {
	u := cameraUniform{View: camera.View(), Projection: camera.Projection(aspect), Position: camera.Position.Vec4(time), Pulse: pulse(float64(time))}
	u.WorldToClip = u.Projection.Mul4(u.View)
	u.ClipToOffset, _ = geom.Inverse(u.Projection.Mul4(u.View.Mat3().Mat4()))
	return u
}

// Uniforms is descriptor set 0: what every draw in a frame shares. There is a
// copy for each frame in flight, since the GPU may still be reading the last
// frame's while we write this one's.
type Uniforms struct {
	Layout *gpu.SetLayout
	slots  [gpu.FramesInFlight]struct {
		camera, lights, shadows *gpu.Buffer
		set                     *gpu.Set
	}
}

// Create makes the layout, and each slot's buffers and set.
func (u *Uniforms) Create(device *gpu.Device) (err error) {
	const stages = vk.ShaderStageVertexBit | vk.ShaderStageFragmentBit | vk.ShaderStageComputeBit
	u.Layout, err = device.NewSetLayout("frame", []gpu.Binding{
		{Binding: 0, Type: vk.DescriptorTypeUniformBuffer, Stages: stages},
		{Binding: 1, Type: vk.DescriptorTypeUniformBuffer, Stages: stages},
		{Binding: 2, Type: vk.DescriptorTypeUniformBuffer, Stages: stages},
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
		if slot.shadows, err = device.NewBuffer("shadows", gpu.SizeOf[shadowUniform](), usage, gpu.CPUToGPU); err != nil {
			return err
		}
		if slot.set, err = u.Layout.NewSet(slot.camera, slot.lights, slot.shadows); err != nil {
			return err
		}
	}
	return nil
}

// Write fills the buffers that are this frame's to use.
func (u *Uniforms) Write(frame *gpu.Frame, camera *cameraUniform, lights *lightUniform, shadows *shadowUniform) error {
	slot := &u.slots[frame.Slot]
	if err := slot.camera.Write(0, gpu.Bytes(camera)); err != nil {
		return err
	}
	if err := slot.shadows.Write(0, gpu.Bytes(shadows)); err != nil {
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
		slot.shadows.Destroy()
	}
	u.Layout.Destroy()
}
