package hud

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/hud/internal/text"
	"github.com/cairn/cairn/common/resource"
)

// FontFile is the kind of a TrueType or OpenType file. Of a collection, the first font is used.
const FontFile asset.Kind = "font"

func fontDecoder() asset.Decoder {
	supports := func(name string) bool {
		return slices.Contains([]string{".ttf", ".otf", ".ttc"}, strings.ToLower(filepath.Ext(name)))
	}
	return asset.NewDecoder(FontFile, supports, func(path string, data []byte) (*text.Font, error) {
		font, err := text.Parse(data, 0)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		return font, nil
	})
}

// files keeps each picture and font that has been asked for loaded until the scene closes.
type files struct {
	scene    *engine.Scene
	textures map[string]*resource.Handle[engine.TextureKey, *gpu.Image]
	fonts    map[string]*engine.File
}

func newFiles(s *engine.Scene) files {
	return files{s, map[string]*resource.Handle[engine.TextureKey, *gpu.Image]{}, map[string]*engine.File{}}
}

// texture returns the picture at a path, or nil until it is loaded.
func (f files) texture(path string) *gpu.Image {
	handle := f.textures[path]
	if handle == nil {
		assets := f.scene.Assets
		handle = assets.Textures.Acquire(engine.TextureKey{Ref: asset.Ref{File: assets.Library.Resolve(path)}, Space: gpu.SRGB})
		f.textures[path] = handle
		f.scene.OnClose(handle.Release)
	}
	return handle.Value
}

// font returns the font at a path, and whether it is still loading. It is nil for "", and for a file that is no font.
func (f files) font(path string) (font *text.Font, loading bool) {
	if path == "" {
		return nil, false
	}
	file := f.fonts[path]
	if file == nil {
		file = f.scene.Assets.File(path)
		f.fonts[path] = file
		f.scene.OnClose(file.Release)
	}
	return asset.ValueOf[*text.Font](file.Value), file.Value == nil && file.Err == nil
}
