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

// reach is how far ahead of the camera new things appear, in metres.
const spawnDistance = 3

// spawnKeys returns the system by which C adds a crate, L adds a light, a drop adds a file, and X
// removes the newest. Keys belong in Interact: a frame with no fixed step would
// miss a press, and a frame with two would see it twice.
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
		for _, path := range asset.WithoutSideFiles(app.Input.Dropped) { // unless the editor has taken them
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

// flashlightKey returns the system by which F lights a spot light that follows the camera.
func flashlightKey() System {
	torch := entity.None
	return func(app *App, _ float32) {
		scene, held := &app.Scene, facing(app.Camera.Position, app.Camera.Forward())
		scene.Entities.SetLocal(torch, held) // which does nothing while there is none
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

// entityReport returns a system that prints how many entities came and went. It hears
// of changes only, so a million that stand still cost it nothing.
func entityReport(world *entity.World) System {
	follower, started := world.Follow().IgnoreMoves(), false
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
