// Package sidefile finds and reads the files that a model refers to, such as
// its textures. It knows no model format.
//
// A reference was written on someone else's machine: it may be absolute, use
// backslashes, or have the wrong letter case. It is also not to be trusted, so
// it is only ever looked up inside the folders that the caller allows.
package sidefile

import (
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"
)

// ErrNotFound is the cause given for a reference that leads to no allowed file.
var ErrNotFound = errors.New("not found inside the model's folder")

// Folder is a tree in which side files may be read.
type Folder struct {
	FS       fs.FS
	ModelDir string // where in FS the model is; "." for the top
	Name     string // what messages call the top of FS

	listings map[string]map[string]string // by directory, each name by its lower case
	root     *os.Root                     // behind FS, if this package opened it
	log      *Log
}

// Finder looks for side files in each of its folders in turn.
type Finder []*Folder

// File is a side file that exists. Two references to one path give equal Files.
type File struct {
	folder *Folder
	path   string
}

// Name returns what messages call f.
func (f File) Name() string { return filepath.Join(f.folder.Name, filepath.FromSlash(f.path)) }

// Read returns the content of f, which may be up to 1 GiB.
func (f File) Read() (data []byte, err error) {
	if log := f.folder.log; log != nil {
		defer func() { log.read(f, data, err) }()
	}
	file, err := f.folder.FS.Open(f.path)
	if err != nil {
		return nil, Cause(err)
	}
	return readAll(file)
}

// Find resolves a reference made in the side file from, or in the model itself
// if from is the zero File. It tries the path as written, then ever shorter
// tails of it down to the base name, and last the base name in "textures".
func (f Finder) Find(reference string, from File) (File, bool) {
	file := f.search(reference, from)
	if len(f) > 0 && f[0].log != nil {
		f[0].log.found(reference, from, file)
	}
	return file, file.folder != nil
}

func (f Finder) search(reference string, from File) File {
	for _, candidate := range candidates(reference) {
		if from.folder != nil {
			if file, ok := from.folder.find(path.Join(path.Dir(from.path), candidate)); ok {
				return file
			}
		}
		for _, folder := range f {
			if file, ok := folder.find(path.Join(folder.ModelDir, candidate)); ok {
				return file
			}
		}
	}
	return File{}
}

// candidates lists the relative paths that a reference may mean, likeliest first.
func candidates(reference string) []string {
	const maxBytes, maxDepth = 4096, 32 // beyond any real path
	if reference == "" || len(reference) > maxBytes {
		return nil
	}
	spellings := []string{reference}
	if decoded, err := url.PathUnescape(reference); err == nil && decoded != reference {
		spellings = append(spellings, decoded)
	}
	var paths []string
	for _, spelling := range spellings {
		steps := strings.Split(path.Clean(strings.ReplaceAll(toUTF8(spelling), `\`, "/")), "/")
		for first := max(0, len(steps)-maxDepth); first < len(steps); first++ {
			paths = append(paths, path.Join(steps[first:]...))
		}
		paths = append(paths, path.Join("textures", steps[len(steps)-1]))
	}
	return slices.Compact(paths)
}

// toUTF8 reads text that is not UTF-8 as Latin-1, as older Windows programs wrote it.
func toUTF8(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	runes := make([]rune, len(text))
	for i := range runes {
		runes[i] = rune(text[i])
	}
	return string(runes)
}

// find returns the ordinary file at name. Where a step of the path does not
// exist as spelled, it takes one that differs only in letter case.
func (f *Folder) find(name string) (File, bool) {
	if !fs.ValidPath(name) { // it climbs out of the folder
		return File{}, false
	}
	found := "."
	for step := range strings.SplitSeq(name, "/") {
		if _, err := fs.Stat(f.FS, path.Join(found, step)); err != nil {
			if step = f.listing(found)[strings.ToLower(step)]; step == "" {
				return File{}, false
			}
		}
		found = path.Join(found, step)
	}
	if CheckFile(fs.Stat(f.FS, found)) != nil {
		return File{}, false
	}
	return File{f, found}, true
}

func (f *Folder) listing(dir string) map[string]string {
	if names, ok := f.listings[dir]; ok {
		return names
	}
	names := map[string]string{}
	if info, err := fs.Stat(f.FS, dir); err == nil && info.IsDir() {
		entries, _ := fs.ReadDir(f.FS, dir) // what cannot be listed is not found
		for _, entry := range entries {
			names[strings.ToLower(entry.Name())] = entry.Name()
		}
	}
	if f.listings == nil {
		f.listings = map[string]map[string]string{}
	}
	f.listings[dir] = names
	return names
}
