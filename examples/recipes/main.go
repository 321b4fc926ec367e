// Recipes is a game of two tiny levels. docs/games.md explains it.
package main

import (
	"github.com/cairn/cairn/common/action"
	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/editor"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/hud"
	"github.com/cairn/cairn/common/islands"
	"github.com/cairn/cairn/common/level"
	"github.com/cairn/cairn/common/mechanics"
	"github.com/cairn/cairn/steps/09-post/post"
	"github.com/cairn/cairn/steps/11-animation/animation"
	"github.com/cairn/cairn/steps/13-physics/bodies"
	"github.com/cairn/cairn/steps/14-effects/audio"
	"github.com/cairn/cairn/steps/16-materials/pbr"
)

func main() { engine.Main(config(), nil) }

func config() engine.Config {
	return level.Game(engine.Config{
		Title: "Recipes", AssetFolder: "assets", SceneFile: "levels/one.json",
		Builtin: engine.JoinFiles(courtyard.Files(), islands.Files()), // Paths name these files as "builtin:NAME".
		Features: []engine.Feature{
			post.Feature(), pbr.Feature(), animation.Feature(), bodies.Feature(), mechanics.Feature(), audio.Feature(), hud.Feature(),
			{Name: "game", Install: install}, editor.Feature(),
		},
	})
}

// game holds the engine's services, and the state that the rules share.
type game struct {
	scene   *engine.Scene
	actions *action.Map
	levels  *level.Levels
	world   *mechanics.World
	ui      *hud.HUD

	player entity.ID
	camera *mechanics.Camera
	score  int
	won    bool
}

// install runs once, before the first level is opened.
func install(s *engine.Scene) error {
	g := &game{scene: s, actions: action.Of(s), levels: level.Of(s), world: mechanics.Of(s), ui: hud.Of(s)}
	engine.Provide(s, g) // A test can then find the game.
	for _, add := range recipes {
		add(g)
	}
	return nil
}
