package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/resolve"
	"github.com/cairn/cairn/common/sky"
	"github.com/cairn/cairn/common/vk"
)

// Renderer records a frame: the objects, the sky behind them, then the copy to the screen.
type Renderer struct {
	device   *gpu.Device
	targets  Targets
	uniforms Uniforms
	meshes   MeshPass
	sky      *sky.Pass
	resolve  *resolve.Pass
}

// NewRenderer creates the resources that do not depend on the window's size.
func NewRenderer(device *gpu.Device, screen vk.Format, materialLayout *gpu.SetLayout) (*Renderer, error) {
	r := &Renderer{device: device}
	err := r.uniforms.Create(device)
	if err == nil {
		err = r.meshes.Create(device, r.uniforms.Layout, materialLayout)
	}
	if err == nil {
		r.sky, err = sky.NewPass(device, colorFormat, device.Limits.DepthFormat)
	}
	if err == nil {
		r.resolve, err = resolve.NewPass(device, screen)
	}
	if err != nil {
		r.Destroy()
		return nil, err
	}
	return r, nil
}

// Draw records the world as the camera sees it.
func (r *Renderer) Draw(frame *gpu.Frame, camera *Camera, world *World) error {
	if err := r.targets.Resize(r.device, frame.Target.Extent); err != nil {
		return err
	}
	eye := cameraUniform{View: camera.View(), Projection: camera.Projection(frame.Aspect()), Position: camera.Position.Vec4(1)}
	if err := r.uniforms.Write(frame, &eye, &world.Lights.uniform); err != nil {
		return err
	}
	frame.Counts.Instances, frame.Counts.Lights = len(world.Objects), world.Lights.Count()

	frame.BeginPass("forward")
	r.targets.Begin(frame.Cmd, mgl32.Vec4{0, 0, 0, 1})
	r.meshes.Draw(frame, r.uniforms.Set(frame), world.Objects)
	r.sky.Draw(frame, eye.View, eye.Projection, &world.Sky)
	vk.CmdEndRendering(frame.Cmd)
	frame.EndPass()

	return r.resolve.Draw(frame, r.targets.Color)
}

// Destroy frees the renderer's resources, in reverse order of creation.
func (r *Renderer) Destroy() {
	r.targets.Destroy()
	r.resolve.Destroy()
	r.sky.Destroy()
	r.meshes.Destroy()
	r.uniforms.Destroy()
}
