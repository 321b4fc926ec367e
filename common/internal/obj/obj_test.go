package obj

import (
	"encoding/binary"
	"fmt"
	"io"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"
	"unicode/utf16"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/internal/base/sidefile"
)

const (
	points   = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
	triangle = points + "f 1 2 3\n"
)

// beside holds side files, given as name and content in turn.
func beside(files ...string) sidefile.Finder {
	fsys := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		fsys[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return sidefile.Finder{{FS: fsys, ModelDir: "."}}
}

func load(t *testing.T, text string, files ...string) *model.Model {
	t.Helper()
	m, err := Read("a.obj", strings.NewReader(text), beside(files...))
	require.NoError(t, err)
	return m
}

func asUTF16(text string, order binary.AppendByteOrder) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

func TestSpellingsOfOneFile(t *testing.T) {
	const plain = "o é🗿\n" + triangle
	replace := func(old, with string) string { return strings.ReplaceAll(plain, old, with) }
	want := load(t, plain)
	assert.Equal(t, "é🗿", want.Parts[0].Name)
	for name, text := range map[string]string{
		"CRLF":             replace("\n", "\r\n"),
		"CR":               replace("\n", "\r"),
		"no last newline":  strings.TrimSpace(plain),
		"DOS ending":       plain + "\x1a",
		"BOM":              "\ufeff" + plain,
		"UTF-16 LE":        asUTF16("\ufeff"+plain, binary.LittleEndian),
		"UTF-16 BE":        asUTF16("\ufeff"+plain, binary.BigEndian),
		"tabs and indents": strings.ReplaceAll(replace(" ", "\t "), "\n", " \n\n  "),
		"comments":         replace("\n", " # note\n# C:\\models\\\n"),
		"close comment":    replace("3\n", "3#note\n"),
		"continued":        replace(" ", " \\\r\n"),
		"continued at end": replace("3\n", "3 \\"),
		"no-break spaces":  replace(" ", "\u00a0"),
		"padded name":      replace("🗿", "🗿\x00\x00"),
		"capitals":         replace("v ", "V "),
		"exponents":        replace("v 1 0", "v +10E-1 .0e+000"),
		"weights":          replace(" 0\n", " 0 1.0\n"),
		"negative indices": replace("f 1 2 3\n", "f -3 -2 -1\nv 9 9 9\n"),
		"empty slashes":    replace("1 2 3", "1// 2// 3//"),
		"face first":       "o é🗿\nf 1 2 3\n" + points,
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, want, load(t, text))
			got, err := Read("a.obj", iotest.OneByteReader(strings.NewReader(text)), nil)
			require.NoError(t, err)
			assert.Equal(t, want, got)
		})
	}
}

func TestUTF16WithNoMarkIsRefusedByName(t *testing.T) {
	_, err := Read("a.obj", strings.NewReader(asUTF16(triangle, binary.LittleEndian)), nil)
	assert.ErrorContains(t, err, "a.obj:1: this is UTF-16 with no byte order mark")
}

func TestBadLines(t *testing.T) {
	for line, cause := range map[string]string{
		"v 1 2":                        "needs 3 coordinates",
		"v 1 2 3 1 1":                  "colour needs 3 numbers",
		"v 1 2 1e39":                   "larger than the limit",
		"v 1,5 2 3":                    "use a decimal point",
		"v 1 2 -":                      "not a number",
		"v 1 2 1.2.3":                  "not a number",
		"v1 2 3":                       "needs a plain space",
		"vt":                           "needs numbers",
		"vn 0 1":                       "needs 3 numbers",
		"f 0 1 2":                      "counts from 1",
		"f 1 2 4":                      "vertex index 4 is out of range: the file has 3",
		"f 1 2 -4":                     "out of range",
		"f 1 2 4294967299":             "out of range",
		"f 1 2 1844674407370955161900": "out of range",
		"f 1//1 2//1 3//":              "cut short",
		"f 1 2 3.5":                    "whole number",
		"f 1 2 /3":                     "want v, v/vt",
		"f 1 2 3/1/1/1":                "want v, v/vt",
		"\x00\x00\x00":                 "binary data",
	} {
		_, err := Read("a.obj", strings.NewReader("v 0 0 \\\n0\r\nv 1 0 0\rv 0 1 0\n"+line+"\nf 1 2 3"), nil)
		assert.ErrorContains(t, err, "a.obj:5: ", line)
		assert.ErrorContains(t, err, cause, line)
	}
}

func TestOneFaultyLineDoesNotLoseTheModel(t *testing.T) {
	want := load(t, triangle)
	for text, warning := range map[string]string{
		"vt nan -nan\nf 1 2 3":                      "taken as 0",
		"f 1 2\nf 1 2 3":                            "fewer than 3 corners",
		"f 1 2 3\no empty\nf":                       "fewer than 3 corners",
		"f 1/0 2/0 3/0":                             "texture coordinate indices",
		"f 1/1 2/2 3/-1":                            "texture coordinate indices",
		"f 1//0 2//1 3//1":                          "normal indices",
		"v 1 2 nan\nf 1 2 4\nf 1 2 3":               "such vertices are skipped",
		"v -Inf 2 -1.#IND00\nf 1 2 3\no x\nf 4 2 1": "such vertices are skipped",
		"v 0 1 0 nan 0 0\nf 1 2 4":                  "vertex colours",
	} {
		got := load(t, points+text)
		assert.Equal(t, want.Meshes, got.Meshes, text)
		require.Len(t, got.Warnings, 1, text)
		assert.Contains(t, got.Warnings[0], warning)
	}
	assert.Equal(t, mgl32.Vec2{0, 0.75}, load(t, points+"vt nan 0.25\nf 1/1 2/1 3/1").Meshes[0].Vertices[0].UV)

	_, err := Read("a.obj", strings.NewReader("v nan 0 0\nf 1 1 1"), nil)
	assert.ErrorContains(t, err, "every face has a vertex that is not a finite number")
}

func TestFarModelIsRecentred(t *testing.T) {
	m := load(t, "v 0 0 0\nv 512344.4 120 5412345.01\nv 512345.6 120 5412345.01\nv 512345 120.3 5412344.98\nf 2 3 4")
	for i, want := range []mgl32.Vec3{{-0.6, 0, 0.01}, {0.6, 0, 0.01}, {0, 0.3, -0.02}} {
		assert.InDeltaSlice(t, want[:], m.Meshes[0].Vertices[i].Position[:], 1e-6)
	}
	require.Len(t, m.Warnings, 1)
	assert.Contains(t, m.Warnings[0], "512345, 120, 5412345")

	for _, text := range []string{"v 900 0 0\nv 901 0 0\nv 900 1 0", "v 0 0 0\nv 9e6 0 0\nv 0 9e6 0"} {
		assert.Empty(t, load(t, text+"\nf 1 2 3").Warnings, "A model that is near, or as large as it is far, stays.")
	}
}

func TestFilesWithoutFaces(t *testing.T) {
	for _, text := range []string{"# nothing\n", points, points + "l 1 2\n"} {
		_, err := Read("a.obj", strings.NewReader(text), nil)
		assert.ErrorContains(t, err, "no faces")
	}
}

func TestFailedReadIsNotTakenForTheEnd(t *testing.T) {
	_, err := Read("a.obj", io.MultiReader(strings.NewReader(triangle), iotest.ErrReader(io.ErrClosedPipe)), nil)
	assert.ErrorIs(t, err, io.ErrClosedPipe)
}

func TestLimits(t *testing.T) {
	small := limits{triangles: 3, elements: 3, faceCorners: 4, parts: 1, libraries: 1}
	for more, what := range map[string]string{
		"f 1 2 3 1\nf 1 2 3":            "triangles",
		"v 1 1 1":                       "vertices",
		strings.Repeat("vt 0 0\n", 4):   "texture coordinates",
		strings.Repeat("vn 0 0 1\n", 4): "normals",
		"f 1 2 3 1 2":                   "corners in a face",
		"o next\nf 1 2 3":               "parts",
		"mtllib a\nmtllib b":            "material libraries",
	} {
		_, err := read("a.obj", strings.NewReader(triangle+more), nil, small)
		assert.ErrorContains(t, err, "more "+what+" than the limit")
	}
	_, err := read("a.obj", strings.NewReader(triangle+"f 1 2 3 1"), nil, small)
	assert.NoError(t, err, "the limit itself is allowed")
}

func TestSkippedStatementsWarnOnce(t *testing.T) {
	m := load(t, triangle+"l 1 2\np 1\ncstype bezier\ncurv 0 1 1 2\nend\nbogus 1\nbogus 2\n")
	assert.Equal(t, []string{
		"a.obj:5: points, lines and curves are skipped",
		`a.obj:10: unknown statement "bogus" is skipped`,
	}, m.Warnings)

	text := triangle
	for i := range 3 * maxWarnings {
		text += fmt.Sprintf("bogus%d\n", i)
	}
	assert.Len(t, load(t, text).Warnings, maxWarnings+1)
}

func TestNumbersMatchStrconv(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`-?[0-9]{1,9}(\.[0-9]{0,18})?`).Draw(t, "text")
		want, err := strconv.ParseFloat(text, 64)
		require.NoError(t, err)
		got, err := parseNumber([]byte(text))
		require.NoError(t, err)
		require.Equal(t, want, got)
	})
}

func TestVertexColors(t *testing.T) {
	for text, want := range map[string]mgl32.Vec4{
		"1 0.5 0":       {1, 0.2140, 0, 1},
		"255 128 1":     {1, 0.2159, 0.0003, 1},
		"255 0 0 51":    {1, 0, 0, 0.2},
		"1.001 -1 0 .5": {1, 0, 0, 0.5},
	} {
		vertices := load(t, "v 0 0 0\nv 1 0 0 "+text+"\nv 0 1 0\nf 1 2 3").Meshes[0].Vertices
		assert.InDeltaSlice(t, want[:], vertices[1].Color[:], 1e-4, text)
		assert.Equal(t, mgl32.Vec4{1, 1, 1, 1}, vertices[0].Color)
		assert.Equal(t, mgl32.Vec4{1, 1, 1, 1}, vertices[2].Color)
	}
}
