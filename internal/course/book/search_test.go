package book

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/internal/test/coursetest"
)

func topicsOf(t *testing.T, site Site) (topics []topic) {
	_, list, _ := strings.Cut(string(site[indexAddress]), "=")
	require.NoError(t, json.NewDecoder(strings.NewReader(list)).Decode(&topics))
	return topics
}

// searchable is withChapters, and a glossary and symbols to find.
func searchable() coursetest.Files {
	const camera = "package main\n\n// View looks.\nfunc (c *Camera) View() {\n\tbody()\n}\n\nconst (\n\tnear = 1\n\tfar  = 2 // metres\n)\n"
	files := coursetest.Files{
		glossaryPath: "# Glossary\n\n### Depth bias\n\nAn offset that prevents *shadow acne*.\n\n### Fence\n\nThe CPU waits on a `<fence>`.\n",
		"docs/a.md":  "# A\n\n## Stripes\n\nAdd some depth bias, and then more depth bias.\n\n| Flag |\n| - |\n| `-off` |\n",

		"steps/01-camera/camera.go":      camera,
		"steps/08-effects/camera.go":     camera,
		"steps/08-effects/sky.frag":      "// Haze fades.\r\nfloat haze(float d) {\r\n\treturn d;\r\n}\r\n",
		"steps/08-effects/light_test.go": "package main\n\nfunc TestLight() {}\n",
	}
	maps.Copy(files, withChapters)
	return files
}

func TestTheIndex(t *testing.T) {
	site, err := Build(smallCourse(t, searchable()))
	require.NoError(t, err)
	topics := topicsOf(t, site)
	for title, want := range map[string][]topic{
		"Depth bias":  {{"Glossary", "Depth bias", "", "docs/glossary.html#depth-bias", "An offset that prevents shadow acne."}},
		"Stripes":     {{"Manual", "Stripes", "A", "docs/a.html#stripes", "Add some depth bias, and then more depth bias. Flag -off"}},
		"Sparks":      {{"Lesson", "Sparks", "08 Effects · Sparks", "steps/08-effects/1-sparks.html", "Data flows."}},
		"Camera.View": {{"Go", "Camera.View", "steps/01-camera/camera.go", "source/steps/01-camera/camera.go.html?lines=3-6#L3", "View looks. func (c *Camera) View() {"}},
		"far":         {{"Go", "far", "steps/01-camera/camera.go", "source/steps/01-camera/camera.go.html?lines=10-10#L10", "far = 2 metres"}},
		"haze":        {{"GLSL", "haze", "steps/08-effects/sky.frag", "source/steps/08-effects/sky.frag.html?lines=1-4#L1", "Haze fades. float haze(float d) {"}},
		"TestLight":   {},
	} {
		assert.Equal(t, want, slices.DeleteFunc(slices.Clone(topics), func(t topic) bool { return t.Title != title }))
	}
}
