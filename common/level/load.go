package level

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/notice"
)

// request is a level that has been asked for.
type request struct {
	path  string
	carry []entity.ID
	asked int               // This many fixed steps had begun at the time.
	load  *engine.LevelLoad // It is nil until the step that asked has ended.
}

// Load begins to load the level in a scene file, whose path starts from the assets folder. The old level goes on until
// the new one is ready, and is replaced between two fixed steps. If the file is missing or broken, the old level stays: see [Levels.Err].
//
// The carried entities stay, with their IDs, descendants and components. The first is put at the player start, and the
// others keep their places relative to it. Asking for the level that is already loading does nothing, and asking for another cancels that.
func (l *Levels) Load(path string, carry ...entity.ID) {
	library := l.scene.Assets.Library
	path = library.Path(library.Resolve(path))
	if l.next != nil {
		if l.next.path == path {
			return
		}
		l.actions.NoteLoad(l.next.asked) // Otherwise a replay would enter the cancelled level at once.
		l.cancel()
	}
	l.next, l.err = &request{path: path, carry: slices.Clone(carry), asked: l.actions.Steps()}, nil
}

// Restart loads the level that is being played again. In the editor, the edited level comes back with its unsaved edits.
func (l *Levels) Restart(carry ...entity.ID) { l.Load(l.path, carry...) }

// Name returns the path of the level that is being played, from the assets folder. [Levels.Load] accepts it.
func (l *Levels) Name() string { return l.nameOf(l.path) }

func (l *Levels) nameOf(path string) string {
	library := l.scene.Assets.Library
	path = library.Path(library.Resolve(path))
	if name, ok := strings.CutPrefix(path, asset.BuiltinPrefix); ok && library.Folder() == "" {
		return name
	}
	if name, err := filepath.Rel(library.Folder(), path); err == nil && library.Folder() != "" {
		return filepath.ToSlash(name)
	}
	return path
}

// Loading reports whether a level is on its way.
func (l *Levels) Loading() bool { return l.next != nil }

// Progress returns how far that level has come, from 0 to 1. It depends on timing, so it is for display only.
func (l *Levels) Progress() float32 {
	if l.next == nil || l.next.load == nil {
		return 0
	}
	return l.next.load.Progress()
}

// Err returns why the latest load failed, or nil. The cause is also printed.
func (l *Levels) Err() error { return l.err }

func (l *Levels) cancel() {
	if l.next != nil && l.next.load != nil {
		l.next.load.Release()
	}
	l.next = nil
}

// continueLoad enters the level as soon as it is ready. A replay enters it at the step at which its recording did, ready or not.
func (l *Levels) continueLoad() {
	next, wait := l.next, l.waits()
	if next.load == nil {
		next.load = l.scene.LoadLevel(next.path)
	}
	if wait && l.actions.Steps() < next.asked+l.actions.LoadSteps(next.asked) {
		return
	}
	ready, err := next.load.Advance(wait)
	if !ready && err == nil {
		return
	}
	l.actions.NoteLoad(next.asked)
	l.next, l.err = nil, nil
	defer next.load.Release()
	if err == nil {
		l.enter(next)
		return
	}
	l.err = fmt.Errorf("cannot load the level %s, so the old one stays: %w", l.nameOf(next.path), err)
	if l.err.Error() != l.reported { // A player who stands in the exit asks again in each step.
		l.reported = l.err.Error()
		notice.Error(l.err)
	}
}

func (l *Levels) enter(next *request) {
	w := l.scene.Entities
	l.path, l.carried = next.path, nil
	for _, id := range next.carry {
		if w.Alive(id) && !slices.Contains(l.carried, id) {
			l.carried = append(l.carried, id)
		}
	}
	l.carried = slices.DeleteFunc(slices.Clone(l.carried), func(id entity.ID) bool { return l.isCarried(w.Parent(id)) })
	l.scene.Fail(next.load.Enter(l.carried))
	if library := l.scene.Assets.Library; library.Resolve(l.path) == library.Resolve(l.scene.Document.Path()) {
		l.scene.Camera = l.editorCamera // The first scene is seen as it was at Play, and not from where the last level left the camera.
	}
	l.findStart()
	l.placeCarried()
	l.begin()
}

// isCarried reports whether an entity, or one of its ancestors, came from the level before.
func (l *Levels) isCarried(id entity.ID) bool {
	for ; id != entity.None; id = l.scene.Entities.Parent(id) {
		if slices.Contains(l.carried, id) {
			return true
		}
	}
	return false
}
