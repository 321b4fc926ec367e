package sidefile_test

import (
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/internal/base/sidefile"
)

func finder(names ...string) sidefile.Finder {
	files := fstest.MapFS{}
	for _, name := range names {
		files[name] = &fstest.MapFile{Data: []byte(name)}
	}
	return sidefile.Finder{{FS: files, ModelDir: "m"}}
}

func TestFind(t *testing.T) {
	sides := finder("m/a.png", "m/A.png", "m/Maps/a.png", "m/Textures/b.png", "m/old wall.png", "m/5%.png",
		"m/x%20y.png", "m/x y.png", "m/é.png", "shared/c.png")
	for reference, want := range map[string]string{
		"a.png":                      "m/a.png",
		"A.png":                      "m/A.png",
		"./x/../a.png":               "m/a.png",
		`maps\\A.PNG`:                "m/Maps/a.png",
		`C:\Users\Ann\maps\a.png`:    "m/Maps/a.png",
		"/home/ann/old wall.png":     "m/old wall.png",
		"file:///tmp/old%20wall.png": "m/old wall.png",
		"../../../a.png":             "m/a.png",
		"b.png":                      "m/Textures/b.png",
		"5%.png":                     "m/5%.png",
		"x%20y.png":                  "m/x%20y.png",
		"\xe9.png":                   "m/é.png",
		"../shared/c.png":            "shared/c.png",
	} {
		file, ok := sides.Find(reference, sidefile.File{})
		require.True(t, ok, reference)
		data, err := file.Read()
		require.NoError(t, err)
		assert.Equal(t, want, string(data), reference)
		assert.Equal(t, filepath.FromSlash(want), file.Name())
	}
	for _, reference := range []string{"", ".", "..", "/", "Maps", "c.png", "a.png/z", "a\x00.png", "../../shared/z.png"} {
		_, ok := sides.Find(reference, sidefile.File{})
		assert.False(t, ok, reference)
	}
}

func TestFindLooksBesideTheReferringFileFirst(t *testing.T) {
	sides := finder("m/lib/x.mtl", "m/lib/a.png", "m/a.png", "m/b.png")
	library, ok := sides.Find("lib/x.mtl", sidefile.File{})
	require.True(t, ok)
	for reference, want := range map[string]string{"a.png": "m/lib/a.png", "b.png": "m/b.png", "../a.png": "m/a.png"} {
		file, ok := sides.Find(reference, library)
		require.True(t, ok)
		assert.Equal(t, filepath.FromSlash(want), file.Name())
	}
}
