package main

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/internal/test/coursetest"
)

func TestDiffFollowsTheLesson(t *testing.T) {
	c := coursetest.New(t, coursetest.Files{
		"steps/01-a/main.go":           "package main\n",
		"steps/02-b/main.go":           "package main // done\n",
		"steps/02-b/zenith.go":         "package main\n",
		"steps/02-b/added.go":          "package main\n",
		"steps/02-b/shaders/mesh.frag": "void main() {}\n",
		"steps/02-b/README.md":         "| `zenith.go` | new | a |\r\n| [`shaders/mesh.frag`](shaders/mesh.frag) | new | b |\r\n| `main.go` | changed | c |\r\n",
		"steps/02-b/1-sky.md":          "This chapter shows no code.\n",
		"steps/02-b/2-mesh.md":         "<!-- snippet: added.go A B -->\r\n<!-- edit 2: main.go -->\r\n<!-- edit 2: added.go -->\r\n",

		"exercises/02-b/check.yaml":                  "version: 1\nstages: [{name: sky, runs: [{name: a}]}, {name: mesh, runs: [{name: b}]}]\n",
		"exercises/02-b/stages/1-sky/stage.yaml":     "version: 1\ntake: [zenith.go]\n",
		"exercises/02-b/stages/1-sky/_files/main.go": "package main // half done\n",
	})
	t.Chdir(c.Root)
	newName := regexp.MustCompile(`(?m)^\+\+\+ [^/]+/[^/]+/(.*)`)
	for line, want := range map[string][]string{
		"diff 2":                             {"zenith.go", "shaders/mesh.frag", "main.go", "added.go"},
		"diff 2 1":                           {"zenith.go", "shaders/mesh.frag", "main.go", "added.go"},
		"diff 1 2 main.go zenith.go":         {"zenith.go", "main.go"},
		"diff 2 mesh.frag":                   {"shaders/mesh.frag"},
		"diff 2 shaders/":                    {"shaders/mesh.frag"},
		"diff 2 ./_work/02-b/main.go":        {"main.go"},
		"diff 2 -stage 1":                    {"zenith.go", "main.go"},
		"diff 2 -stage mesh":                 {"added.go", "main.go", "shaders/mesh.frag"},
		"diff 2 -stage 2 steps/02-b/main.go": {"main.go"},
	} {
		code, stdout, stderr := cairn(line)
		assert.Equal(t, exitSuccess, code, "%s: %s", line, stderr)
		var shown []string
		for _, match := range newName.FindAllStringSubmatch(stdout, -1) {
			shown = append(shown, match[1])
		}
		assert.Equal(t, want, shown, line)
	}
	_, stdout, _ := cairn("diff 2 -stage 2 main.go")
	assert.Equal(t, "--- 02-b/1-sky/main.go\n+++ 02-b/2-mesh/main.go\n@@ -1 +1 @@\n-package main // half done\n+package main // done\n", stdout)
}

func TestDiffDoesNotTakeALearnersFolderForTheStep(t *testing.T) {
	c := coursetest.New(t, coursetest.Files{"steps/01-a/main.go": "package main\n", "_work/01-a/main.go": "package main // mine\n"})
	t.Chdir(c.Root)
	code, stdout, stderr := cairn("diff 1 _work/01-a")
	assert.Equal(t, exitUsage, code)
	assert.Empty(t, stdout)
	assert.Contains(t, stderr, "diff -ru _work/01-a steps/01-a")
}
