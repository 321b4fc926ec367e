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

	start := h.StartPose(demo.Pose())
	app := NewApp(NewCamera(start.Position, start.Yaw, start.Pitch), h.Input)
	kit, err := LoadWorld(&app.Scene, loader, h.Exhibit)
	if err != nil {
		return err
	}

	app.Add(Update, rockSystem, spinSystem)
	app.Add(PreRender, cameraSystem(h), spawnKeys(kit), flashlightKey(), drawListSystem)
	app.Add(PostRender, entityReport(app.Scene.Entities))

	for h.Poll() {
		app.Scene.ApplyQueues()
		app.Simulate(h.Delta)
		app.Run(PreRender, h.Delta)

		err := h.Draw(func(frame *gpu.Frame) error { return renderer.Draw(frame, &app.DrawList) })
		if err != nil {
			return err
		}
		app.Run(PostRender, h.Delta)
	}
	return nil
}

// cameraSystem returns the system that flies the camera.
func cameraSystem(h *host.Host) System {
	var controller Controller
	return func(app *App, dt float32) {
		camera := &app.Camera
		controller.Update(camera, app.Input, dt)
		h.CaptureCursor(controller.Looking)
		h.ReportPose(host.Pose{Position: camera.Position, Yaw: camera.Yaw, Pitch: camera.Pitch})
	}
}
