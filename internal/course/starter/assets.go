package starter

import (
	"fmt"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/cairn/cairn/internal/base/fingerprint"
)

const (
	gameFolder      = "examples/game"
	courtyardFolder = "common/courtyard/files" // the game's assets are copied from here
)

var (
	assetName     = regexp.MustCompile(`\b\w+\.(obj|mtl|glb|png|effect|wav)\b`)
	generatedNote = regexp.MustCompile(`^# Written by .*\n+`)
)

// addAssets adds the courtyard's files that the game's code and level name, and
// those that they name in turn. Each importable one gets a .meta with a new UUID.
func (p Project) addAssets(files map[string]string) error {
	var wanted, withUUIDs []string
	for _, content := range files {
		wanted = append(wanted, assetName.FindAllString(content, -1)...)
	}
	scenes := slices.DeleteFunc(slices.Collect(maps.Keys(files)), func(name string) bool { return path.Ext(name) != ".json" })

	for i := 0; i < len(wanted); i++ {
		name, kind := wanted[i], path.Ext(wanted[i])
		if _, done := files["assets/"+name]; done {
			continue
		}
		data, err := os.ReadFile(p.Origin.Abs(courtyardFolder + "/" + name))
		if err != nil {
			return err
		}
		content := string(data)
		if kind == ".obj" || kind == ".mtl" || kind == ".effect" {
			// The copy is the user's to edit, and an effect's texture now lies beside it.
			content = strings.ReplaceAll(generatedNote.ReplaceAllString(content, ""), `"builtin:`, `"`)
			wanted = append(wanted, assetName.FindAllString(content, -1)...)
		}
		files["assets/"+name] = content
		if kind != ".mtl" { // A material library is a part of its model, and has no identity of its own.
			id := uuid.NewString()
			files["assets/"+name+".meta"] = fmt.Sprintf(metaFormat, id, name, fingerprint.Of([]byte(content)))
			reference := fmt.Sprintf(`"path": %q`, name)
			withUUIDs = append(withUUIDs, reference, fmt.Sprintf(`"uuid": %q, %s`, id, reference))
		}
	}

	// With UUIDs, the level's references survive a file's renaming.
	for _, name := range scenes {
		files[name] = strings.NewReplacer(withUUIDs...).Replace(files[name])
	}
	return nil
}

// metaFormat is a .meta file, as docs/assets.md describes it.
const metaFormat = `{
  "version": 1,
  "uuid": %q,
  "path": %q,
  "content": %q
}
`
