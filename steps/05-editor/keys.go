package main

import (
	"fmt"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/editor"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/notice"
)

// spawnDistance is how far ahead of the camera new entities appear, in metres.
const spawnDistance = 3

// spawnKeys returns the system in which C adds a crate, L adds a light, a dropped file is
// placed, and X removes the newest. It must run in Interact: in Update, a frame with no
// fixed step would miss a key press, and a frame with two would see it twice.
func spawnKeys() System {
	var spawned []entity.ID
	return func(app *App, _ float32) {
		doc, library := app.Document, app.Assets.Library
		ahead := geom.At(app.Camera.Position.Add(app.Camera.Forward().Mul(spawnDistance)))
		if app.Input.Pressed(input.KeyC) {
			crate := ModelData{File: library.Resolve("builtin:crate.obj"), Style: defaultStyle}
			spawned = append(spawned, doc.Create(entity.None, "Crate", ahead, app.Kinds.Model.With(crate)))
		}
		if app.Input.Pressed(input.KeyL) {
			color := wisps[len(spawned)%len(wisps)].Color
			doc.Begin("Add light")
			light := doc.Create(entity.None, "Wisp", ahead, app.Kinds.Point.With(wispLight(color)))
			place, style := marker(color)
			doc.Create(light, "Marker", place, app.Kinds.Model.With(ModelData{File: library.Resolve("builtin:orb.obj"), Style: style}))
			doc.Select(light)
			doc.End()
			spawned = append(spawned, light)
		}
		for _, path := range asset.WithoutSideFiles(app.Input.Dropped) { // The list is empty if the editor has handled the drop.
			if !editor.IsScene(path) {
				spawned = append(spawned, app.Place(asset.Ref{File: library.Resolve(path)}, entity.None, ahead.Position))
			} else if err := doc.Open(path); err != nil {
				notice.Error(err)
			}
		}
		if last := len(spawned) - 1; last >= 0 && app.Input.Pressed(input.KeyX) {
			doc.Delete(spawned[last])
			spawned = spawned[:last]
		}
		if app.Input.Pressed(input.KeyK) {
			backdrop := app.Scene.Backdrop
			backdrop.ShowSky = !backdrop.ShowSky
			app.Kinds.Backdrop.Set(backdrop)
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
			torch = scene.Spawn(entity.None, held, With(flashlight), With(edit.Transient{}))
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
