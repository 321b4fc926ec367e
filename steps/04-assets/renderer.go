package main

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/resolve"
	"github.com/cairn/cairn/common/sky"
	"github.com/cairn/cairn/common/vk"
)

// Renderer records a frame: the opaque objects, the sky, the transparent objects, then the copy to the screen.
type Renderer struct {
	device   *gpu.Device
	targets  Targets
	uniforms Uniforms
	meshes   MeshPass
	sky      *sky.Pass
	resolve  *resolve.Pass
}

// NewRenderer creates the resources that do not depend on the window's size.
func NewRenderer(device *gpu.Device, screen vk.Format, materials *material.Factory) (*Renderer, error) {
	r := &Renderer{device: device}
	err := r.uniforms.Create(device)
	if err == nil {
		r.meshes.Create(device, r.uniforms.Layout, materials)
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

// Draw records the commands that draw one frame of a draw list.
func (r *Renderer) Draw(frame *gpu.Frame, list *DrawList) error {
	if err := r.targets.Resize(r.device, frame.Target.Extent); err != nil {
		return err
	}
	camera := &list.Camera
	eye := cameraUniform{View: camera.View(), Projection: camera.Projection(frame.Aspect()), Position: camera.Position.Vec4(list.Time)}
	if err := r.uniforms.Write(frame, &eye, &list.Lights.uniform); err != nil {
		return err
	}
	frame.Counts.Instances, frame.Counts.Lights = len(list.Objects)+len(list.Blended), list.Lights.Count()

	frame.BeginPass("forward")
	r.targets.Begin(frame.Cmd, list.ClearColor.Vec4(1))
	if err := r.meshes.Draw(frame, r.uniforms.Set(frame), list.Objects); err != nil {
		return err
	}
	if list.ShowSky {
		r.sky.Draw(frame, eye.View, eye.Projection, &list.Sky)
	}
	if err := r.meshes.Draw(frame, r.uniforms.Set(frame), list.Blended); err != nil {
		return err
	}
	vk.CmdEndRendering(frame.Cmd)
	frame.EndPass()

	return r.resolve.Draw(frame, r.targets.Color)
}

// Destroy frees the renderer's resources, in reverse order of creation.
func (r *Renderer) Destroy() {
	r.targets.Destroy()
	r.resolve.Destroy()
	r.sky.Destroy()
	r.uniforms.Destroy()
}
