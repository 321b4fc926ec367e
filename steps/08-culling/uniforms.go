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
	Position                  mgl32.Vec4 // w is the time in seconds, for animated materials.
	Pulse                     float32
	_                         [3]float32
}

func newCameraUniform(camera *Camera, aspect, time float32) cameraUniform {
	u := cameraUniform{View: camera.View(), Projection: camera.Projection(aspect), Position: camera.Position.Vec4(time), Pulse: pulse(float64(time))}
	u.WorldToClip = u.Projection.Mul4(u.View)
	u.ClipToOffset, _ = geom.Inverse(u.Projection.Mul4(u.View.Mat3().Mat4()))
	return u
}

// blockSizes holds the sizes of set 0's uniform blocks, in the order of their bindings.
var blockSizes = [...]uint64{
	gpu.SizeOf[cameraUniform](),
	gpu.SizeOf[lightUniform](),
	gpu.SizeOf[shadowUniform](),
}

// Uniforms is descriptor set 0, which holds the data that every draw in a frame shares. Each frame in flight has
// its own copy, because the GPU may still be reading the previous frame's copy while the CPU writes this one.
type Uniforms struct {
	Layout *gpu.SetLayout
	slots  [gpu.FramesInFlight]struct {
		blocks [len(blockSizes)]*gpu.Buffer
		set    *gpu.Set
	}
}

// Create makes the set layout, and the buffers and descriptor set of each frame in flight.
func (u *Uniforms) Create(device *gpu.Device) (err error) {
	const stages = vk.ShaderStageVertexBit | vk.ShaderStageFragmentBit | vk.ShaderStageComputeBit
	var bindings []gpu.Binding
	for binding := range uint32(len(blockSizes)) {
		bindings = append(bindings, gpu.Binding{Binding: binding, Type: vk.DescriptorTypeUniformBuffer, Stages: stages})
	}
	if u.Layout, err = device.NewSetLayout("frame", bindings); err != nil {
		return err
	}
	for i := range u.slots {
		slot, resources := &u.slots[i], []gpu.Resource{}
		for binding, size := range blockSizes {
			if slot.blocks[binding], err = device.NewBuffer("uniforms", size, vk.BufferUsageUniformBufferBit, gpu.CPUToGPU); err != nil {
				return err
			}
			resources = append(resources, slot.blocks[binding])
		}
		if slot.set, err = u.Layout.NewSet(resources...); err != nil {
			return err
		}
	}
	return nil
}

// Write fills this frame's uniform buffers.
func (u *Uniforms) Write(frame *gpu.Frame, blocks ...[]byte) error {
	for binding, buffer := range u.slots[frame.Slot].blocks {
		if err := buffer.Write(0, blocks[binding]); err != nil {
			return err
		}
	}
	return nil
}

// Set returns the descriptor set that points at this frame's buffers.
func (u *Uniforms) Set(frame *gpu.Frame) vk.DescriptorSet { return u.slots[frame.Slot].set.Handle }

// Destroy frees the buffers and the layout. Destroying the layout also frees its sets.
func (u *Uniforms) Destroy() {
	for _, slot := range u.slots {
		for _, buffer := range slot.blocks {
			buffer.Destroy()
		}
	}
	u.Layout.Destroy()
}
