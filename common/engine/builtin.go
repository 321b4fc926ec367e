package engine

import (
	"cmp"
	"embed"
	"errors"
	"io/fs"
	"slices"

	"github.com/cairn/cairn/common/asset"
)

//go:generate go run ../../internal/cmd/assetgen -stock files

//go:embed files
var stockFiles embed.FS

// The built-in files that every program has. There are also smoke.effect and chime.wav, for a new emitter or sound.
const (
	CubeFile     = asset.BuiltinPrefix + "cube.obj"     // with sides of 1 m, centred on the origin
	CylinderFile = asset.BuiltinPrefix + "cylinder.obj" // with a radius and a height of 1 m, centred on the origin
	SphereFile   = asset.BuiltinPrefix + "orb.obj"      // with a radius of 1 m
	WhiteFile    = asset.BuiltinPrefix + "square.png"   // a plain white picture
)

// builtinFiles is several file systems as one. Of two files with one name, the first counts.
type builtinFiles []fs.FS

// JoinFiles returns several file systems as one, for [Config.Builtin]. Of two files with one name, the first counts.
func JoinFiles(all ...fs.FS) fs.FS { return builtinFiles(slices.Clone(all)) }

func newBuiltinFiles(own fs.FS) builtinFiles {
	stock, _ := fs.Sub(stockFiles, "files") // only an invalid name fails
	if own == nil {
		return builtinFiles{stock}
	}
	return builtinFiles{own, stock}
}

func (b builtinFiles) Open(name string) (file fs.File, err error) {
	for _, files := range b {
		if file, err = files.Open(name); !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return file, err
}

func (b builtinFiles) ReadDir(name string) (all []fs.DirEntry, err error) {
	for _, files := range b {
		entries, err := fs.ReadDir(files, name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		all = append(all, entries...)
	}
	slices.SortStableFunc(all, func(a, b fs.DirEntry) int { return cmp.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(all, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), nil
}
