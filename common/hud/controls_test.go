package hud

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/internal/test/enginetest"
)

// game has a pause menu and an options menu, and records what is pressed in them.
type game struct {
	*enginetest.Lab
	ui      *HUD
	page    string
	pressed []string
	cues    []Cue

	volume  float32
	full    bool
	quality int
}

func newGame(t testing.TB) *game {
	g := &game{Lab: enginetest.New(t, 1, 1, Feature()), volume: 0.5}
	g.ui = enginetest.Find[*HUD](g.Lab)
	g.ui.OnCue = func(cue Cue) { g.cues = append(g.cues, cue) }
	g.AddSystem(engine.Update, g.update)
	return g
}

func (g *game) update(float32) {
	button := func(box Box, label string) bool {
		pressed := box.Button(label)
		if pressed {
			g.pressed = append(g.pressed, label)
		}
		return pressed
	}
	button(g.ui.Row(TopLeft), "Map")
	if !g.ui.InMenu() && (g.Input.Pressed(input.KeyEscape) || g.Input.Pressed(input.KeyEnter)) {
		g.page = "pause"
	}
	if g.page == "pause" {
		menu := g.ui.Menu("Paused")
		if button(menu, "Resume") || menu.Back() {
			g.page = ""
		}
		button(menu.Enabled(false), "Load")
		if button(menu, "Options") {
			g.page = "options"
		}
		row := menu.Row()
		button(row, "Save")
		button(row, "Quit")
	}
	if g.page == "options" {
		menu := g.ui.Menu("Options")
		menu.Slider("Music", &g.volume)
		menu.Toggle("Full screen", &g.full)
		menu.Choice("Quality", &g.quality, "Low", "Medium", "High")
		if menu.Back() {
			g.page = "pause"
		}
	}
}

// frame runs a frame, and lays it out on a screen of 800 by 600.
func (g *game) frame() {
	g.Step(0.01)
	p := painter{HUD: g.ui}
	p.paint(rect{size: mgl32.Vec2{800, 600}}, 1)
}

// tap presses each key for less than a frame, and lets another frame pass.
func (g *game) tap(keys ...input.Key) {
	for _, key := range keys {
		g.Input.Set(key, true)
		g.Input.Set(key, false)
		g.frame()
		g.frame()
	}
}

// point moves the cursor to a fraction of the way along the control of one of the active menu's widgets.
func (g *game) point(number int, along float32) {
	for _, t := range g.ui.targets {
		if t.id == (widgetID{g.ui.active().menu, number}) {
			g.Input.Cursor = t.control.place(mgl32.Vec2{}, mgl32.Vec2{along, 0.5}).at
			g.frame()
			return
		}
	}
	require.Fail(g.T, "The widget is not on the screen.")
}

func TestKeysMoveTheFocus(t *testing.T) {
	const up, down, left, right, enter = input.KeyUp, input.KeyDown, input.KeyLeft, input.KeyRight, input.KeyEnter
	g := newGame(t)
	for want, keys := range map[string][][]input.Key{
		"Resume":  {{}, {down, down, down}, {left}, {up, right, down}},
		"Options": {{down}, {up, up}, {input.KeyTab}},
		"Save":    {{up}, {down, down}, {up, right, right}},
		"Quit":    {{up, left}, {input.KeyTab, input.KeyTab, input.KeyTab}},
	} {
		for _, way := range keys {
			g.page, g.pressed = "", nil
			g.frame()
			g.frame()
			g.tap(enter)
			require.Empty(t, g.pressed, "The press that opens a menu does nothing in it.")
			g.tap(append(way, enter)...)
			assert.Equal(t, []string{want}, g.pressed, way)
		}
	}
}

func TestOptionsByKeys(t *testing.T) {
	g := newGame(t)
	g.Controller.AlwaysLook = true
	g.tap(input.KeyEscape, input.KeyDown, input.KeyEnter, input.KeyRight, input.KeyDown, input.KeySpace, input.KeyDown, input.KeyLeft)
	assert.InDelta(t, 0.55, g.volume, 1e-6)
	assert.True(t, g.full)
	assert.Equal(t, 2, g.quality)
	assert.False(t, g.Controller.Looking(), "A menu frees the cursor.")

	g.tap(input.KeyEscape)
	assert.Equal(t, "pause", g.page, "One press goes back by one menu.")
	assert.Equal(t, []Cue{CueFocus, CuePress, CueChange, CueFocus, CueChange, CueFocus, CueChange, CueBack}, g.cues)
	g.tap(input.KeyEnter)
	assert.Equal(t, "options", g.page, "The focus is where it was left.")

	g.volume = 0
	g.Input.Set(input.KeyRight, true)
	for range 70 {
		g.frame()
	}
	assert.InDelta(t, 5*0.05, g.volume, 1e-6, "It steps at 0, 0.4, 0.48, 0.56 and 0.64 s.")

	g.tap(input.KeyEscape, input.KeyEscape)
	assert.Empty(t, g.page, "The press that closes the menu does not open it again.")
	g.frame()
	assert.True(t, g.Controller.Looking())
}

func TestOptionsByGamepad(t *testing.T) {
	g := newGame(t)
	g.Input.Set(input.LeftStickDown, true)
	g.tap(input.KeyEscape)
	for range 60 {
		g.frame()
	}
	assert.Empty(t, g.cues, "A stick that was already held does not move the focus.")
	g.tap(input.PadDown, input.PadA, input.LeftStickLeft, input.PadB)
	assert.InDelta(t, 0.45, g.volume, 1e-6)
	assert.Equal(t, "pause", g.page)
}

func TestTheMouse(t *testing.T) {
	g := newGame(t)
	g.frame()
	g.frame()
	assert.False(t, g.ui.HasMouse())
	g.point(1, 0)
	assert.True(t, g.ui.HasMouse())
	g.tap(input.MouseLeft, input.KeyEscape, input.MouseLeft)
	assert.Equal(t, []string{"Map"}, g.pressed, "A menu takes the mouse from what is behind it.")

	g.point(1, 0)
	g.Input.Set(input.MouseLeft, true)
	g.frame()
	g.point(3, 0)
	g.Input.Set(input.MouseLeft, false)
	g.frame()
	assert.Len(t, g.pressed, 1, "A press that is released elsewhere does nothing.")
	g.tap(input.MouseLeft)
	require.Equal(t, "options", g.page)

	g.point(1, 0.2)
	g.Input.Set(input.MouseLeft, true)
	g.frame()
	assert.InDelta(t, 0.2, g.volume, 1e-6)
	g.Input.Cursor = mgl32.Vec2{5000, 0}
	g.frame()
	assert.InDelta(t, 1, g.volume, 1e-6, "A drag goes on outside the slider.")
	g.Input.Set(input.MouseLeft, false)
	g.frame()
	g.point(1, -0.8)
	g.tap(input.MouseLeft)
	assert.InDelta(t, 1, g.volume, 1e-6, "A click on the label changes nothing.")

	g.point(3, 0.05)
	g.tap(input.MouseLeft)
	assert.Equal(t, 2, g.quality)
	g.tap(input.KeyUp, input.KeyEnter)
	assert.True(t, g.full, "A still cursor leaves the focus to the keys.")
}

func TestACapturedCursorPointsAtNothing(t *testing.T) {
	g := newGame(t)
	g.frame()
	g.point(1, 0)
	g.CaptureCursor = true // An action that looks with the mouse sets this.
	g.tap(input.MouseLeft)
	assert.Empty(t, g.pressed)

	g.tap(input.KeyEscape)
	g.CaptureCursor = false
	g.point(5, 0) // The freed cursor jumps back to where it was, which is over Quit.
	g.tap(input.KeyEnter)
	assert.Equal(t, []string{"Resume"}, g.pressed)
}

func BenchmarkAMenusFrame(b *testing.B) {
	g := newGame(b)
	g.page = "options"
	p := painter{HUD: g.ui, screen: rect{size: mgl32.Vec2{1920, 1080}}}
	g.Step(0)
	p.paint(p.screen, 1) // The first frame parses the fonts and makes the atlas.
	b.ReportAllocs()
	for b.Loop() {
		g.Step(0)
		p.paint(p.screen, 1)
	}
}
