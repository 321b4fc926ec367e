// This program is one step of the Cairn course. Its lesson is README.md.
package main

import (
	"github.com/cairn/cairn/common/demo"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/prop"
)

func main() { host.Main(run) }

func run(h *host.Host) error {
	loader, err := prop.NewLoader(h.Device)
	if err != nil {
		return err
	}
	defer loader.Destroy()

	renderer, err := NewRenderer(h.Device, h.ScreenFormat(), loader.MaterialLayout)
	if err != nil {
		return err
	}
	defer renderer.Destroy()

	world, err := LoadWorld(loader, h.Exhibit)
	if err != nil {
		return err
	}

	start := h.StartPose(demo.Pose())
	camera := NewCamera(start.Position, start.Yaw, start.Pitch)
	var controller Controller

	for h.Poll() {
		controller.Update(&camera, h.Input, h.Delta)
		h.CaptureCursor(controller.Looking)
		h.ReportPose(host.Pose{Position: camera.Position, Yaw: camera.Yaw, Pitch: camera.Pitch})
		world.Update(h.Time, &camera, h.Input)

		err := h.Draw(func(frame *gpu.Frame) error { return renderer.Draw(frame, &camera, world) })
		if err != nil {
			return err
		}
	}
	return nil
}
