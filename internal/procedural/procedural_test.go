package procedural

import (
	"bytes"
	"encoding/binary"
	"image/png"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/hdr"
	"github.com/cairn/cairn/common/importer"
	"github.com/cairn/cairn/common/islands"
)

// Rounding and PNG compression differ between platforms, so files are compared
// by what they mean, give or take one step of their precision.
func TestCommittedFilesAreUpToDate(t *testing.T) {
	assertUpToDate(t, WriteCourtyard, courtyard.Files(), "run go generate ./common/courtyard")
	assertUpToDate(t, WriteIslands, islands.Files(), "run go generate ./common/islands")
}

func assertUpToDate(t *testing.T, write func(folder string) error, files fs.FS, advice string) {
	folder := t.TempDir()
	require.NoError(t, write(folder))
	names, err := fs.Glob(os.DirFS(folder), "*")
	require.NoError(t, err)
	committedNames, err := fs.Glob(files, "*")
	require.NoError(t, err)
	require.Equal(t, names, committedNames, advice)

	for _, name := range names {
		fresh, err := os.ReadFile(filepath.Join(folder, name))
		require.NoError(t, err)
		committed, err := fs.ReadFile(files, name)
		require.NoError(t, err)
		switch {
		case bytes.Equal(fresh, committed):
		case sprites()[name] != nil:
			assert.LessOrEqual(t, pixelDifference(t, fresh, committed), 1, "%s: %s", name, advice)
		case path.Ext(name) == ".png":
			assert.LessOrEqual(t, pixelDifference(t, fresh, committed), 3, "%s: %s", name, advice)
		case name == "day.wav" || name == "night.wav":
			assert.InDeltaSlice(t, muLawIn(fresh), muLawIn(committed), 1, "%s: %s", name, advice)
		case path.Ext(name) == ".wav":
			assert.InDeltaSlice(t, samplesIn(t, fresh), samplesIn(t, committed), 1, "%s: %s", name, advice)
		case hdr.Supports(name):
			assert.InEpsilon(t, lightIn(t, fresh), lightIn(t, committed), 1e-3, "%s: %s", name, advice)
		case path.Ext(name) == ".glb":
			assert.InDeltaSlice(t, numbersIn(t, os.DirFS(folder), name), numbersIn(t, files, name), 1e-4, "%s: %s", name, advice)
		default:
			assert.True(t, sameWords(expand(t, fresh), expand(t, committed)), "%s: %s", name, advice)
		}
	}
}

// muLawIn returns the steps of a file in µ-law, counted from silence.
func muLawIn(wav []byte) (steps []int) {
	for _, code := range wav {
		steps = append(steps, int(^code&0x7f)*(int(code>>7)*2-1))
	}
	return steps
}

func lightIn(t *testing.T, panorama []byte) float32 {
	img, err := hdr.Decode("panorama", panorama)
	require.NoError(t, err)
	return img.Average.Len()
}

func samplesIn(t *testing.T, wav []byte) []int16 {
	samples := make([]int16, len(wav)/2)
	_, err := binary.Decode(wav, binary.LittleEndian, samples)
	require.NoError(t, err)
	return samples
}

func TestComparisonAllowsRoundingAndNoMore(t *testing.T) {
	original := expand(t, []byte("usemtl a\nv 1 2 3\nv 4 5 6\nvt 0 0\nvn 0 1 0\nf 1/1/1 2/1/1\n"))
	for text, same := range map[string]bool{
		"usemtl a\nv 4 5 6.001\nv 1 2 3\nvt 0 0\nvn 0 1 0\nf 2/1/1 1/1/1\n": true,
		"usemtl a\nv 1 2 3\nv 4 5 6.05\nvt 0 0\nvn 0 1 0\nf 1/1/1 2/1/1\n":  false,
		"usemtl b\nv 1 2 3\nv 4 5 6\nvt 0 0\nvn 0 1 0\nf 1/1/1 2/1/1\n":     false,
		"usemtl a\nv 1 2 3\nv 4 5 6\nvt 0 0\nvn 0 1 0\nf 2/1/1 1/1/1\n":     false,
	} {
		assert.Equal(t, same, sameWords(original, expand(t, []byte(text))), text)
	}
}

func TestTexturesTile(t *testing.T) {
	for name, texel := range map[string]func(vec2) float64{
		"leaves":    leavesTexel,
		"limestone": limestoneTexel,
		"masonry":   func(uv vec2) float64 { return masonryTexel(uv)[0] },
		"paving":    func(uv vec2) float64 { return pavingTexel(uv)[0] },
		"rock":      rockTexel,
	} {
		for i := range 200 {
			along := random(i)
			assert.InDelta(t, texel(vec2{0, along}), texel(vec2{1, along}), 1e-6, name)
			assert.InDelta(t, texel(vec2{along, 0}), texel(vec2{along, 1}), 1e-6, name)
		}
	}
}

func TestMissingFolderIsAnError(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "missing")
	assert.ErrorContains(t, save(folder, map[string][]byte{"cube.obj": nil}), filepath.Join(folder, "cube.obj"))
}

// numbersIn returns those of a rigged model's corners and keys.
func numbersIn(t *testing.T, folder fs.FS, name string) (numbers []float32) {
	t.Helper()
	m, err := importer.Read(folder, name)
	require.NoError(t, err)
	for _, mesh := range m.Meshes {
		for _, i := range mesh.Indices {
			v := &mesh.Vertices[i]
			numbers = append(numbers, slices.Concat(v.Position[:], v.Normal[:], v.Color[:])...)
			if mesh.Influences != nil {
				numbers = append(numbers, mesh.Influences[i].Weights[:]...)
			}
		}
	}
	for _, clip := range m.Clips {
		for _, channel := range clip.Channels {
			numbers = slices.Concat(numbers, channel.Times, channel.Values)
		}
	}
	return numbers
}

// expand returns the words of an OBJ or MTL file, with each index replaced by
// the numbers that it stands for.
func expand(t *testing.T, text []byte) []string {
	t.Helper()
	var words []string
	tables := map[string][][]string{}
	for line := range strings.Lines(string(text)) {
		keyword, rest, _ := strings.Cut(line, " ")
		switch keyword {
		case "v", "vt", "vn":
			tables[keyword] = append(tables[keyword], strings.Fields(rest))
		case "f":
			for corner := range strings.FieldsSeq(rest) {
				for i, word := range strings.Split(corner, "/") {
					index, err := strconv.Atoi(word)
					require.NoError(t, err)
					words = append(words, tables[[]string{"v", "vt", "vn"}[i]][index-1]...)
				}
			}
		default:
			words = append(words, strings.Fields(line)...)
		}
	}
	return words
}

func sameWords(a, b []string) bool {
	return slices.EqualFunc(a, b, func(a, b string) bool {
		x, errX := strconv.ParseFloat(a, 64)
		y, errY := strconv.ParseFloat(b, 64)
		return a == b || errX == nil && errY == nil && math.Abs(x-y) < 0.011
	})
}

// pixelDifference returns the greatest difference in any 8-bit channel.
func pixelDifference(t *testing.T, a, b []byte) int {
	t.Helper()
	first, err := png.Decode(bytes.NewReader(a))
	require.NoError(t, err)
	second, err := png.Decode(bytes.NewReader(b))
	require.NoError(t, err)
	require.Equal(t, first.Bounds(), second.Bounds())
	worst := 0
	for y := range first.Bounds().Dy() {
		for x := range first.Bounds().Dx() {
			r1, g1, b1, _ := first.At(x, y).RGBA()
			r2, g2, b2, _ := second.At(x, y).RGBA()
			for _, pair := range [][2]uint32{{r1, r2}, {g1, g2}, {b1, b2}} {
				worst = max(worst, int(max(pair[0], pair[1])-min(pair[0], pair[1]))/0x101)
			}
		}
	}
	return worst
}

func TestBlockTexturesAreUpToDate(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, WriteBlocks(folder))
	for name := range blockTextures() {
		fresh, err := os.ReadFile(filepath.Join(folder, name))
		require.NoError(t, err)
		committed, err := os.ReadFile(filepath.Join("../../common/block/files", name))
		require.NoError(t, err)
		assert.LessOrEqual(t, pixelDifference(t, fresh, committed), 3, "%s: run go generate ./common/block", name)
	}
}
