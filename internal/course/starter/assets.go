package starter

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/cairn/cairn/internal/base/fingerprint"
)

// The starter game is its own main.go and test, with the rules and the assets of the lesson's game.
const (
	gameFolder   = "examples/game"
	rulesFolder  = "steps/19-game/pilgrimage"
	assetsFolder = "steps/19-game/assets"
	kitFolder    = "kit/" // The project keeps its copies of built-in files here, among its assets.
)

var (
	builtinFolders = []string{"common/courtyard/files/", "common/islands/files/"}

	builtinName   = regexp.MustCompile(`"builtin:(\w+\.\w+)"`)
	sideFileName  = regexp.MustCompile(`\b\w+\.(mtl|png)\b`)
	generatedNote = regexp.MustCompile(`^# Written by .*\n+`)
)

// addAssets adds the lesson's prefabs and materials, the levels that main.go names, and a copy of each built-in file that any of those uses.
func (p Project) addAssets(files map[string]string) error {
	source := os.DirFS(p.Origin.Abs(assetsFolder))
	names, _ := fs.Glob(source, "*/*") // The pattern is valid.
	for _, name := range names {
		if strings.HasPrefix(name, "levels/") && !strings.Contains(files["main.go"], name) {
			continue
		}
		data, err := fs.ReadFile(source, name)
		if err != nil {
			return err
		}
		files["assets/"+name] = string(data)
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		for _, match := range builtinName.FindAllStringSubmatch(files[name], -1) {
			id, err := p.addBuiltin(files, match[1])
			if err != nil {
				return err
			}
			// With a UUID, a reference survives its file's renaming. A path in the code starts from the assets folder.
			files[name] = strings.NewReplacer(
				`"path": `+match[0], fmt.Sprintf(`"uuid": %q, "path": %q`, id, "../"+kitFolder+match[1]),
				match[0], fmt.Sprintf("%q", kitFolder+match[1])).Replace(files[name])
		}
	}
	for name := range files {
		if file, ok := strings.CutSuffix(name, ".meta"); ok {
			writeMeta(files, file) // The file's fingerprint may have changed.
		}
	}
	return nil
}

// addBuiltin copies a built-in file and those that it names, and returns its UUID.
func (p Project) addBuiltin(files map[string]string, name string) (id string, err error) {
	target, kind := "assets/"+kitFolder+name, path.Ext(name)
	if _, done := files[target]; !done {
		data, err := os.ReadFile(p.Origin.Abs(builtinFolders[0] + name))
		if errors.Is(err, fs.ErrNotExist) {
			data, err = os.ReadFile(p.Origin.Abs(builtinFolders[1] + name))
		}
		if err != nil {
			return "", err
		}
		files[target] = string(data)
		if kind == ".obj" || kind == ".mtl" || kind == ".effect" {
			// The copy is the user's to edit, and an effect's texture now lies beside it.
			files[target] = strings.ReplaceAll(generatedNote.ReplaceAllString(files[target], ""), `"builtin:`, `"`)
			for _, side := range sideFileName.FindAllString(files[target], -1) {
				if _, err := p.addBuiltin(files, side); err != nil {
					return "", err
				}
			}
		}
	}
	if kind == ".mtl" { // A material library is a part of its model, and has no identity of its own.
		return "", nil
	}
	return writeMeta(files, target), nil
}

// writeMeta writes a file's .meta, as docs/assets.md describes it. It keeps and returns the UUID, which is new if there was none.
func writeMeta(files map[string]string, name string) string {
	var old struct{ UUID string }
	_ = json.Unmarshal([]byte(files[name+".meta"]), &old) // There may be no such file yet.
	id := cmp.Or(old.UUID, uuid.NewString())
	files[name+".meta"] = fmt.Sprintf(metaFormat, id, strings.TrimPrefix(name, "assets/"), fingerprint.Of([]byte(files[name])))
	return id
}

const metaFormat = `{
  "version": 1,
  "uuid": %q,
  "path": %q,
  "content": %q
}
`
