package main

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/resolve"
	"github.com/cairn/cairn/common/vk"
)

// colorFormat holds linear light, which needs more than 8 bits for dark colours and may exceed 1.
const colorFormat = vk.FormatR16G16B16A16Sfloat

// These are the binding numbers in set 2. Each comment names the shader file that declares the binding.
const (
	shadowMapBinding = 0 // sunlight.glsl
	rawShadowBinding = 1 // depth_view.vert
	instanceBinding  = 2 // instance.glsl
	lightBinding     = 3 // local_lights.glsl
	gbufferBinding   = 4 // gbuffer.glsl, which uses bindings 4 to 8
	outputBinding    = 9 // any compute shader that writes an image
)

// Renderer holds the frame graph and the resources that its passes share.
type Renderer struct {
	Graph    *graph.Graph
	Uploaded int // Uploaded is how many bytes of instance data the latest frame copied.

	device    *gpu.Device
	screen    vk.Format
	materials *material.Factory
	uniforms  Uniforms
	owned     gpu.Owned

	instances, lights       *graph.Buffer
	shadowMap, depth, color *graph.Image
	gbuffer                 GBuffer

	list *DrawList // list is the draw list of the frame that is being recorded.
	eye  cameraUniform
}

// NewRenderer adds the passes to the frame graph. The graph creates its images when the first frame is drawn.
func NewRenderer(device *gpu.Device, screen vk.Format, materials *material.Factory) (*Renderer, error) {
	g, depthFormat := graph.New(device), device.Limits.DepthFormat
	r := &Renderer{
		Graph: g, device: device, screen: screen, materials: materials,
		instances: g.Buffer("instances"),
		lights:    g.Buffer("lights"),
		shadowMap: g.Image(gpu.ImageDesc{Name: "shadow map", Format: depthFormat}),
		depth:     g.Image(gpu.ImageDesc{Name: "depth", Format: depthFormat}),
		color:     g.Image(gpu.ImageDesc{Name: "color", Format: colorFormat}),
		gbuffer:   NewGBuffer(g),
	}
	r.owned.Add(g, &r.uniforms)
	err := r.uniforms.Create(device)
	for _, add := range []func() error{
		r.addUploadPasses,
		r.addShadowPass,
		r.addGBufferPass,
		r.addLightingPass,
		r.addSkyPass,
		r.addForwardPass,
		r.addViewPass,
		r.addDepthViewPass,
		r.addResolvePass,
	} {
		if err == nil {
			err = add()
		}
	}
	if err != nil {
		r.Destroy()
		return nil, err
	}
	return r, nil
}

// Draw records the commands that draw one frame of a draw list.
func (r *Renderer) Draw(frame *gpu.Frame, list *DrawList) error {
	r.list, r.eye, r.Uploaded = list, newCameraUniform(&list.Camera, frame.Aspect(), list.Time), 0
	err := r.uniforms.Write(frame, gpu.Bytes(&r.eye), gpu.Bytes(&list.Lights.uniform), gpu.Bytes(&list.Shadows.uniform))
	if err != nil {
		return err
	}
	frame.Counts.Instances, frame.Counts.Lights = list.Batches.Len(), list.Lights.Count()

	r.instances.Reserve(uint64(list.Batches.Capacity) * instanceBytes)
	r.lights.Reserve(uint64(cap(list.Lights.local)) * gpu.SizeOf[gpuLight]())
	side := uint32(list.Shadows.Settings.Resolution)
	r.shadowMap.Want.Extent, r.shadowMap.Want.Layers = vk.Extent2D{Width: side, Height: side}, uint32(list.Shadows.Settings.Cascades)
	return r.Graph.Run(frame)
}

// addUploadPasses copies changed instances and the lights to device-local buffers.
// The frames in flight share these buffers, so the graph makes each copy wait until the previous frame has finished reading.
func (r *Renderer) addUploadPasses() error {
	instances, err := r.Graph.Add("upload", r.instances.CopiedTo())
	if err != nil {
		return err
	}
	instances.When = func() bool { return r.list.Batches.NeedsUpload() }
	instances.Record = func(frame *gpu.Frame) (err error) {
		r.Uploaded, err = r.list.Batches.Upload(frame.Cmd, r.instances.Buffer)
		return err
	}
	lights, err := r.Graph.Add("upload lights", r.lights.CopiedTo())
	if err != nil {
		return err
	}
	lights.When = func() bool { return len(r.list.Lights.local) > 0 }
	lights.Record = func(frame *gpu.Frame) error {
		return r.lights.Update(frame.Cmd, 0, gpu.SliceBytes(r.list.Lights.local))
	}
	return nil
}

// addResolvePass copies the linear colour image to the screen, encoded as sRGB.
func (r *Renderer) addResolvePass() error {
	encode, err := resolve.NewPass(r.device, r.screen)
	if err != nil {
		return err
	}
	r.owned.Add(encode)
	// encode binds the colour image itself, so this pass's descriptor set is unused.
	// The read is still declared, so that the graph inserts the barrier.
	pass, err := r.Graph.Add("resolve", r.color.Fetched(0), r.Graph.Screen.AsColor().Discard())
	if err == nil {
		pass.Record = func(frame *gpu.Frame) error { return encode.Record(frame, r.color.Image) }
	}
	return err
}

// Destroy frees the renderer's resources, in reverse order of creation.
func (r *Renderer) Destroy() { r.owned.Destroy() }
