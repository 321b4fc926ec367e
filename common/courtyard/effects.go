package courtyard

import (
	"embed"
	"errors"
	"io/fs"
	"slices"
	"strings"
)

//go:generate go run ../../internal/cmd/assetgen -effects effects

//go:embed effects
var embeddedEffects embed.FS

// FilesWithEffects is [Files], and in the same flat folder what a game adds: sounds, particle effects
// with their textures, and pebble.obj, a stone that about fills a unit cube centred on the origin.
func FilesWithEffects() fs.FS {
	effects, _ := fs.Sub(embeddedEffects, "effects") // fails only for a malformed name
	return union{Files(), effects}
}

// union is two flat folders as one.
type union [2]fs.FS

func (u union) Open(name string) (fs.File, error) {
	if file, err := u[0].Open(name); !errors.Is(err, fs.ErrNotExist) {
		return file, err
	}
	return u[1].Open(name)
}

func (u union) ReadDir(name string) ([]fs.DirEntry, error) {
	first, err := fs.ReadDir(u[0], name)
	if err != nil {
		return nil, err
	}
	second, err := fs.ReadDir(u[1], name)
	entries := slices.Concat(first, second)
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, err
}
