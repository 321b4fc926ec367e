// Package pilgrimage is a third-person game: lead the pilgrim to the cairn at the end of each level. Its lesson is ../README.md.
package pilgrimage

import (
	"slices"

	"github.com/cairn/cairn/common/action"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/hud"
	"github.com/cairn/cairn/common/level"
	"github.com/cairn/cairn/common/mechanics"
	"github.com/cairn/cairn/common/save"
)

// Progress is what the player takes from one level to the next. It is also the saved game.
type Progress struct {
	Level        string // This is the path of the level's file.
	Score, Falls int
	Seconds      float32
}

// Game holds the state of the game in one scene. engine.Find returns a pointer to it.
type Game struct {
	Progress
	Page Page

	scene   *engine.Scene
	levels  *level.Levels
	world   *mechanics.World
	ui      *hud.HUD
	chapter *Chapter
	saved   *save.File[Progress]
	options *save.File[Options]
	controls
	player

	paths     []string // These are the levels, in order.
	home      string   // This scene lies behind the title.
	atStart   Progress // The level began with this progress.
	onArrival Page     // This page is shown when the next level begins.
	afterMenu Page     // Leaving the options goes back to this page.
	sinceGoal float32  // The goal was reached this many seconds ago. Until then it is zero.
}

// Feature returns the game with some levels. List it after the features animation, mechanics, particles, audio and hud.
func Feature(levels ...string) engine.Feature {
	var first int
	return engine.Feature{
		Name:  "pilgrimage",
		Flags: func(f engine.Flags) { f.Count(&first, "level", "start in the level of this `number`", 1, len(levels)) },
		Install: func(s *engine.Scene) error {
			g := &Game{scene: s, levels: level.Of(s), world: mechanics.Of(s), ui: hud.Of(s), paths: levels}
			g.registerParts()
			if !s.Primary && len(s.Windows()) > 0 { // The scenes of further windows are only for editing.
				return nil
			}
			engine.Provide(s, g)
			s.Counter("gem_score", func() int { return g.Score })
			g.saved, g.controls = save.Open(s, "progress", Progress{}), newControls(action.Of(s))
			g.ui.Style.Dim = 0 // The menus leave the scene behind them bright.
			g.loadOptions()
			g.addSounds()

			g.levels.OnPlay(func() { g.play(first) })
			g.levels.OnBegin(g.begin)
			s.AddRule(engine.Fixed, g.movePlatforms, g.moveDoors, g.returnFallen, g.crossZones, g.steer, g.animate, g.advance)
			s.AddRule(engine.Update, g.showPage)
			return nil
		},
	}
}

// play shows the title, unless -level has chosen a level or the editor is trying one out. A recording always begins at the title.
func (g *Game) play(first int) {
	g.atStart, g.home, g.onArrival = Progress{}, g.levels.Name(), Title
	if first > 0 {
		g.load(Progress{Level: g.paths[first-1]}, Playing)
	} else if g.scene.HasEditor() && !g.actions.Repeatable() && table[level.PlayerStart](g).Len() > 0 {
		g.onArrival = Playing
	}
}

// load asks for a level. The old one goes on until that is ready.
func (g *Game) load(p Progress, page Page) {
	g.atStart, g.onArrival = p, page
	g.levels.Load(p.Level)
}

// begin is called when a level has arrived, before its first step.
func (g *Game) begin() {
	g.atStart.Level = g.levels.Name()
	g.Progress, g.Page, g.player, g.sinceGoal = g.atStart, g.onArrival, player{}, 0
	if g.Page == Playing {
		g.spawnPlayer()
	}
	g.playMusic()
}

// advance goes from one level to another. The menus only tap actions, and leave the work to this step, so a replay repeats it.
func (g *Game) advance(dt float32) {
	switch {
	case g.newGame.Pressed():
		g.load(Progress{Level: g.paths[0]}, Playing)
	case g.resume.Pressed():
		g.load(g.saved.Value, Playing)
	case g.restart.Pressed():
		g.load(g.atStart, Playing)
	case g.leave.Pressed():
		g.load(Progress{Level: g.home}, Title)
	case g.sinceGoal == 0:
		g.Seconds += dt
	default:
		before := g.sinceGoal
		if g.sinceGoal += dt; before < bowSeconds && g.sinceGoal >= bowSeconds {
			g.finishLevel()
		}
	}
}

// finishLevel saves the game and loads the next level, or shows the ending.
func (g *Game) finishLevel() {
	next := slices.Index(g.paths, g.Level) + 1
	if next == 0 || next == len(g.paths) {
		g.Page = Ending
		return
	}
	g.saved.Value = g.Progress
	g.saved.Value.Level = g.paths[next]
	g.saved.Save()
	g.load(g.saved.Value, Playing)
}
