package level

import (
	"errors"

	"github.com/cairn/cairn/common/action"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/save"
)

// Levels is the course of a game in one scene, from Play to Stop. Get it with [Of].
type Levels struct {
	scene   *engine.Scene
	actions *action.Map

	onPlay, onBegin []func()
	playing         bool
	editorCamera    render.Camera // Stop brings it back.

	path      string // of the level that is being played
	start     geom.Transform
	beginStep int
	carried   []entity.ID // These came from the level before.
	next      *request    // It is nil unless a level is loading.
	err       error
	reported  string // The latest failure in this level had this message.
}

// Of returns the levels of a scene. If the program's configuration did not come from [Game], the scene fails.
func Of(s *engine.Scene) *Levels {
	l, ok := engine.Find[*Levels](s)
	if !ok {
		s.Fail(errors.New("a game's engine.Config must come from level.Game"))
		return &Levels{scene: s, actions: action.Of(s)}
	}
	return l
}

func install(s *engine.Scene, files *replayFiles) {
	l := &Levels{scene: s, start: geom.Identity()}
	engine.Provide(s, l)
	registerStart(s)
	if files.replay != "" {
		save.UseTemporaryFolder(s) // A replay must not overwrite the player's saved game.
	}
	s.AddSystem(engine.Actions, l.readKeys) // It takes its keys before the actions see them.
	l.actions = action.Of(s)
	s.AddSystem(engine.BetweenSteps, l.betweenSteps)
	s.Document.OnStop(l.stop)
	s.OnClose(l.cancel)
	s.OnStart(func() {
		s.OnStart(func() { // By now every feature has declared its actions.
			if scripted := files.start(s); scripted || !s.HasEditor() {
				s.Fail(s.WaitForAssets())
				s.Document.Play()
			}
		})
	})
}

// OnPlay registers a function that is called when the game begins: at Play in the editor, and otherwise before the first frame.
// It is the place to reset the score and to spawn the player. Stop removes all that the game has spawned.
func (l *Levels) OnPlay(play func()) { l.onPlay = append(l.onPlay, play) }

// OnBegin registers a function that is called when a level has begun, the first one included. The level's entities,
// the parts of its prefabs and models, and all that OnPlay has spawned exist by then, and no fixed step has run in it.
func (l *Levels) OnBegin(begin func()) { l.onBegin = append(l.onBegin, begin) }

// Time returns the seconds since the level began. Unlike the scene's, it does not depend on what came before.
func (l *Levels) Time() float32 { return float32(l.actions.Steps()-l.beginStep) * engine.FixedStep }

// Quit ends the game: it goes back to the editor if there is one, and otherwise closes the window.
func (l *Levels) Quit() {
	if s := l.scene; s.HasEditor() {
		s.Document.RequestStop(nil)
	} else if s.Engine.Host != nil {
		s.Engine.Host.RequestQuit()
	}
}

// readKeys handles full screen, and the keys that begin and end play.
func (l *Levels) readKeys(float32) {
	s, in := l.scene, l.scene.Input
	if l.actions.Rebinding() != nil {
		return
	}
	for _, e := range in.Events {
		if e.Kind == input.Press && (e.Key == input.KeyF11 || e.Key == input.KeyEnter && e.Modifiers&input.Alt != 0) {
			l.SetFullScreen(!l.FullScreen())
			in.Consume(e.Key)
			break
		}
	}
	switch {
	case in.Pressed(input.KeyEnter) && !s.Playing():
		s.Document.Play()
	case in.Pressed(input.KeyEscape) && l.playing && !l.actions.Uses(input.KeyEscape) && !l.actions.ShowsMenu() && !s.GamePaused():
		l.Quit()
	}
}

// FullScreen reports whether the player's window fills its monitor.
func (l *Levels) FullScreen() bool {
	windows := l.scene.Windows()
	return len(windows) > 0 && windows[0].FullScreen()
}

// SetFullScreen makes the player's window fill its monitor, or gives it back its size and place.
func (l *Levels) SetFullScreen(full bool) {
	if windows := l.scene.Windows(); len(windows) > 0 {
		windows[0].SetFullScreen(full)
	}
}

// betweenSteps does all that changes the world wholesale, at moments that do not depend on the frame rate.
func (l *Levels) betweenSteps(float32) {
	s := l.scene
	if l.playing {
		l.settle()
	}
	if !l.playing && s.Document.PlayState() != edit.Stopped {
		l.play()
	}
	if l.playing && l.next != nil {
		l.continueLoad()
	}
}

// settle completes the prefabs and models that the last step has spawned. A game that must be
// repeatable also waits for their files, except while it is being recorded with a level on its way.
func (l *Levels) settle() {
	if l.waits() || l.actions.Repeatable() && l.next == nil {
		l.scene.Fail(l.scene.WaitForAssets())
	} else {
		l.scene.Instantiate()
	}
}

// waits reports whether the game stands still while files load.
func (l *Levels) waits() bool { return !l.scene.Engine.Streaming || l.actions.Replaying() }

func (l *Levels) play() {
	s := l.scene
	l.playing, l.editorCamera, l.path, l.carried, l.err = true, s.Camera, s.Document.Path(), nil, nil
	l.hideEditor(true)
	s.Fail(s.WaitForAssets())
	l.findStart()
	l.run(l.onPlay)
	l.begin()
}

func (l *Levels) begin() {
	l.beginStep, l.reported = l.actions.Steps(), ""
	l.run(l.onBegin)
}

// run calls some hooks, and completes what they have spawned.
func (l *Levels) run(hooks []func()) {
	for _, hook := range hooks {
		l.scene.Entities.Update()
		hook()
		l.scene.Fail(l.scene.WaitForAssets())
	}
	l.scene.Entities.Update()
}

func (l *Levels) stop() {
	l.cancel()
	if l.playing {
		l.playing, l.scene.Camera, l.scene.CaptureCursor, l.scene.Controller.AlwaysLook = false, l.editorCamera, false, false
		l.hideEditor(false)
	}
}

func (l *Levels) hideEditor(hidden bool) {
	if editor, ok := engine.Find[engine.Editor](l.scene); ok {
		editor.SetHidden(hidden)
	}
}
