package asset

import (
	"fmt"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
)

func numberDecoder() Decoder {
	return NewDecoder("number", func(name string) bool { return filepath.Ext(name) == ".number" }, func(path string, data []byte) (int, error) {
		number, err := strconv.Atoi(string(data))
		if err != nil {
			return 0, fmt.Errorf("%s: this is no number", path)
		}
		return number, nil
	})
}

func TestAFileWithoutADecoderIsNoAsset(t *testing.T) {
	f := newFixture(t, Config{}, "assets/a.number", "1")
	assert.Empty(t, f.Files())
	assert.NoFileExists(t, "assets/a.number.meta")
	f.Import(f.Resolve("assets/a.number"))
	assert.ErrorContains(t, f.results()[0].Err, "not a format of model, picture or shader")
}

func TestADecodedFileIsListedPreviewedAndReloaded(t *testing.T) {
	f := newFixture(t, Config{Decoders: []Decoder{numberDecoder()}}, "assets/a.number", "1")
	file := f.Resolve("assets/a.number")
	assert.Equal(t, []ID{file}, f.Files())
	assert.Equal(t, Kind("number"), f.Kind(file))
	f.Import(file)
	content := f.results()[0].Content
	assert.Equal(t, 1, ValueOf[int](content))
	assert.Empty(t, ValueOf[string](content))

	Preview(f.Library, file, 7)
	assert.Equal(t, &Content{path: f.Path(file), value: 7, Unsaved: true}, f.results()[0].Content)

	f.put("assets/a.number", "20")
	assert.Equal(t, 20, ValueOf[int](f.news()[0].Content))
	f.put("assets/a.number", "twenty")
	assert.ErrorContains(t, f.news()[0].Err, "a.number: this is no number")
}

func TestScenesAreListedWithoutAMetaAndOtherJSONIsNot(t *testing.T) {
	f := newFixture(t, Config{}, "assets/a.json", `{"format": "cairn-scene"}`, "assets/b.json", `{"name": "cairn-scene"}`, "assets/c.prefab", "{}")
	assert.Equal(t, []ID{f.Resolve("assets/a.json"), f.Resolve("assets/c.prefab")}, f.Files())
	assert.Equal(t, []Kind{SceneFile, PrefabFile}, []Kind{f.Kind(f.Files()[0]), f.Kind(f.Files()[1])})
	metas, _ := filepath.Glob("assets/*.meta")
	assert.Equal(t, []string{filepath.FromSlash("assets/c.prefab.meta")}, metas)

	f.put("assets/b.json", `{"entities": [], "format":"cairn-scene"}`)
	f.news()
	assert.Contains(t, f.Files(), f.Resolve("assets/b.json"))
}
