package pilgrimage

import (
	"github.com/cairn/cairn/common/action"
	"github.com/cairn/cairn/common/jukebox"
	"github.com/cairn/cairn/common/save"
)

// Options are the player's choices, which are saved apart from the game.
type Options struct {
	Music, Sounds, LookSpeed float32
	FullScreen               bool
	Keys                     []action.Saved
}

// keyNames has a label for each binding that the menu offers.
var keyNames = map[string]string{"move.up": "Forward", "move.down": "Back", "move.left": "Left", "move.right": "Right", "jump": "Jump", "run": "Run"}

func (g *Game) loadOptions() {
	g.options = save.Open(g.scene, "options", Options{Music: 0.6, Sounds: 1, LookSpeed: 1})
	_ = g.actions.LoadBindings(g.options.Value.Keys) // A key that this version does not know keeps its default.
	g.scene.OnStart(g.applyOptions)
}

func (g *Game) applyOptions() {
	o := &g.options.Value
	jukebox.SetVolume(g.scene, "music", o.Music)
	jukebox.SetVolume(g.scene, "effects", o.Sounds)
	g.look.Sensitivity, g.look.Speed = 0.15*o.LookSpeed, 180*o.LookSpeed // degrees a point, and degrees a second
	g.levels.SetFullScreen(o.FullScreen)
}

func (g *Game) showSettings() {
	o, menu := &g.options.Value, g.ui.Menu("Options")
	o.FullScreen = g.levels.FullScreen() // F11 changes it too.
	menu.Slider("Music", &o.Music)
	menu.Slider("Sounds", &o.Sounds)
	menu.Range("Look speed", &o.LookSpeed, 0.2, 3, 0.1)
	menu.Toggle("Full screen", &o.FullScreen)
	g.applyOptions()
	if menu.Button("Controls") {
		g.Page = Keys
	}
	if menu.Button("Back") || menu.Back() {
		g.Page, o.Keys = g.afterMenu, g.actions.SaveBindings()
		g.options.Save()
	}
}

func (g *Game) showKeys() {
	menu := g.ui.Menu("Controls")
	for _, binding := range g.actions.Bindings() {
		if name := keyNames[binding.Name]; name != "" && menu.Field(name, binding.Label(g.actions.UsingPad())) {
			binding.Rebind(nil)
		}
	}
	if menu.Button("Done") || menu.Back() {
		g.Page = Settings
	}
}
