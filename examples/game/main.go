// Game is the project that "cairn new" makes: throw stones at cairns. It does not run from
// this folder, because "cairn new" adds the models, effects and sounds that it uses to assets.
package main

import (
	"os"
	"path/filepath"

	"github.com/cairn/cairn/common/editor"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/hud"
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
)

func main() {
	assets := findAssets()
	engine.Main(engine.Config{
		Title:       "Cairn toppling",
		AssetFolder: assets,
		SceneFile:   filepath.Join(assets, "level.json"),
		Developer:   true, // This adds the debug keys, and flags such as -off and -scene.
		Features: []engine.Feature{
			post.Feature(),
			gi.Feature(),
			fog.Feature(),
			animation.Feature(),
			bodies.Feature(),
			particles.Feature(),
			audio.Feature(),
			detail.Feature(),
			pbr.Feature(),
			lamps.Feature(),
			hud.Feature(),
			gameFeature(),
			editor.Feature(), // Without the editor, the game starts at once.
		},
	}, (*engine.Scene).WaitForAssets) // The level is complete before its first frame.
}

// findAssets returns the assets folder beside the program, so that a built game starts
// from anywhere. Under "go run" there is none, and it returns the one in the working folder.
func findAssets() string {
	if program, err := os.Executable(); err == nil {
		beside := filepath.Join(filepath.Dir(program), "assets")
		if _, err := os.Stat(beside); err == nil {
			return beside
		}
	}
	return "assets"
}
