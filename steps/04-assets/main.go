// This program is one step of the Cairn course. Its lesson is README.md.
package main

import (
	"flag"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/demo"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/host"
)

var (
	assetsFlag = flag.String("assets", "", "the `folder` whose files get lasting identities")
	shaderFlag = flag.String("shader", "", "draw the model with the surface function in this GLSL `file`")
)

func main() { host.Main(run) }

func run(h *host.Host) error {
	assets, err := NewAssets(h.Device, asset.Config{Folder: *assetsFlag, Builtin: courtyard.Files(), Watch: !h.Headless()})
	if err != nil {
		return err
	}
	defer assets.Destroy()

	renderer, err := NewRenderer(h.Device, h.ScreenFormat(), assets.Factory)
	if err != nil {
		return err
	}
	defer renderer.Destroy()

	start := h.StartPose(demo.Pose())
	app := NewApp(NewCamera(start.Position, start.Yaw, start.Pitch), h.Input, assets)
	defer app.Scene.Clear()
	LoadWorld(&app.Scene, assets, h.Exhibit)
	if err = finishLoading(app); err == nil {
		err = LoadExhibit(&app.Scene, assets, h.Exhibit, *shaderFlag)
	}
	if err == nil && h.Headless() { // With a window, the user's model loads in the background instead.
		err = finishLoading(app)
	}
	if err != nil {
		return err
	}

	app.Add(Update, rockSystem, spinSystem)
	app.Add(PreRender, cameraSystem(h), spawnKeys(), flashlightKey(), modelSystem, drawListSystem)
	app.Add(PostRender, entityReport(app.Scene.Entities), assetReport(h))

	for h.Poll() {
		app.Scene.ApplyQueues()
		if err := assets.Update(); err != nil {
			return err
		}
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
