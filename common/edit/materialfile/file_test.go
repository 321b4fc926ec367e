package materialfile

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/model"
)

// sample returns the frozen file of version 1, which must never be edited.
func sample(t *testing.T) (library *asset.Library, path, text string) {
	library, err := asset.Open(asset.Config{})
	require.NoError(t, err)
	t.Cleanup(library.Close)
	path = library.Path(library.Resolve("testdata/version1.material"))
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return library, path, string(data)
}

func TestVersion1IsReadAndWrittenAsItWas(t *testing.T) {
	library, path, text := sample(t)
	f, err := Decode(library, path, []byte(text))
	require.NoError(t, err)
	m := f.Material("")
	assert.Equal(t, mgl32.Vec4{0.9, 0.5, 0.25, 0.8}, m.Diffuse)
	assert.Equal(t, mgl32.Vec3{0.2, 0.4, 0.6}, m.Emission)
	assert.Equal(t, model.Mask, m.Alpha)
	assert.Equal(t, model.Map{Scale: mgl32.Vec2{4, 2}, Offset: mgl32.Vec2{0.5, 0}, Rotation: math.Pi / 2, WrapU: model.Mirror, WrapV: model.Mirror, Nearest: true}, m.Maps[model.DiffuseMap])
	assert.Equal(t, asset.Ref{File: library.Resolve("testdata/wall.glb"), Key: "packed"}, f.Pictures()[m.Maps[model.SpecularMap].Image])

	data, err := f.Encode(library, path)
	require.NoError(t, err)
	assert.Equal(t, text, string(data))
	data, err = f.Encode(library, filepath.Join(filepath.Dir(path), "deeper", "b.material"))
	require.NoError(t, err)
	assert.Contains(t, string(data), `"../pictures/brick.png"`)

	pictures := f.Pictures()
	copied, lost := From(&m, [model.SlotCount]asset.Ref(pictures[:]), f.Maps.Occlusion)
	assert.Equal(t, m, copied.Material(""), "A copy of a material is that material.")
	assert.Empty(t, lost)
	m.Maps[model.NormalMap].Scale[0]++
	_, lost = From(&m, [model.SlotCount]asset.Ref(pictures[:]), f.Maps.Occlusion)
	assert.Len(t, lost, 1)
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	library, path, text := sample(t)
	want, err := Decode(library, path, []byte(text))
	require.NoError(t, err)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	for _, variant := range []string{"\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), wide} {
		got, err := Decode(library, path, []byte(variant))
		require.NoError(t, err)
		assert.Equal(t, want.Values, got.Values)
	}
}

func TestErrorsGiveThePlace(t *testing.T) {
	library, path, text := sample(t)
	for _, c := range []struct{ old, new, message string }{
		{"0.5, 0.25]", "0.5]", `version1.material:4:12: "color": expected 3 values, found 2`},
		{`"version": 1`, `"version": 2`, `:3:14: "version": the material is from a newer program`},
		{"cairn-material", "cairn-scene", ":1:1: not a material"},
		{"0.75", `"shiny"`, `:5:12: "metal"`},
	} {
		_, err := Decode(library, path, []byte(strings.Replace(text, c.old, c.new, 1)))
		assert.ErrorContains(t, err, c.message)
	}
}
