package block

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/internal/test/rendertest"
)

func (s *Set) colorOf(tile uint32) color.NRGBA {
	return s.Atlas.NRGBAAt(s.Tile(tile).Min.X, s.Tile(tile).Min.Y)
}

func assetsWith(t *testing.T, script string) (folder string) {
	folder = t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(folder, scriptFolder), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(folder, scriptFolder, "mine.lua"), []byte(script), 0o600))
	require.NoError(t, picture.Save(filepath.Join(folder, scriptFolder, "clay.png"), picture.Solid(255, 255, 255)))
	return folder
}

func TestTheFrozenScriptLoads(t *testing.T) {
	builtin, err := Load("")
	require.NoError(t, err)
	set, err := Load("testdata/v1")
	require.NoError(t, err)
	assert.Len(t, set.Types, len(builtin.Types)+3)
	assert.Len(t, set.Items, len(builtin.Items)+2)

	clay := color.NRGBA{200, 100, 50, 255}
	assert.Equal(t, color.NRGBA{200, 0, 0, 255}, set.colorOf(set.Types[set.ID("red_tile")].Top))
	assert.Equal(t, color.NRGBA{100, 50, 25, 255}, set.colorOf(set.Types[set.ID("grey_tile")].Bottom))
	assert.Equal(t, clay, set.colorOf(set.Types[builtin.ID("stone")].Side), "it replaces the built-in one")
	id := set.ID("café window")
	window := set.Types[id]
	assert.Equal(t, Type{"café window", window.Top, window.Side, window.Bottom, 1.5, true}, window)
	assert.Equal(t, builtin.colorOf(builtin.Types[builtin.ID("glass")].Side), set.colorOf(window.Side))
	assert.Equal(t, clay, set.colorOf(window.Top))
	assert.Contains(t, set.Items, Item{"Glass", id})
	assert.Contains(t, set.Items, Item{"red_tile", set.ID("red_tile")})
	assert.Equal(t, []bool{false, false, true, true}, []bool{set.Opaque(id), set.Opaque(Air), set.Opaque(Unknown), set.Opaque(set.ID("red_tile"))})
}

func TestScriptsAsWindowsSavesThem(t *testing.T) {
	const script = "version(1)\r\nblock {name = 'é', texture = '..\\\\Blocks\\\\CLAY.png'}\r\n"
	utf16 := "\xff\xfe"
	for _, letter := range script {
		utf16 += string([]byte{byte(letter), 0})
	}
	for _, text := range []string{script, "\ufeff" + script, utf16} {
		set, err := Load(assetsWith(t, text))
		require.NoError(t, err)
		assert.NotEqual(t, Unknown, set.ID("é"))
	}
}

func TestMistakesNameTheFileAndLine(t *testing.T) {
	for line, want := range map[string]string{
		`version(2)`:                 "of version 2",
		`block {texture = "a.png"}`:  "name must be a string",
		`block {name = "a"}`:         "texture must be a string",
		`block {name = "air"}`:       "reserved",
		`block "a"`:                  "table expected",
		`block {name = "a", glow=1}`: `no field "glow"`,
		`item {block = "marble"}`:    `no block named "marble"`,

		`block {name = "a", texture = "gone.png"}`:                     "gone.png: not found",
		`block {name = "a", texture = "builtin:gone.png"}`:             "builtin:gone.png",
		`block {name = "a", texture = "mine.lua"}`:                     "mine.lua",
		`block {name = "a", texture = "clay.png", tint = {255, 0, 0}}`: "three numbers from 0 to 1",
		`block {name = "a", texture = "clay.png", emission = 0/0}`:     "a number from 0 to 100",
		`block {name = "a", texture = "clay.png", transparent = "no"}`: "true or false",

		`for i = 1, 5000 do block {name = "b" .. i, texture = "clay.png"} end`:                     "at most 4096 types",
		`for i = 1, 5000 do block {name = "b", texture = "clay.png", tint = {i / 5000, 0, 0}} end`: "at most 4096 textures",
		`for i = 1, 300 do item {name = "i" .. i, block = "stone"} end`:                            "at most 256 items",
	} {
		_, err := Load(assetsWith(t, "version(1)\n"+line))
		require.ErrorContains(t, err, "mine.lua:2: ", line)
		assert.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "\n")
	}
	_, err := Load(assetsWith(t, `item {block = "stone"}`))
	assert.ErrorContains(t, err, "mine.lua:1: the script must start with version(1)")
}

func TestTexturesStayInsideTheAssetsFolder(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "outside.png")
	require.NoError(t, picture.Save(outside, picture.Solid(1, 2, 3)))
	_, err := Load(assetsWith(t, fmt.Sprintf("version(1) block {name = 'a', texture = %q}", outside)))
	assert.ErrorContains(t, err, "not found in the assets folder")
}

func TestATextureReloads(t *testing.T) {
	folder := assetsWith(t, `version(1) block {name = "a", texture = "clay.png"}`)
	first, later := Watch(t.Context(), folder)
	require.NoError(t, first.Err)
	require.NoError(t, picture.Save(filepath.Join(folder, scriptFolder, "clay.png"), picture.Solid(9, 8, 7)))
	select {
	case next := <-later:
		require.NoError(t, next.Err)
		assert.Equal(t, color.NRGBA{9, 8, 7, 255}, next.Set.colorOf(next.Set.Types[next.Set.ID("a")].Top))
	case <-time.After(time.Minute):
		t.Fatal("no reload")
	}
}

// Pure colours lie side by side, and must still be pure when the GPU has shrunk each to one texel.
func TestTheAtlasDoesNotBleed(t *testing.T) {
	var script strings.Builder
	for i := range 8 {
		fmt.Fprintf(&script, "version(1) block {name = 'c%d', texture = 'clay.png', tint = {%d, %d, %d}}\n", i, i&1, i>>1&1, i>>2)
	}
	set, err := Load(assetsWith(t, script.String()))
	require.NoError(t, err)
	device := rendertest.NewScreen(t, 1, 1).Device
	atlas, err := device.UploadTexture("atlas", set.Atlas, gpu.SRGB)
	require.NoError(t, err)
	defer atlas.Destroy()
	for level := 0; TileSize>>level > 0; level++ {
		side := set.Atlas.Rect.Dx() >> level
		shrunk := image.NewNRGBA(image.Rect(0, 0, side, side))
		require.NoError(t, device.ReadImage(atlas, uint32(level), shrunk.Pix))
		for i := range 8 {
			tile := set.Types[set.ID(fmt.Sprint("c", i))].Top
			for _, corner := range []image.Point{set.Tile(tile).Min, set.Tile(tile).Max.Sub(image.Pt(1, 1))} {
				assert.Equal(t, set.colorOf(tile), shrunk.NRGBAAt(corner.X>>level, corner.Y>>level), "level %d", level)
			}
		}
	}
}
