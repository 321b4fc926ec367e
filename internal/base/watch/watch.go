// Package watch tells a frame loop, without blocking it, that files have changed.
package watch

import (
	"fmt"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settle is how long a change must lie still. Editors save in several steps,
// and what is on disk between them is not worth reading.
const settle = 100 * time.Millisecond

// Watcher watches folders rather than files, since a file that is saved by
// renaming another over it is a new file.
type Watcher struct {
	events *fsnotify.Watcher

	mutex sync.Mutex
	last  time.Time // of the latest change that has not been reported
}

// New returns a watcher with no folders.
func New() (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch files: %w", err)
	}
	w := &Watcher{events: events}
	go w.listen()
	return w, nil
}

func (w *Watcher) listen() {
	for open := true; open; {
		var event fsnotify.Event
		select {
		case event, open = <-w.events.Events:
		case _, open = <-w.events.Errors: // events were lost, so anything may have changed
		}
		if event.Op != fsnotify.Chmod {
			w.mutex.Lock()
			w.last = time.Now()
			w.mutex.Unlock()
		}
	}
}

// Add watches the files directly in dir. Adding a folder again is harmless.
func (w *Watcher) Add(dir string) error {
	if err := w.events.Add(dir); err != nil {
		return fmt.Errorf("cannot watch %s: %w", dir, err)
	}
	return nil
}

// Changed reports true once for each burst of changes, after it has settled.
// It allocates nothing.
func (w *Watcher) Changed() bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.last.IsZero() || time.Since(w.last) < settle {
		return false
	}
	w.last = time.Time{}
	return true
}

// Close stops watching.
func (w *Watcher) Close() { _ = w.events.Close() }
