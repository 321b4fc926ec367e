// Step 00 draws spinning, textured cubes with plain Vulkan. It is an optional prologue,
// which writes out by hand what the later steps get from common/gpu.
package main

import (
	"github.com/cairn/cairn/common/bare"
	"github.com/cairn/cairn/common/vk"
)

func main() { bare.Main(run) }

// run creates each object after those that it needs, and then draws until the window is closed.
func run(app *bare.App) error {
	cleanup := &Cleanup{}
	defer cleanup.run()

	instance, err := createInstance(cleanup, app)
	if err != nil {
		return err
	}
	surface, err := app.CreateSurface(instance) // A headless run gets the null handle, 0.
	if err != nil {
		return err
	}
	cleanup.add(func() { vk.DestroySurface(instance, surface) })
	device, err := createDevice(cleanup, instance, surface, app.GPU)
	if err != nil {
		return err
	}
	renderer, err := createRenderer(cleanup, app, device, surface)
	if err != nil {
		return err
	}
	// This runs first, because nothing may be destroyed while the GPU is using it.
	cleanup.add(func() { _ = vk.DeviceWaitIdle(device.handle) })

	for app.Poll() {
		if err := renderer.drawFrame(); err != nil {
			return err
		}
	}
	return nil
}
