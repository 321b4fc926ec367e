package windows

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/render"
)

// companionPoints is the width and the height of a companion window.
const companionPoints = 480

// Kind is a kind of window that can be opened.
type Kind struct {
	Name        string // what -open calls it
	Title       string // for the title bar and the Window menu
	FunctionKey int    // 6 means that F6 opens it, and 0 that no key does

	// A companion is small, does not take the keyboard or the speaker, and opens with the program unless -open says otherwise.
	Companion bool

	// Show fills a new window, which was asked for from another. If it fails, it has closed the new window.
	Show func(on *host.Window, from *engine.Window) (*engine.Window, error)
}

// SecondView shows the same scene as the window that it is opened from, with a camera and an editor of its own.
func SecondView() Kind {
	return Kind{Name: "view", Title: "Second view", FunctionKey: 6, Show: func(on *host.Window, from *engine.Window) (*engine.Window, error) {
		return from.Scene.OpenView(on, *from.Camera)
	}}
}

// NewScene shows a new scene, which has only a sun.
func NewScene() Kind {
	return Kind{Name: "scene", Title: "New scene", FunctionKey: 7, Show: func(on *host.Window, from *engine.Window) (*engine.Window, error) {
		return from.Scene.Engine.OpenScene(on, func(s *engine.Scene) error {
			place := geom.Facing(mgl32.Vec3{0, 4, 0}, s.Backdrop.Sky.SunDirection.Mul(-1))
			s.Spawn(entity.None, place, engine.Named("Sun"), engine.With(render.DirectionalLight{LightColor: render.White(1.5)}))
			return nil
		})
	}}
}

func (set *Set) addMenu(w *engine.Window) {
	for _, kind := range set.kinds {
		item := engine.MenuItem{Label: kind.Title, Run: func() { set.Open(kind, w) }}
		if kind.FunctionKey != 0 {
			item.Keys = fmt.Sprint("F", kind.FunctionKey)
		}
		w.Menu = append(w.Menu, item)
	}
	w.Menu = append(w.Menu, engine.MenuItem{Label: "Close", Run: w.RequestClose})
}

func (set *Set) readKeys(w *engine.Window) {
	for _, kind := range set.kinds {
		if kind.FunctionKey != 0 && w.Scene.LessonKeys() && w.Keys().Pressed(input.KeyF1+input.Key(kind.FunctionKey-1)) {
			set.Open(kind, w)
		}
	}
}
