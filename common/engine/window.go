package engine

import (
	"slices"

	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/render"
)

// Window joins a window of the host to a view of a scene. The scene's first window is the player's:
// its camera and input are the scene's own. Any other has a flying camera and input to itself.
type Window struct {
	*host.Window
	Scene  *Scene
	View   *View // It is nil until the scene has been filled.
	Camera *render.Camera
	Menu   []MenuItem // An editor shows these in its Window menu. Set them before the window's first frame.

	keys       *input.State
	controller *FlyController
	status     assetStatus
	onView     []func(*render.View)
	onClose    []func()
}

// MenuItem is a command in a menu.
type MenuItem struct {
	Label, Keys string // Keys is only shown.
	Run         func()
}

// OpenScene makes a scene, calls start to fill it, and shows it in a window. It is for use between frames. If it fails, the window is closed.
func (e *Engine) OpenScene(on *host.Window, start func(*Scene) error) (*Window, error) {
	s, err := e.newScene(on)
	if err != nil {
		return nil, err
	}
	w := s.windows[0]
	s.Fail(start(s))
	if s.err == nil {
		s.Fail(w.show())
	}
	if s.err != nil {
		return nil, s.Close()
	}
	return w, nil
}

// OpenView shows the scene in one more window, from where a camera is now. It is for use between frames. If it fails, the window is closed.
func (s *Scene) OpenView(on *host.Window, from render.Camera) (*Window, error) {
	w := s.addWindow(on)
	*w.Camera = from
	var err error
	for _, extend := range s.onWindow {
		if err == nil {
			err = extend(w)
		}
	}
	if err == nil {
		err = w.show()
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

func (s *Scene) addWindow(on *host.Window) *Window {
	w := &Window{Window: on, Scene: s, Camera: &render.Camera{}, keys: on.Input, controller: &FlyController{}}
	s.windows = append(s.windows, w)
	return w
}

// show makes the window's view, and starts what the features have left until then.
func (w *Window) show() (err error) {
	s := w.Scene
	if w.View, err = s.NewView(ViewConfig{Format: w.ScreenFormat(), Camera: w.Camera, extend: w.onView}); err != nil {
		return err
	}
	if s.start(); s.Engine.Headless() { // for what the start has asked for
		return s.WaitForAssets()
	}
	return nil
}

// lead makes the window the player's.
func (w *Window) lead() {
	s := w.Scene
	w.Camera, w.controller, s.Input = &s.Camera, &s.Controller, w.keys
	if w.View != nil {
		w.View.Camera = w.Camera
	}
}

// Windows returns the windows that show the scene, oldest first.
func (s *Scene) Windows() []*Window { return s.windows }

// WindowOf returns the window that a view draws to, or nil.
func (s *Scene) WindowOf(v *render.View) *Window {
	for _, w := range s.windows {
		if w.View != nil && w.View.View == v {
			return w
		}
	}
	return nil
}

// OnWindow calls a function for each window that the scene has or later gets. A window's view is made after that call.
func (s *Scene) OnWindow(extend func(*Window) error) {
	s.onWindow = append(s.onWindow, extend)
	for _, w := range s.windows {
		s.Fail(extend(w))
	}
}

// Leads reports whether the window is the first of its scene, and so the player's.
func (w *Window) Leads() bool { return w.Camera == &w.Scene.Camera }

// Keys returns the window's input, less what its editor has taken.
func (w *Window) Keys() *input.State { return w.keys }

// SetKeys is for an editor, which passes on the input that it does not take.
func (w *Window) SetKeys(keys *input.State) {
	if w.keys = keys; w.Leads() {
		w.Scene.Input = keys
	}
}

func (s *Scene) flyOtherWindows(dt float32) {
	for _, w := range s.windows {
		if !w.Leads() {
			w.controller.Update(w.Camera, w.keys, dt)
		}
	}
}

// refresh brings the cursor and the title up to date.
func (w *Window) refresh() {
	w.CaptureCursor(w.controller.Looking() || w.Leads() && w.Scene.CaptureCursor && !w.controller.Suspended)
	w.NoReloadKey = !w.Scene.LessonKeys()
	w.status.show(w.Window, w.Scene.Assets)
}

// OnView is [Scene.OnView] for this window's view alone.
func (w *Window) OnView(extend func(*render.View)) { w.onView = append(w.onView, extend) }

// OnRelease registers a function that is called by [Window.Close], while the window is still one of its scene's. The latest is called first.
func (w *Window) OnRelease(release func()) { w.onClose = append(w.onClose, release) }

// Close closes the window and leaves its scene open. If the window was the player's, the next takes over. It is for use between frames.
func (w *Window) Close() {
	s := w.Scene
	for _, release := range slices.Backward(w.onClose) {
		release()
	}
	w.onClose = nil
	if w.View != nil {
		w.View.Destroy()
	}
	w.Window.Close()
	s.windows = slices.DeleteFunc(s.windows, func(other *Window) bool { return other == w })
	if len(s.windows) > 0 && !s.windows[0].Leads() {
		s.Camera = *s.windows[0].Camera
		s.windows[0].lead()
	}
}
