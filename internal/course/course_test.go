package course_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/test/coursetest"
)

func TestFind(t *testing.T) {
	c := coursetest.New(t, coursetest.Files{
		"steps/10-fog/main.go":    "",
		"steps/01-camera/main.go": "",
		"steps/02-notes.txt":      "",
		"steps/scratch/main.go":   "",
		"game/go.mod":             "module " + course.Module + "-game\n",
	})
	assert.Equal(t, []course.Step{
		{Number: 1, Name: "01-camera", Dir: c.Abs("steps/01-camera")},
		{Number: 10, Name: "10-fog", Dir: c.Abs("steps/10-fog")},
	}, c.Steps)

	for _, dir := range []string{"steps/10-fog", "game"} {
		found, err := course.Find(c.Abs(dir))
		require.NoError(t, err)
		assert.Equal(t, c, found)
	}

	_, err := course.Find(t.TempDir())
	require.ErrorContains(t, err, "not inside a Cairn checkout")

	coursetest.Write(t, c.Root, coursetest.Files{"steps/01-copy/main.go": ""})
	_, err = course.Find(c.Root)
	assert.EqualError(t, err, "steps/01-camera and steps/01-copy have the same number")
}

func TestNoStepIsAChangeToThePrologue(t *testing.T) {
	c := coursetest.New(t, coursetest.Files{"steps/00-vulkan/main.go": "", "steps/01-camera/main.go": "", "steps/02-lights/main.go": ""})
	for i, want := range []bool{false, false, true} {
		_, ok := c.Previous(c.Steps[i])
		assert.Equal(t, want, ok, c.Steps[i].Name)
	}
}

func TestStepNames(t *testing.T) {
	c := coursetest.New(t, coursetest.Files{"steps/01-camera/main.go": "", "steps/02-lights/main.go": ""})
	for _, name := range []string{"2", "02", "02-lights", "steps/02-lights/", "./steps/02-lights", c.Steps[1].Dir} {
		step, err := c.Step(name)
		require.NoError(t, err, name)
		assert.Equal(t, c.Steps[1], step, name)
	}
	for _, name := range []string{"", "3", "0", "02-light", "steps", "-2"} {
		_, err := c.Step(name)
		require.ErrorContains(t, err, "the steps are 01-camera, 02-lights", name)
	}

	previous, ok := c.Previous(c.Steps[1])
	assert.True(t, ok)
	assert.Equal(t, c.Steps[0], previous)
	_, ok = c.Previous(c.Steps[0])
	assert.False(t, ok)
}

func TestSources(t *testing.T) {
	c := coursetest.New(t, coursetest.Files{
		"common/a/a.go":          "// Package a is first.\n" + coursetest.Importing("a", "common/b") + `import "fmt"`,
		"common/a/a_test.go":     "package a",
		"common/a/gen.go":        "//go:build ignore\n\npackage main",
		"common/a/testdata/x.go": "not Go",
		"broken/b.go":            "package b\nimport fmt\n",
	})
	sources, err := c.Sources("common")
	require.NoError(t, err)
	assert.Equal(t, []course.Source{
		{Path: "common/a/a.go", Doc: "Package a is first.\n", Imports: []course.Import{{Path: "common/b", Line: 3}}},
		{Path: "common/a/a_test.go", Test: true},
		{Path: "common/a/gen.go", Ignored: true},
	}, sources)

	_, err = c.Sources("broken")
	assert.ErrorContains(t, err, "broken/b.go:2:")
}
