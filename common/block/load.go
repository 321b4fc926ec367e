package block

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/internal/base/sidefile"
	"github.com/cairn/cairn/internal/base/watch"
)

// scriptFolder, inside the assets folder, holds the user's scripts.
const scriptFolder = "blocks"

// Load runs the built-in script, and then those in the blocks folder of an
// assets folder, which may be "", in the order of their names.
func Load(assets string) (*Set, error) {
	set, _, err := load(assets)
	return set, err
}

// inputs are the files that a load has read or looked for.
type inputs struct {
	assets   string
	textures map[string][]sidefile.Lookup // by the script that named them
	stamps   []watch.Stamp                // as they were then
}

// loader builds one set.
type loader struct {
	set   Set
	tiles packer
}

func load(assets string) (*Set, inputs, error) {
	l := &loader{set: Set{ids: map[string]ID{}}, tiles: packer{numbers: map[tileKey]uint32{}}}
	checker, _ := l.tiles.add(tileKey{&texture{tile: fit(picture.Placeholder())}, tint{1, 1, 1}}) // there is room
	const builtin = "builtin.lua"
	source, err := builtinFile(builtin)
	err = errors.Join(err, l.set.define(Type{Name: "air", Transparent: true}),
		l.set.define(Type{Name: "unknown", Top: checker, Side: checker, Bottom: checker}))
	if err == nil {
		err = l.run(asset.BuiltinPrefix+builtin, source, builtinFile)
	}

	in := inputs{assets: assets, textures: map[string][]sidefile.Lookup{}}
	paths, listErr := scriptsIn(assets)
	err = errors.Join(err, listErr)
	for _, path := range paths {
		in.stamps = append(in.stamps, watch.StampOf(os.Stat(path)))
		if err == nil {
			in.textures[path], err = l.runFile(path, assets)
			in.stamps = appendStamps(in.stamps, in.textures[path])
		}
	}
	if err != nil {
		return nil, in, err
	}
	l.set.Atlas = l.tiles.pack()
	return &l.set, in, nil
}

func scriptsIn(assets string) (paths []string, err error) {
	if assets == "" {
		return nil, nil
	}
	folder := filepath.Join(assets, scriptFolder)
	entries, err := os.ReadDir(folder)
	if info, statErr := os.Stat(folder); errors.Is(err, fs.ErrNotExist) || statErr == nil && !info.IsDir() {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", folder, sidefile.Cause(err))
	}
	for _, entry := range entries {
		// Editors keep their locks and backups in files that start with a dot.
		if name := entry.Name(); strings.EqualFold(filepath.Ext(name), ".lua") && name[0] != '.' {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths, nil
}

func (l *loader) run(name string, source []byte, readTexture func(name string) ([]byte, error)) error {
	return (&script{set: &l.set, tiles: &l.tiles}).run(name, source, readTexture)
}

// runFile runs a user's script, whose textures are found as a model's are.
func (l *loader) runFile(path, assets string) ([]sidefile.Lookup, error) {
	source, err := sidefile.ReadPath(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	finder := sidefile.Around(path, assets)
	defer finder.Close()
	log := finder.Record()
	err = l.run(path, source, func(name string) ([]byte, error) {
		if own, ok := strings.CutPrefix(name, asset.BuiltinPrefix); ok {
			return builtinFile(own)
		}
		file, found := finder.Find(name, sidefile.File{})
		if !found {
			return nil, errors.New("not found in the assets folder")
		}
		return file.Read()
	})
	return log.Lookups(), err
}

// look returns the stamps that the inputs have now.
func (in inputs) look() (stamps []watch.Stamp) {
	paths, _ := scriptsIn(in.assets) // a folder that cannot be read has lost its scripts, and the load will say why
	for _, path := range paths {
		finder := sidefile.Around(path, in.assets)
		stamps = appendStamps(append(stamps, watch.StampOf(os.Stat(path))), finder.Glance(in.textures[path]))
		finder.Close()
	}
	return stamps
}

func appendStamps(stamps []watch.Stamp, lookups []sidefile.Lookup) []watch.Stamp {
	for _, lookup := range lookups {
		stamps = append(stamps, lookup.Stamp)
	}
	return stamps
}
