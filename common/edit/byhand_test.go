package edit

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/notice"
)

func TestANameThatIsNotUTF8KeepsItsLetters(t *testing.T) {
	f := newFixture(t)
	f.Create(entity.None, "W\xfcrfel", at(0))
	assert.Contains(t, f.text(), `"name": "Würfel"`)
}

const header = `{"format": "cairn-scene", "version": 1, `

// openText opens a scene as s.json in the working folder, and returns the notices that it gave.
func (f *fixture) openText(t *testing.T, text string) []string {
	return noticesOf(func() {
		require.NoError(t, f.Open(writeText(t, "s.json", text)))
		f.frame()
	})
}

func noticesOf(action func()) (said []string) {
	heard := notice.Count()
	action()
	recent := notice.Recent()
	for _, entry := range recent[len(recent)-(notice.Count()-heard):] {
		said = append(said, entry.Text)
	}
	return said
}

func TestUnknownNamesAreReportedAndKept(t *testing.T) {
	t.Chdir(t.TempDir())
	f := newFixture(t)
	said := f.openText(t, header+`
"setings": 1,
"settings": {"sky": {"cluods": 1}, "Fog": {}, "bloom": {"any": 1}},
"entities": [
{"name": "A", "postion": [2, 0, 0], "lamp": {}, "components": {
"look": {"Tint": [1, 0, 0, 1], "casts_shadow": true, "mesh": {"path": "a.obj", "kye": ""}},
"pointlight": {}, "patrol": {}, "target": {"points": 1, "file": {"uuid": "", "path": "a.obj", "gain": 1}}}},
{"postion": [3, 0, 0]}]}`)
	assert.Equal(t, []string{
		`s.json:2:12: "setings": unknown field, kept but not used; did you mean "settings"?`,
		`s.json:3:32: "cluods": unknown field, kept but not used; did you mean "clouds"? (in sky)`,
		`s.json:3:43: "Fog": unknown setting, kept but not used; did you mean "fog"?`,
		`s.json:5:26: "postion": unknown field, kept but not used; did you mean "position"? (in "A"), and 1 more like it`,
		`s.json:5:45: "lamp": unknown field (a component goes inside "components"), kept but not used (in "A")`,
		`s.json:6:18: "Tint": unknown field, kept but not used; did you mean "tint"? (in the look of "A")`,
		`s.json:6:87: "kye": unknown field, kept but not used; did you mean "key"? (in the look of "A")`,
		`s.json:7:15: "pointlight": unknown component, kept but not used; did you mean "point_light"? (in "A")`,
		`s.json:7:29: "patrol": unknown component, kept but not used (in "A")`,
	}, said)
	assert.Contains(t, f.text(), `"postion": [2, 0, 0]`)
}

func TestWarningsAreBounded(t *testing.T) {
	t.Chdir(t.TempDir())
	var entities []string
	for i := range 1000 {
		entities = append(entities, fmt.Sprintf(`{"field%d": 0}`, i))
	}
	said := newFixture(t).openText(t, header+`"entities": [`+strings.Join(entities, ",")+"]}")
	require.Len(t, said, 21)
	assert.Equal(t, "s.json: 980 more problems are not shown", said[20])
}

// internal/test/steptest checks laterFields, by opening the newest step's scene in the first.
func TestTheCoursesNamesAreThoseThatItRegisters(t *testing.T) {
	call := regexp.MustCompile(`\b(?:(?:edit\.|Kind: )Register(As|Settings|View)?|(?:engine\.)?(Settings))\([\w.]+, "(\w+)"`)
	var components, settings []string
	for _, folder := range []string{"../../steps", "../../common"} {
		require.NoError(t, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
				return err
			}
			source, err := os.ReadFile(path)
			for line := range strings.Lines(string(source)) {
				switch m := call.FindStringSubmatch(line); {
				case m == nil || strings.HasPrefix(strings.TrimSpace(line), "//"):
				case m[2] == "" && (m[1] == "" || m[1] == "As"):
					components = append(components, m[3])
				default:
					settings = append(settings, m[3])
				}
			}
			return err
		}))
	}
	slices.Sort(components)
	slices.Sort(settings)
	assert.Equal(t, slices.Compact(components), courseComponents)
	assert.Equal(t, slices.Compact(settings), courseSettings)
}

func TestAPathThatDisagreesWithItsUUIDIsReportedAndKept(t *testing.T) {
	t.Chdir(t.TempDir())
	writeText(t, "A/red.png", "red")
	writeText(t, "A/blue.png", "blue")
	f := newFixtureIn(t, "A")
	red, blue := f.library.Resolve("A/red.png"), f.library.Resolve("A/blue.png")
	open := func(uuid, path string) (said []string, used asset.ID) {
		ref := fmt.Sprintf(`{"uuid": %q, "path": %q}`, uuid, path)
		said = f.openText(t, header+`"entities": [{"name": "A", "components": {"look": {"maps": [`+ref+`]}, "sound": {"file": `+ref+`}}}]}`)
		data, _ := f.looks.Get(f.named("A"))
		return said, data.Maps[0].File
	}
	saved := func() string {
		require.NoError(t, f.Save("s.json"))
		return readText(t, "s.json")
	}

	said, used := open(f.library.UUID(red), "A/blue.png")
	require.Len(t, said, 1)
	assert.Contains(t, said[0], `the uuid is that of A/red.png, which is used, but the path is A/blue.png; delete the "uuid" to use A/blue.png`)
	assert.Equal(t, red, used)
	assert.Equal(t, 2, strings.Count(saved(), f.library.UUID(red)+`", "path": "A/blue.png"`), "in known and in unknown data")
	f.looks.Set(f.named("A"), lookData{Maps: [2]asset.Ref{{File: blue}}})
	assert.Contains(t, saved(), f.library.UUID(blue)+`", "path": "A/blue.png"`, "Choosing in the editor settles it.")

	said, used = open("", "A/blue.png")
	assert.Empty(t, said)
	assert.Equal(t, blue, used)

	said, used = open(f.library.UUID(red), "A/renamed.png")
	assert.Empty(t, said)
	assert.Equal(t, red, used)
	assert.NotContains(t, saved(), "renamed")
}

func TestAPathInAnotherLetterCaseIsFound(t *testing.T) {
	t.Chdir(t.TempDir())
	writeText(t, "Models/quad.obj", "")
	for path, want := range map[string]string{
		"Models/Quad.OBJ": "Models/quad.obj", "models/quad.obj": "Models/quad.obj", `MODELS\\QUAD.obj`: "Models/quad.obj",
		"Models/Gone.obj": "Models/Gone.obj",
	} {
		f := newFixture(t)
		assert.Empty(t, f.openText(t, header+`"entities": [{"name": "A", "components": {"look": {"mesh": {"path": "`+path+`"}}}}]}`))
		data, _ := f.looks.Get(f.named("A"))
		got, _ := os.Stat(f.library.Path(data.Mesh.File))
		if wanted, err := os.Stat(want); err == nil {
			assert.True(t, os.SameFile(wanted, got), path)
		} else {
			assert.Equal(t, f.library.Resolve(want), data.Mesh.File)
		}
	}
}

func TestAFileOfTheWrongKindIsAnError(t *testing.T) {
	t.Chdir(t.TempDir())
	f := newFixture(t)
	Register(f.Document, "model", struct {
		File asset.ID `edit:"model"`
	}{})
	assert.Equal(t, []string{`s.json:2:48: "file": wood.png is a file of the kind "picture", where "model" is needed (in the model of "M")`},
		f.openText(t, header+`"entities": [{"components": {"model": {"file": {"path": "a.obj"}}}},
{"name": "M", "components": {"model": {"file": {"path": "wood.png"}}}}]}`))
	assert.Equal(t, notice.LevelError, notice.Recent()[len(notice.Recent())-1].Level)
}

type (
	Span   struct{ From, To int }
	Weight struct{ Kilograms float32 }
	cargo  struct {
		Span
		Weight
		Size  [2]float32 `range:"0.1,inf"`
		Count uint8      `range:"1,9"`
		Shape string     `choices:"box,ball"`
		Legs  []Span
	}
)

func (s Span) Validate() error {
	if s.From > s.To {
		return errors.New("from is after to")
	}
	return nil
}

func (w *Weight) Validate() error {
	if w.Kilograms == 13 {
		return errors.New("unlucky")
	}
	return nil
}

func TestValuesOutOfRangeAreReportedAndKept(t *testing.T) {
	t.Chdir(t.TempDir())
	f := newFixture(t)
	Register(f.Document, "cargo", cargo{Size: [2]float32{1, 1}, Shape: "box"})
	RegisterSettings(f.Document, "wind", &struct {
		Span
		Speed int `range:"0,30"`
	}{})
	said := f.openText(t, header+`"settings": {"wind":
{"speed": 31, "from": 1}}, "entities": [
{"components": {"cargo": {"size": [0.1, 1e30], "count": 0, "shape": "ball"}}},
{"id": 7, "components": {"cargo": {"size": [1, -2], "count": 10, "shape": "cone"}}},
{"components": {"cargo": {"from": 2, "kilograms": 13, "legs": [{"to": -1}]}}, "name": "B"}]}`)
	assert.Equal(t, []string{
		`s.json:2:11: "speed": 31 is above the maximum, 30 (in wind)`,
		`s.json:2:1: "wind": from is after to (in wind)`,
		`s.json:4:44: "size": -2 is below the minimum, 0.1 (in the cargo of entity 7)`,
		`s.json:4:62: "count": 10 is above the maximum, 9 (in the cargo of entity 7)`,
		`s.json:4:75: "shape": "cone" is not one of box, ball (in the cargo of entity 7)`,
		`s.json:5:64: from is after to (in the cargo of "B")`,
		`s.json:5:26: "cargo": from is after to (in the cargo of "B")`,
		`s.json:5:26: "cargo": unlucky (in the cargo of "B")`,
	}, said)
	assert.Contains(t, f.text(), `"size": [1, -2]`)
}
