package hud_test

import (
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/hud"
	"github.com/cairn/cairn/common/input"
)

func Example() {
	engine.Main(engine.Config{Features: []engine.Feature{hud.Feature()}}, func(s *engine.Scene) error {
		ui := hud.Of(s)
		page, score, volume := "", 0, float32(0.8)
		s.AddSystem(engine.Update, func(float32) {
			ui.Row(hud.TopLeft).Panel().Textf("Score %d", score)
			switch page {
			case "":
				if !ui.InMenu() && s.Input.Pressed(input.KeyEscape) {
					page = "pause"
				}
			case "pause":
				menu := ui.Menu("Paused")
				if menu.Button("Resume") || menu.Back() {
					page = ""
				}
				if menu.Button("Options") {
					page = "options"
				}
			case "options":
				menu := ui.Menu("Options")
				menu.Slider("Music", &volume)
				if menu.Button("Back") || menu.Back() {
					page = "pause"
				}
			}
		})
		return nil
	})
}
