// Package meta gives each file in an assets folder a UUID, and keeps that in a
// NAME.meta beside it, so that a reference outlives the file's name.
package meta

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cairn/cairn/internal/base/disk"
	"github.com/cairn/cairn/internal/base/sidefile"
	"github.com/cairn/cairn/internal/base/watch"
)

// Entry is an importable file.
type Entry struct {
	Path string // from the folder, with forward slashes
	UUID string // "" for a symbolic link, which is only a name for another file, and for a file of [Folder.AlsoList]
}

// Folder is an assets folder. It is for one goroutine at a time.
type Folder struct {
	root       string
	importable func(name string) bool
	write      func(path string, data []byte) error

	candidate, wanted func(string) bool // as given to AlsoList
	plain             map[string]plainFile

	places   map[string]*place // as of the last scan; nil before the first
	warned   map[string]bool
	warnings []error
}

// place is a path at which there is a file, a .meta, or both.
type place struct {
	path       string
	file, meta watch.Stamp
	settled    bool // neither has changed since the scan before

	record  record
	problem error       // why the .meta must be left alone
	uuid    string      // what the file goes by
	checked watch.Stamp // the file, when the .meta was last brought up to date
}

func (p *place) hasFile() bool { return p.file.Info() != nil }
func (p *place) hasMeta() bool { return p.meta.Info() != nil }
func (p *place) isLink() bool  { return p.hasFile() && p.file.Info().Mode()&fs.ModeSymlink != 0 }

// NewFolder returns the folder at root, in which importable picks the files that matter.
func NewFolder(root string, importable func(name string) bool) *Folder {
	return &Folder{root: root, importable: importable, write: disk.Write, warned: map[string]bool{}}
}

// plainFile is a candidate of [Folder.AlsoList], as of the last scan.
type plainFile struct {
	stamp  watch.Stamp
	wanted bool
}

// AlsoList has Scan list further files, after the others, and give them no .meta. Candidate picks them by name.
// Wanted gets a candidate's path on disk and may read it, since it is asked again only when the file changes.
func (f *Folder) AlsoList(candidate, wanted func(string) bool) {
	f.candidate, f.wanted = candidate, wanted
}

// Scan lists the folder in order of path, and brings its .meta files up to date.
// After the first scan, nothing is written for a file until two scans in a row
// have seen it the same, since a copy or a move takes several steps. Each
// warning is given once. When ctx ends, the rest of the writing is left undone.
func (f *Folder) Scan(ctx context.Context) (entries []Entry, warnings []error) {
	found, plain := map[string]*place{}, map[string]plainFile{}
	f.walk(".", found, plain)
	places := make([]*place, 0, len(found))
	for _, p := range found {
		f.recall(p)
		places = append(places, p)
	}
	f.places = found
	slices.SortFunc(places, func(a, b *place) int { return strings.Compare(a.path, b.path) })

	f.assign(ctx, places)
	for _, p := range places {
		if p.hasFile() && p.uuid != "" || p.isLink() {
			entries = append(entries, Entry{p.path, p.uuid})
		}
	}
	f.plain = plain
	for _, name := range slices.Sorted(maps.Keys(plain)) {
		if plain[name].wanted {
			entries = append(entries, Entry{Path: name})
		}
	}
	warnings, f.warnings = f.warnings, nil
	return entries, warnings
}

// walk never follows a link, so all that it finds lies inside the folder.
func (f *Folder) walk(dir string, found map[string]*place, plain map[string]plainFile) {
	entries, err := os.ReadDir(f.onDisk(dir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		f.warn("list "+dir, fmt.Errorf("%s: %w", f.onDisk(dir), sidefile.Cause(err)))
	}
	for _, entry := range entries {
		name, isMeta := strings.CutSuffix(path.Join(dir, entry.Name()), suffix)
		switch {
		case strings.HasPrefix(entry.Name(), "."):
		case entry.IsDir() && !isMeta:
			f.walk(name, found, plain)
		case f.candidate != nil && f.candidate(name) && !isMeta && entry.Type().IsRegular():
			file, stamp := f.plain[name], watch.StampOf(entry.Info())
			if !file.stamp.Holds(stamp) {
				file = plainFile{stamp, f.wanted(f.onDisk(name))}
			}
			plain[name] = file
		case f.importable(name):
			if found[name] == nil {
				found[name] = &place{path: name}
			}
			if stamp := watch.StampOf(entry.Info()); isMeta {
				found[name].meta = stamp
			} else if entry.Type()&^fs.ModeSymlink == 0 { // no pipe or device
				found[name].file = stamp
			}
		}
	}
}

// recall carries over what the last scan knew, and reads a .meta that has changed.
func (f *Folder) recall(p *place) {
	p.settled = f.places == nil
	if old := f.places[p.path]; old != nil {
		p.settled = old.file.Same(p.file) && old.meta.Same(p.meta)
		if p.hasFile() && !p.isLink() {
			p.uuid = old.uuid
		}
		if old.meta.Holds(p.meta) {
			p.record, p.problem, p.checked = old.record, old.problem, old.checked
			return
		}
	}
	switch info := p.meta.Info(); {
	case info == nil:
	case !info.Mode().IsRegular(): // a link could lead out of the folder
		p.problem = errors.New("this is not an ordinary file")
	case info.Size() > maxBytes:
		p.problem = fmt.Errorf("this is larger than the limit of %d MiB", maxBytes>>20)
	default:
		var data []byte
		if data, p.problem = sidefile.ReadPath(f.onDisk(p.path + suffix)); p.problem == nil {
			p.record, p.problem = parse(data)
		}
	}
}

func (f *Folder) onDisk(path string) string { return filepath.Join(f.root, filepath.FromSlash(path)) }

func (f *Folder) warn(subject string, err error) {
	if !f.warned[subject] {
		f.warned[subject] = true
		f.warnings = append(f.warnings, err)
	}
}
