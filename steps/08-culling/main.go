// This program is one step of the Cairn course. Its lesson is README.md.
package main

import (
	"flag"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/demo"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/ui"
)

var (
	assetsFlag = flag.String("assets", "", "the `folder` whose files get lasting identities")
	shaderFlag = flag.String("shader", "", "draw the model with the surface function in this GLSL `file`")
	sceneFlag  = flag.String("scene", "", "open this scene `file` in place of the courtyard")
	saveFlag   = flag.String("save", "", "save the scene to this `file` on exit")
	selectFlag = flag.String("select", "", "start with the entity of this `name` selected")
	uiFlag     = flag.Bool("ui", true, "start the editor")
	traceFlag  = flag.String("trace", "", "write the profiler's zones to this JSON `file` on exit, for Perfetto")
)

func main() { host.Main(run) }

func run(h *host.Host) error {
	if err := host.CheckOutput(*saveFlag); err != nil {
		return err
	}
	if err := h.Trace(*traceFlag); err != nil {
		return err
	}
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

	start := demo.Pose()
	app := NewApp(NewCamera(start.Position, start.Yaw, start.Pitch), h.Input, assets)
	defer app.Scene.Clear()
	app.ShadowViews, app.View = shadowViews(*viewFlag), *viewFlag
	if err := load(h, app); err != nil {
		return err
	}

	var layer *ui.Layer // The layer stays nil with -ui=false.
	if *uiFlag {
		if layer, err = ui.NewLayer(h); err != nil {
			return err
		}
		defer layer.Destroy()
		app.Input = layer.SceneInput() // The scene gets only the input that the panels have not consumed.
	}

	app.Add(Update, rockSystem, spinSystem, orbitSystem(app))
	app.Add(Interact, cameraSystem(h))
	if layer != nil {
		e := NewEditor(h, layer, app, renderer)
		defer e.Close()
		app.Add(Interact, func(*App, float32) { e.Update(h.FrameTime) })
	}
	app.Add(Interact, spawnKeys(), flashlightKey(), shadowKeys, viewKey)
	app.Add(PreRender, modelSystem)
	app.Add(PreRender, drawListSystem)
	app.Add(PreRender, overlaySystem)
	app.Add(PreRender, shadowSystem)
	app.Add(PostRender, entityReport(app.Scene.Entities), assetReport(h))

	defer func() {
		for view, name := range viewNames {
			h.ReportCount("survivors_"+name, uint64(renderer.culler.VisibleCounts[view]))
		}
	}()

	for h.Poll() {
		app.Scene.ApplyQueues()
		app.Document.Update()
		if err := assets.Update(); err != nil {
			return err
		}
		app.Simulate(h.Delta)
		if layer != nil {
			layer.Start()
		}
		app.Run(Interact, h.Delta)
		if layer != nil {
			before := app.Document.Revision()
			layer.Build()
			if app.Document.Revision() != before {
				app.Run(Update, 0) // An edit resets an entity to its rest pose, so reapply the animation without advancing time.
			}
		}
		app.Selected = app.Document.Selected()
		app.Run(PreRender, h.Delta)

		err := h.Draw(func(frame *gpu.Frame) error {
			if err := renderer.Draw(frame, &app.DrawList); err != nil || layer == nil {
				return err
			}
			return layer.Record(frame)
		})
		if err != nil {
			return err
		}
		h.ReportCount("instance_bytes_uploaded", uint64(renderer.Uploaded))
		app.Run(PostRender, h.Delta)
	}
	if *saveFlag != "" {
		return app.Document.Save(*saveFlag)
	}
	return nil
}

// cameraSystem returns the system that flies the camera.
func cameraSystem(h *host.Host) System {
	var controller Controller
	return func(app *App, dt float32) {
		camera := &app.Camera
		if width, height := h.Size(); width > 0 && height > 0 {
			app.Aspect = float32(width) / float32(height)
		}
		controller.Update(camera, app.Input, dt)
		h.CaptureCursor(controller.Looking)
		h.ReportPose(host.Pose{Position: camera.Position, Yaw: camera.Yaw, Pitch: camera.Pitch})
	}
}
