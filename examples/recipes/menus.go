package main

import (
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/save"
)

func addPauseMenu(g *game) {
	pause := g.actions.MenuButton("pause", input.KeyEscape, input.PadStart)
	restart := g.actions.Button("restart") // It has no keys, and only the menu taps it.
	g.scene.AddRule(engine.Update, func(float32) {
		if !g.scene.GamePaused() {
			g.scene.SetPaused(pause.Pressed() && !g.ui.InMenu())
			return
		}
		menu := g.ui.Menu("Paused")
		if menu.Button("Resume") || menu.Back() || pause.Pressed() {
			g.scene.SetPaused(false)
		}
		if menu.Button("Restart the level") {
			g.scene.SetPaused(false)
			restart.Tap()
		}
		if menu.Button("Quit") {
			g.levels.Quit()
		}
	})

	var scoreAtStart int
	g.levels.OnBegin(func() { scoreAtStart = g.score })
	g.scene.AddRule(engine.Fixed, func(float32) {
		if restart.Pressed() {
			g.score = scoreAtStart
			g.levels.Restart(g.player)
		}
	})
}

// Progress is the saved game: a level, and the score with which the player entered it.
type Progress struct {
	Level string
	Score int
}

func addSaving(g *game) {
	file := save.Open(g.scene, "progress", Progress{})
	store, load := g.actions.Button("save", input.KeyF5), g.actions.Button("load", input.KeyF9)
	var atStart Progress
	g.levels.OnBegin(func() { atStart = Progress{Level: g.levels.Name(), Score: g.score} })
	g.scene.AddRule(engine.Fixed, func(float32) {
		if store.Pressed() {
			file.Value = atStart
			file.Save()
		}
		if load.Pressed() && file.Found {
			g.score = file.Value.Score
			g.levels.Load(file.Value.Level, g.player)
		}
	})
}
