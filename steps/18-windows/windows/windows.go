// Package windows runs any number of windows and scenes on one device. Its lesson is ../README.md.
package windows

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/notice"
)

// maxWindows keeps a held key from using up the GPU's memory, since each window has a G-buffer and shadow maps of its own.
const maxWindows = 16

// Set is the open windows of a program, and the scenes that they show. engine.Find returns a pointer to it.
type Set struct {
	engine *engine.Engine
	kinds  []Kind

	open     []*window       // oldest first
	scenes   []*engine.Scene // Each is here once, however many windows show it.
	requests []request       // the windows to open before the next turn
	opened   int             // how many windows there have been
	reported int             // the number of the window that -screenshot and -stats are about
	heard    *engine.Scene
	pacer    pacer
}

// window is an open window, with what the set knows of it.
type window struct {
	*engine.Window
	number    int // The first window is 1, and no number is used twice.
	companion bool
	pace      pace
}

type request struct {
	kind Kind
	from *engine.Window
}

// Open asks for a window of some kind, on behalf of a window that is open. The window appears before the next
// turn of the loop, so a system or a menu may call this while the scenes and windows are being gone through.
func (set *Set) Open(kind Kind, from *engine.Window) {
	set.requests = append(set.requests, request{kind, from})
}

// openRequested opens what was asked for. A window that cannot be had is no reason to end the others.
func (set *Set) openRequested() {
	requests := set.requests
	set.requests = nil // A new scene may ask for windows as it starts.
	for _, r := range requests {
		if err := set.openNow(r.kind, r.from); err != nil {
			notice.Error(err)
		}
	}
}

func (set *Set) openNow(kind Kind, from *engine.Window) error {
	if len(set.open) == maxWindows {
		return fmt.Errorf("cannot open more than %d windows", maxWindows)
	}
	if !slices.Contains(set.scenes, from.Scene) {
		return errors.New("cannot open a window for a scene that has closed")
	}
	config := host.WindowConfig{Title: kind.Title}
	if kind.Companion {
		config.Width, config.Height, config.Unfocused = companionPoints, companionPoints, true
	}
	on, err := set.engine.Host.OpenWindow(config)
	if err != nil {
		return err
	}
	w, err := kind.Show(on, from)
	if err != nil {
		return err
	}
	set.add(w, kind.Companion)
	return nil
}

// add takes charge of a window, and of its scene if that is new.
func (set *Set) add(shown *engine.Window, companion bool) {
	set.opened++
	w := &window{Window: shown, number: set.opened, companion: companion, pace: pace{screen: shown}}
	set.open = append(set.open, w)
	if !slices.Contains(set.scenes, w.Scene) {
		set.scenes = append(set.scenes, w.Scene)
	}
	if w.number == set.reported {
		set.engine.Host.ReportOn(shown.Window)
	}
	set.addMenu(shown)
	set.changed()
}

// closeRequested closes the windows that their users are done with. It takes them one at a time, so that of
// two windows of one scene the second finds that it is the last, and asks about unsaved changes.
func (set *Set) closeRequested() error {
	for i := len(set.open) - 1; i >= 0; i-- {
		if w := set.open[i]; w.ShouldClose() {
			set.report(w)
			if err := set.close(w); err != nil {
				return err
			}
		}
	}
	return nil
}

// close closes a window. A scene lives as long as some window shows it.
func (set *Set) close(w *window) (err error) {
	if scene := w.Scene; len(scene.Windows()) > 1 {
		w.Close()
	} else {
		err = scene.Finish() // This closes its last window too. The assets stay while another scene uses them.
		set.scenes = slices.DeleteFunc(set.scenes, func(other *engine.Scene) bool { return other == scene })
	}
	set.open = slices.DeleteFunc(set.open, func(other *window) bool { return other == w })
	set.changed()
	return err
}

// closeAll ends the program without asking. Editors autosave what is unsaved.
func (set *Set) closeAll() (err error) {
	for len(set.open) > 0 {
		err = cmp.Or(err, set.close(set.open[len(set.open)-1]))
	}
	return err
}

// changed follows each opening and closing. A lone window may wait for its display, as in earlier lessons, since it keeps nobody waiting.
func (set *Set) changed() {
	paced := len(set.open) > 1 && !set.engine.Headless() // A headless run must not depend on timing.
	set.pacer.paces, set.pacer.on = set.pacer.paces[:0], paced
	for _, w := range set.open {
		w.SetPaced(paced)
		set.pacer.paces = append(set.pacer.paces, &w.pace)
	}
}

// report gives -stats what it needs of a window that has drawn its last frame.
func (set *Set) report(w *window) {
	h := set.engine.Host
	if w.number == set.reported {
		w.Report()
	}
	h.ReportCount(fmt.Sprintf("window_%d_frames", w.number), uint64(w.Drawn()))
	h.ReportCount("windows_opened", uint64(set.opened))
}
