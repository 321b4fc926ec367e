package pilgrimage

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/hud"
)

// Page is what the screen shows.
type Page int

// The pages.
const (
	Title Page = iota
	Playing
	Paused
	Settings
	Keys
	Ending
)

var gold = hud.RGB(0xFFD166)

// showPage runs once a frame, even during a pause. The HUD keeps nothing, so each page is a function that shows it and acts on it.
func (g *Game) showPage(float32) {
	if g.levels.Loading() {
		g.ui.Fade(1)
		g.ui.Column(hud.Bottom).Bar(g.levels.Progress()).Width(240)
	} else {
		[...]func(){g.showTitle, g.showStatus, g.showPause, g.showSettings, g.showKeys, g.showEnding}[g.Page]()
	}
	g.scene.SetPaused(g.Page == Paused || g.afterMenu == Paused && (g.Page == Settings || g.Page == Keys))
}

func (g *Game) showTitle() {
	menu := g.ui.Menu("").At(hud.Right).Offset(-30, 0)
	menu.Title("Pilgrimage").Size(56).Color(gold)
	if g.saved.Found && menu.Button("Continue") {
		g.resume.Tap()
	}
	if menu.Button("New game") {
		g.newGame.Tap()
	}
	if menu.Button("Options") {
		g.Page, g.afterMenu = Settings, Title
	}
	if editor := g.scene.HasEditor(); editor && menu.Button("Open the editor") || !editor && menu.Button("Quit") {
		g.levels.Quit()
	}
}

// showStatus shows the score and the hints. It fades in from black at the start of a level, and out after its goal.
func (g *Game) showStatus() {
	age := g.levels.Time()
	status := g.ui.Row(hud.TopLeft).Panel()
	status.Text("♦").Size(26).Color(gold)
	status.Textf("%d", g.Score).Size(26).Bold()
	g.ui.Column(mgl32.Vec2{0.5, 0.1}).Title(g.chapter.Title).Size(48).Opacity(min(age, 4-age))
	if text := g.signText(); text != "" {
		g.ui.Row(hud.Bottom).Panel().Text(text)
	} else if age < 6 {
		g.ui.Row(hud.Bottom).Panel().Textf("%s jumps  ·  %s runs  ·  %s pauses", g.jump.Label(), g.run.Label(), g.pause.Label())
	}
	g.ui.Fade(max(1-3*age, 1-3*(bowSeconds-g.sinceGoal)))
	if g.pause.Pressed() && !g.ui.InMenu() {
		g.Page = Paused
	}
}

func (g *Game) showPause() {
	menu := g.ui.Menu("Paused")
	if menu.Button("Resume") || menu.Back() || g.pause.Pressed() {
		g.Page = Playing
	}
	if menu.Button("Restart the level") {
		g.Page = Playing
		g.restart.Tap()
	}
	if menu.Button("Options") {
		g.Page, g.afterMenu = Settings, Paused
	}
	if menu.Button("Back to the title") {
		g.Page = Playing
		g.leave.Tap()
	}
}

func (g *Game) showEnding() {
	menu := g.ui.Menu("Journey's end").At(hud.Left).Offset(40, 0)
	menu.Textf("♦ %d", g.Score).Size(56).Color(gold)
	menu.Textf("Time %d:%02d  ·  Falls %d", int(g.Seconds)/60, int(g.Seconds)%60, g.Falls)
	if menu.Button("Back to the title") {
		g.leave.Tap()
	}
}
