package main

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
)

// spawnDistance is how far ahead of the camera new entities appear, in metres.
const spawnDistance = 3

// spawnKeys returns the system in which C adds a crate, L adds a light, and X removes the newest. It must run in
// PreRender: in Update, a frame with no fixed step would miss a key press, and a frame with two would see it twice.
func spawnKeys(kit Kit) System {
	var spawned []entity.ID
	return func(app *App, _ float32) {
		scene := &app.Scene
		ahead := geom.At(app.Camera.Position.Add(app.Camera.Forward().Mul(spawnDistance)))
		if app.Input.Pressed(input.KeyC) {
			spawned = append(spawned, scene.Spawn(entity.None, ahead, With(MeshRenderer{Prop: kit.Crate, Tint: mgl32.Vec4{1, 1, 1, 1}})))
		}
		if app.Input.Pressed(input.KeyL) {
			color := wisps[len(spawned)%len(wisps)].Color
			light := scene.Spawn(entity.None, ahead, With(wispLight(color)))
			kit.addMarker(scene, light, color)
			spawned = append(spawned, light)
		}
		if last := len(spawned) - 1; last >= 0 && app.Input.Pressed(input.KeyX) {
			scene.Remove(spawned[last])
			spawned = spawned[:last]
		}
		if app.Input.Pressed(input.KeyK) {
			scene.ShowSky = !scene.ShowSky
		}
	}
}

// flashlightKey returns the system in which F toggles a spot light that follows the camera.
func flashlightKey() System {
	torch := entity.None
	return func(app *App, _ float32) {
		scene, held := &app.Scene, facing(app.Camera.Position, app.Camera.Forward())
		scene.Entities.SetLocal(torch, held) // SetLocal does nothing while torch is entity.None.
		switch {
		case !app.Input.Pressed(input.KeyF):
		case torch == entity.None:
			torch = scene.Spawn(entity.None, held, With(flashlight))
		default:
			scene.Remove(torch)
			torch = entity.None
		}
	}
}

// entityReport returns a system that prints how many entities were added and removed.
// It reads only the changes, so its cost does not depend on the size of the scene.
func entityReport(world *entity.World) System {
	follower, started := world.Follow(), false
	return func(*App, float32) {
		var appeared, gone int
		for change := range follower.Changes() {
			switch change.Kind {
			case entity.Appeared:
				appeared++
			case entity.Gone:
				gone++
			}
		}
		if started && appeared+gone > 0 {
			fmt.Printf("entities: %d appeared, %d went, %d in all\n", appeared, gone, world.Len())
		}
		started = true
	}
}
