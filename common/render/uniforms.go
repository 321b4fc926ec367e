package render

import (
	"math"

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

// pulse returns the strength of pulsing emission at a time in seconds: from 0.3 to 1 and back.
func pulse(time float64) float32 {
	const period = 4 // seconds
	return float32(0.65 + 0.35*math.Sin(2*math.Pi*time/period))
}

// daylightUniform is the Daylight block of daylight.glsl.
type daylightUniform struct {
	Sky, Sun, ToSun mgl32.Vec4
}

func newDaylightUniform(list *DrawList) daylightUniform {
	sun, _ := list.Lights.Sun()
	u := daylightUniform{Sky: list.ClearColor.Vec4(0), Sun: sun.Light.Vec4(0), ToSun: sun.Direction.Mul(-1).Vec4(0)}
	if list.ShowSky { // roughly the average of the whole sky
		u.Sky = list.Sky.Horizon.Mul(0.35).Add(list.Sky.Zenith.Mul(0.6)).Vec4(0)
	}
	return u
}

// Set 0 has the core's blocks, for the camera, lights, shadows and daylight, and then one for each slot.
const (
	coreBlocks = 4
	blockCount = coreBlocks + slotCount
)

// blockType returns how a block is bound. Mesa 22's software driver overwrites its own memory when a
// shader branches on a value in its eighth uniform block, so the blocks from there on are storage buffers.
func blockType(binding uint32) (vk.DescriptorType, vk.BufferUsageFlags) {
	const uniformBlocks = 7
	if binding < uniformBlocks {
		return vk.DescriptorTypeUniformBuffer, vk.BufferUsageUniformBufferBit
	}
	return vk.DescriptorTypeStorageBuffer, vk.BufferUsageStorageBufferBit
}

// uniforms is descriptor set 0, which holds the data that every draw in a frame shares. The blocks reach their buffers by
// copy commands, so one set of buffers is enough, whichever windows' frames the view is drawn in and however often.
type uniforms struct {
	blocks  [blockCount][]byte // by binding: the memory to copy from, or nil
	buffers [blockCount]*gpu.Buffer
	layout  *gpu.SetLayout
	set     *gpu.Set
}

func (u *uniforms) create(device *gpu.Device) (err error) {
	var bindings []gpu.Binding
	for binding, block := range u.blocks {
		if block != nil {
			kind, _ := blockType(uint32(binding))
			bindings = append(bindings, gpu.Binding{Binding: uint32(binding), Type: kind, Stages: graphicsStages | vk.ShaderStageComputeBit})
		}
	}
	if u.layout, err = device.NewSetLayout("frame", bindings); err != nil {
		return err
	}
	var resources []gpu.Resource
	for _, b := range bindings {
		_, usage := blockType(b.Binding)
		buffer, err := device.NewBuffer("uniforms", uint64(len(u.blocks[b.Binding])), usage|vk.BufferUsageTransferDstBit, gpu.GPUOnly)
		if err != nil {
			return err
		}
		u.buffers[b.Binding], resources = buffer, append(resources, buffer)
	}
	u.set, err = u.layout.NewSet(resources...)
	return err
}

// write records the copies that fill the buffers, once the view's previous picture has finished reading them.
func (u *uniforms) write(frame *gpu.Frame) (err error) {
	read := gpu.Use{Stage: gpu.ShaderRead.Stage, Access: gpu.ShaderRead.Access | vk.Access2UniformReadBit}
	u.barrier(frame.Cmd, read, gpu.CopyWrite)
	for binding, buffer := range u.buffers {
		if buffer != nil && err == nil {
			err = buffer.Update(frame.Cmd, 0, u.blocks[binding])
		}
	}
	u.barrier(frame.Cmd, gpu.CopyWrite, read)
	return err
}

func (u *uniforms) barrier(cmd vk.CommandBuffer, from, to gpu.Use) {
	barriers := make([]vk.BufferMemoryBarrier2, 0, blockCount)
	for _, buffer := range u.buffers {
		if buffer != nil {
			barriers = append(barriers, buffer.Barrier(from, to))
		}
	}
	vk.CmdPipelineBarrier2(cmd, &vk.DependencyInfo{BufferMemoryBarriers: barriers})
}

// Destroy frees the buffers and the layout. Destroying the layout also frees its set.
func (u *uniforms) Destroy() {
	for _, buffer := range u.buffers {
		buffer.Destroy()
	}
	u.layout.Destroy()
}
