// Package action turns keys, the mouse and gamepads into named actions, which can be rebound, recorded and replayed.
//
//	actions := action.Of(s)
//	jump := actions.Button("jump", input.KeySpace, input.PadA)
//	move := actions.Vector("move", action.WASD(), action.LeftStick())
//
// An action may be read in a fixed step or once a frame. Each of the two sees every press exactly once.
// Actions are at rest while the scene is being edited, is paused, or shows a menu. docs/input.md is the manual.
package action

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/hud"
	"github.com/cairn/cairn/common/input"
)

// Map holds the actions of a scene. Get it with [Of].
type Map struct {
	// DeadZone is the fraction of a stick's or a trigger's travel that counts as none. It starts as 0.2.
	DeadZone float32
	// InMenu is for a game that draws a menu by itself. The HUD's menus need no such help.
	InMenu bool

	scene    *engine.Scene
	actions  []action
	bindings []*Binding
	usingPad bool
	hasLook  bool
	scripted bool // Set or a replay gives the actions their values, and the devices do not.
	steps    int

	frame     frame
	capture   capture
	recording *Recording
	replay    replay
}

// action is what the map needs of each kind of action.
type action interface {
	name() string
	// read takes in a frame's input.
	read(f *frame)
	// step moves on to the value for the next fixed step. It returns what a recording needs to repeat that, if anything.
	step() (e event, changed bool)
	// apply is the reverse of step.
	apply(e event)
	// atRest returns the event that lets go of the action.
	atRest() event
	reset()
}

// frame is the input that actions may use in one frame.
type frame struct {
	*input.State
	dt       float32
	live     bool // The player is in control of the game.
	mouse    bool // The mouse is the game's, and not the editor's.
	looking  bool // The cursor has been captured since before this frame.
	scripted bool
}

// Of returns the actions of a scene. The first call adds their systems.
func Of(s *engine.Scene) *Map {
	m, ok := engine.Find[*Map](s)
	if !ok {
		m = &Map{DeadZone: 0.2, scene: s}
		engine.Provide(s, m)
		s.AddSystem(engine.Actions, m.read)
		s.AddRule(engine.BeforeFixed, m.step)
		s.Document.OnStop(m.reset)
	}
	return m
}

func (m *Map) add(a action) {
	name := a.name()
	if name == "" || strings.ContainsFunc(name, unicode.IsSpace) || strings.ContainsAny(name, "#.") || name == endWord || name == loadingWord {
		m.scene.Fail(fmt.Errorf("an action cannot be named %q: want one word with no # or full stop, other than %q and %q", name, endWord, loadingWord))
	} else if m.find(name) != nil {
		m.scene.Fail(fmt.Errorf("two actions are named %q", name))
	}
	m.actions = append(m.actions, a)
}

func (m *Map) find(name string) action {
	for _, a := range m.actions {
		if a.name() == name {
			return a
		}
	}
	return nil
}

// ShowsMenu reports whether a menu has the player's input.
func (m *Map) ShowsMenu() bool {
	h, ok := engine.Find[*hud.HUD](m.scene)
	return m.InMenu || m.capture.binding != nil || ok && h.InMenu()
}

// read runs once a frame, before the fixed steps.
func (m *Map) read(dt float32) {
	s := m.scene
	editor, hasEditor := engine.Find[engine.Editor](s)
	f := &m.frame
	*f = frame{
		State: s.Input, dt: dt, scripted: m.scripted,
		live: s.Playing() && !s.Paused() && !m.ShowsMenu(), mouse: !hasEditor || editor.Hidden(), looking: s.CaptureCursor,
	}
	m.listenForKey(dt)
	if m.hasLook {
		s.CaptureCursor = f.live && f.mouse && !m.scripted
	}
	for _, a := range m.actions {
		a.read(f)
	}
	m.watchReplay(dt)
}

// step runs first in each fixed step.
func (m *Map) step(float32) {
	m.feedReplay()
	for _, a := range m.actions {
		if e, changed := a.step(); changed && m.recording != nil {
			e.step, e.action = m.steps, a.name()
			m.recording.events = append(m.recording.events, e)
		}
	}
	if m.steps++; m.recording != nil {
		m.recording.end = m.steps
	}
}

func (m *Map) reset() {
	for _, a := range m.actions {
		a.reset()
	}
	m.steps, m.scripted, m.InMenu, m.capture, m.recording, m.replay = 0, false, false, capture{}, nil, replay{}
}

// Steps returns how many fixed steps have begun since play did. A recording counts in these.
func (m *Map) Steps() int { return m.steps }

// Uses reports whether an action is bound to a key, or was when the program declared it.
func (m *Map) Uses(key input.Key) bool {
	return slices.ContainsFunc(m.bindings, func(b *Binding) bool { return b.has(key) || slices.Contains(b.defaults, key) })
}

// Set gives an action a value from the next fixed step on, and takes all actions away from the devices. It is for tests.
// A button takes 1 or 0, an axis one number, a vector two, and a look the two angles to turn by.
func (m *Map) Set(name string, values ...float32) error {
	e := event{action: name, count: len(values)}
	copy(e.value[:], values)
	if _, ok := m.find(name).(*Button); ok && len(values) == 1 {
		e = buttonEvent(values[0] != 0)
		e.action = name
	}
	a, err := m.check(e)
	if err == nil {
		m.takeOver()
		a.apply(e)
	}
	return err
}

// takeOver lets go of whatever the devices hold, the first time that a script gives the actions their values.
func (m *Map) takeOver() {
	if !m.scripted {
		m.rest()
		m.scripted = true
	}
}

func (m *Map) rest() {
	for _, a := range m.actions {
		a.apply(a.atRest())
	}
}

// check returns the action that an event is for, or says why there is none.
func (m *Map) check(e event) (action, error) {
	a := m.find(e.action)
	switch {
	case a == nil:
		var names []string
		for _, known := range m.actions {
			names = append(names, known.name())
		}
		return nil, fmt.Errorf("the game has no action %q; it has %s", e.action, strings.Join(names, ", "))
	case a.atRest().count != e.count:
		return nil, fmt.Errorf("%q takes %s", e.action, [...]string{"down, up or tap", "one number", "two numbers"}[a.atRest().count])
	case !finite(e.value):
		return nil, fmt.Errorf("the value of %q is not finite", e.action)
	}
	return a, nil
}

func finite(v mgl32.Vec2) bool { return v.Sub(v) == mgl32.Vec2{} }
