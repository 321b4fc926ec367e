package stepdiff

import (
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/test/coursetest"
)

func twoSteps(t *testing.T) (*course.Course, []File) {
	c := coursetest.New(t, coursetest.Files{
		"steps/01-a/same.go": "same\n", "steps/02-b/same.go": "same\n",
		"steps/01-a/main.go": "one\n-- two\n", "steps/02-b/main.go": "one\n2\n3",
		"steps/01-a/README.md": "a", "steps/02-b/README.md": "b",
		"steps/01-a/old.go":         "old\n",
		"steps/02-b/shaders/a.frag": "new\n",
		"steps/02-b/blob":           "\x00",
		"steps/02-b/art/x.png":      "x",
		"steps/02-b/main_test.go":   "x",
	})
	files, err := Files(c.Steps[0], c.Steps[1])
	require.NoError(t, err)
	return c, files
}

func TestStat(t *testing.T) {
	_, files := twoSteps(t)
	assert.Equal(t, `blob            new       binary
main.go         changed    +2    -1
old.go          removed    +0    -1
shaders/a.frag  new        +1    -0
4 files, 3 lines added, 2 removed
`, Format{}.Stat(files))
}

func TestColor(t *testing.T) {
	_, files := twoSteps(t)
	colored := Format{Color: true}.Unified(files)
	assert.Contains(t, colored, "\x1b[1m--- steps/01-a/main.go\x1b[0m\n")
	assert.Contains(t, colored, "\n one\n\x1b[31m--- two\x1b[0m\n\x1b[32m+2\x1b[0m\n")
	assert.Equal(t, Format{}.Unified(files), regexp.MustCompile("\x1b.*?m").ReplaceAllString(colored, ""))
}

func TestAgreesWithPlainDiff(t *testing.T) {
	if version, _ := exec.Command("diff", "--version").Output(); !strings.Contains(string(version), "GNU") {
		t.Skip("needs GNU diff")
	}
	c, files := twoSteps(t)
	diff := exec.Command("diff", "-ruN", "-x", "README.md", "-x", "*.png", "-x", "*_test.go", "steps/01-a", "steps/02-b")
	diff.Dir, diff.Env = c.Root, append(diff.Environ(), "LC_ALL=C")
	out, _ := diff.Output() // it exits with 1 when files differ
	commandsAndDates := regexp.MustCompile(`(?m)^diff .*\n|\t.*$`)
	assert.Equal(t, commandsAndDates.ReplaceAllString(string(out), ""), Format{}.Unified(files))
}

func TestAStepOnTheEngineRemovesNothing(t *testing.T) {
	importing := coursetest.Importing
	c := coursetest.New(t, coursetest.Files{
		"steps/08-a/main.go": importing("main"), "steps/08-a/renderer.go": importing("main"),
		"steps/09-b/main.go": importing("main", "steps/09-b/post"), "steps/09-b/post/post.go": "// Package post blurs.\npackage post",
		"steps/10-c/main.go": importing("main", "steps/09-b/post", "steps/10-c/fog"), "steps/10-c/fog/fog.go": importing("fog"),
	})
	for i, feature := range []string{"post/post.go new", "fog/fog.go new"} {
		files, err := Files(c.Steps[i], c.Steps[i+1])
		require.NoError(t, err)
		var got []string
		for _, file := range files {
			got = append(got, file.Path+" "+string(file.Change))
		}
		assert.ElementsMatch(t, []string{"main.go changed", feature}, got)
	}

	packages, err := NewPackages(c, c.Steps[0], c.Steps[2])
	require.NoError(t, err)
	assert.Equal(t, []Package{{"steps/09-b/post", "Package post blurs.", true, "09-b"}}, packages, "the diff does not show a feature in between")
}

func TestEditsTurnOneTextIntoTheOther(t *testing.T) {
	text := rapid.StringMatching(`([a-p]?\n){0,30}[a-p]?`)
	rapid.Check(t, func(t *rapid.T) {
		before, after := text.Draw(t, "before"), text.Draw(t, "after")
		got, err := udiff.Apply(before, edits(before, after))
		require.NoError(t, err)
		assert.Equal(t, after, got)
	})
}

func TestManyChangesStayApart(t *testing.T) {
	const functions = 300
	var before, after strings.Builder
	for i := range functions {
		fmt.Fprintf(&before, "func f%d() {\n\told()\n}\n\n", i)
		fmt.Fprintf(&after, "func f%d() {\n\tnew()\n}\n\n", i)
	}
	var file File
	require.NoError(t, file.compare("a", "b", "moved\n"+before.String(), after.String()+"moved\n"))
	assert.Equal(t, functions+1, file.Added)
	assert.Equal(t, functions+1, file.Deleted)
}

func TestNewPackages(t *testing.T) {
	importing := coursetest.Importing
	c := coursetest.New(t, coursetest.Files{
		"steps/01-a/main.go":      importing("main", "common/gpu"),
		"steps/02-b/main.go":      importing("main", "common/scene"),
		"steps/02-b/main_test.go": importing("main", "common/ui"),
		"steps/03-c/main.go":      importing("main", "common/gpu", "common/scene", "common/ui"),
		"steps/04-d/main.go":      importing("main", "common/gone"),
		"common/gpu/gpu.go":       importing("gpu"),
		"common/scene/a.go":       "// A remark.\n" + importing("scene", "common/ecs", "internal/save"),
		"common/scene/doc.go":     "// Package scene holds\n// things. And more.\npackage scene",
		"common/scene/sub/sub.go": importing("sub", "common/ui"),
		"common/ecs/ecs.go":       "// Package ecs stores.\npackage ecs",
		"common/ui/ui.go":         "// Package ui draws.\npackage ui",
		"internal/save/save.go":   "package save",
	})
	list := func(earlier, later int) string {
		packages, err := NewPackages(c, c.Steps[earlier], c.Steps[later])
		require.NoError(t, err)
		return Format{}.Packages(packages, c.Steps[earlier], c.Steps[later])
	}
	assert.Equal(t, `Packages that 02-b uses, new since 01-a (* imported directly):
  common/ecs    Package ecs stores.
* common/scene  Package scene holds things.
`, list(0, 1))
	assert.Equal(t, `Packages that 03-c uses, new since 02-b (* imported directly):
* common/ui  Package ui draws.
`, list(1, 2), "common/gpu is back, not new")
	assert.Contains(t, list(0, 2), "Package ecs stores. (from 02-b)\n")
	assert.Contains(t, list(1, 1), "uses no package")

	_, err := NewPackages(c, c.Steps[2], c.Steps[3])
	assert.EqualError(t, err, "common/gone is imported but is not in the checkout")
}
