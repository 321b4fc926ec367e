// This program is one step of the Cairn course. Its lesson is README.md.
package main

import (
	"embed"
	"io/fs"

	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/editor"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/hud"
	"github.com/cairn/cairn/common/islands"
	"github.com/cairn/cairn/common/level"
	"github.com/cairn/cairn/common/mechanics"
	"github.com/cairn/cairn/common/playground"
	"github.com/cairn/cairn/steps/09-post/post"
	"github.com/cairn/cairn/steps/10-atmosphere/fog"
	"github.com/cairn/cairn/steps/10-atmosphere/gi"
	"github.com/cairn/cairn/steps/11-animation/animation"
	"github.com/cairn/cairn/steps/12-voxels/voxels"
	"github.com/cairn/cairn/steps/13-physics/bodies"
	"github.com/cairn/cairn/steps/14-effects/audio"
	"github.com/cairn/cairn/steps/14-effects/game"
	"github.com/cairn/cairn/steps/14-effects/particles"
	"github.com/cairn/cairn/steps/15-detail/detail"
	"github.com/cairn/cairn/steps/16-materials/pbr"
	"github.com/cairn/cairn/steps/17-lamps/lamps"
	"github.com/cairn/cairn/steps/18-windows/screens"
	"github.com/cairn/cairn/steps/18-windows/security"
	"github.com/cairn/cairn/steps/18-windows/turntable"
	"github.com/cairn/cairn/steps/18-windows/windows"
	"github.com/cairn/cairn/steps/19-game/pilgrimage"
)

//go:embed assets
var embedded embed.FS

// courtyardFlags are about what the earlier lessons show, so each of them turns the game off.
var courtyardFlags = []string{"assets", "day", "demo", "drop", "fly", "game", "lights", "model", "select", "split", "throw", "walk"}

func main() {
	assets, _ := fs.Sub(embedded, "assets") // An installed step has no folder, and uses this copy.
	engine.Main(level.Lesson("pilgrimage", courtyardFlags, engine.Config{
		AssetFolder: "assets",
		Builtin:     engine.JoinFiles(courtyard.Files(), islands.Files(), assets),
		Developer:   true, // the flags and keys for looking at how a picture is made
		Features: []engine.Feature{
			post.Feature(),
			gi.Feature(),
			fog.Feature(),
			animation.Feature(),
			voxels.Feature(),
			bodies.Feature(),
			mechanics.Feature(),
			particles.Feature(),
			audio.Feature(),
			hud.Feature(),
			game.Feature(),
			detail.Feature(),
			pbr.Feature(),
			lamps.Feature(),
			screens.Feature(),
			windows.Feature(windows.SecondView(), windows.NewScene(), turntable.Kind("builtin:cairn.obj")),
			pilgrimage.Feature("levels/morning.json", "levels/sunset.json", "levels/night.json"),

			editor.Feature(),
			playground.Feature(),
		},
	}), start)
}

func start(s *engine.Scene) error {
	err := playground.Load(s)
	security.AddCamera(s)
	return err
}
