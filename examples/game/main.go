// Game is the project that "cairn new" makes. It does not run from this folder, because
// "cairn new" adds a copy of lesson 19's rules, its first level, and the files that those use.
package main

import (
	"github.com/cairn/cairn/common/editor"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/hud"
	"github.com/cairn/cairn/common/level"
	"github.com/cairn/cairn/common/mechanics"
	"github.com/cairn/cairn/steps/09-post/post"
	"github.com/cairn/cairn/steps/10-atmosphere/fog"
	"github.com/cairn/cairn/steps/10-atmosphere/gi"
	"github.com/cairn/cairn/steps/11-animation/animation"
	"github.com/cairn/cairn/steps/13-physics/bodies"
	"github.com/cairn/cairn/steps/14-effects/audio"
	"github.com/cairn/cairn/steps/14-effects/particles"
	"github.com/cairn/cairn/steps/15-detail/detail"
	"github.com/cairn/cairn/steps/16-materials/pbr"
	"github.com/cairn/cairn/steps/17-lamps/lamps"
	game "github.com/cairn/cairn/steps/19-game/pilgrimage"
)

// levels are played in this order. Their paths start from the assets folder.
var levels = []string{"levels/morning.json"}

func main() { engine.Main(config(), nil) }

func config() engine.Config {
	return level.Game(engine.Config{
		Title:       "Pilgrimage", // This also names the folder of the saved games.
		AssetFolder: "assets",
		SceneFile:   levels[0],
		Features: []engine.Feature{
			post.Feature(), gi.Feature(), fog.Feature(), detail.Feature(), pbr.Feature(), lamps.Feature(),
			animation.Feature(), bodies.Feature(), mechanics.Feature(), particles.Feature(), audio.Feature(), hud.Feature(),
			game.Feature(levels...),
			editor.Feature(), // Without the editor, the game opens on its title.
		},
	})
}
