package asset

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cairn/cairn/common/asset/internal/meta"
	"github.com/cairn/cairn/common/profile"
	"github.com/cairn/cairn/internal/base/watch"
)

const (
	// The pause between two looks at the disk grows with the time that a look takes.
	shortestPause = 150 * time.Millisecond
	longestPause  = 600 * time.Millisecond
	pausePerLook  = 10

	// How many looks in a row must agree before a file is read. One that has
	// vanished gets longer, in which it may prove to have been renamed.
	looksToSettle = 2
	looksToVanish = 4
)

// watcher is the goroutine that follows the disk. It polls rather than waits for
// events: a side file may appear at any of many paths, in folders that do not
// exist yet, and each file settles on its own however busy its neighbours are.
type watcher struct {
	*Library
	folder  *meta.Folder // nil if there is none
	entries []meta.Entry
	paths   []string // canonical, one for each entry
}

// suspect is a file that seems to have changed.
type suspect struct {
	stamps []watch.Stamp
	looks  int
}

func (w *watcher) run() {
	pause := time.NewTimer(shortestPause) // reused, so that watching nothing allocates nothing
	track := profile.NewTrack("Watcher")
	for {
		select {
		case <-w.closed.Done():
			return
		case <-pause.C:
		}
		start, zone := time.Now(), track.Begin("look for changes")
		w.look()
		zone.End()
		pause.Reset(min(max(pausePerLook*time.Since(start), shortestPause), longestPause))
	}
}

func (w *watcher) look() {
	if w.folder != nil {
		w.scan() // first, so that a renamed file is sought under its new name
	}
	w.mutex.Lock()
	count := len(w.files)
	w.mutex.Unlock()
	for id := range ID(count) {
		w.check(id)
	}
}

// check asks for a reload of a file that has changed and come to rest.
func (w *watcher) check(id ID) {
	w.mutex.Lock()
	path, s := w.files[id].path, w.files[id].subscription
	if s == nil || s.waiting != nil || s.running != nil || strings.HasPrefix(path, BuiltinPrefix) {
		w.mutex.Unlock()
		return
	}
	last := s.last.inputs
	w.mutex.Unlock()

	old, now := last.stamps(), w.glance(path, last)
	if slices.EqualFunc(old, now, watch.Stamp.Holds) {
		s.suspect = suspect{}
		return
	}
	if !slices.EqualFunc(s.suspect.stamps, now, watch.Stamp.Same) {
		s.suspect = suspect{stamps: now}
	}
	needed := looksToSettle
	for i := range now {
		if old[i].Info() != nil && now[i].Info() == nil {
			needed = looksToVanish
		}
	}
	if s.suspect.looks++; s.suspect.looks < needed {
		return
	}
	s.suspect = suspect{}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.files[id].subscription == s {
		w.queue.enqueue(s, true)
		w.dispatch()
	}
}

// scan brings the library's picture of the assets folder up to date.
func (w *watcher) scan() {
	entries, warnings := w.folder.Scan(w.closed)
	var paths []string
	for _, entry := range entries {
		path := filepath.Join(w.root, filepath.FromSlash(entry.Path))
		if entry.UUID == "" {
			path = w.canonical(path)
		}
		paths = append(paths, path)
	}
	changed := !slices.Equal(entries, w.entries) || !slices.Equal(paths, w.paths)
	w.entries, w.paths = entries, paths

	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, warning := range warnings {
		w.queue.asked++
		w.queue.report(finished{Result: Result{Err: warning}, order: w.queue.asked})
	}
	if changed {
		w.followMoves()
		w.relist()
	}
}

// followMoves gives each ID the path at which its UUID now is.
func (w *watcher) followMoves() {
	for i, entry := range w.entries {
		id := w.byUUID[entry.UUID]
		if f := w.files[id]; id != 0 && f.path != w.paths[i] {
			if w.byPath[f.path] == id {
				delete(w.byPath, f.path)
			}
			w.place(f, w.paths[i])
		}
		if id != 0 && w.byPath[w.paths[i]] != id {
			w.byPath[w.paths[i]] = id
			w.spelled = map[string]ID{"": 0} // some of them now name another file
		}
	}
}

func (w *watcher) relist() {
	for _, id := range w.listed {
		w.files[id].listed = false
	}
	var listed []ID
	for i, entry := range w.entries {
		id := w.intern(w.paths[i])
		f := w.files[id]
		if entry.UUID != "" && entry.UUID != f.uuid {
			delete(w.byUUID, f.uuid)
			f.uuid, w.byUUID[entry.UUID] = entry.UUID, id
		}
		if !f.listed { // a link may lead to a file that is listed already
			f.listed = true
			listed = append(listed, id)
		}
	}
	slices.SortStableFunc(listed, func(a, b ID) int { return strings.Compare(w.files[a].name, w.files[b].name) })
	w.listed = slices.Concat(listed, w.builtins)
}
