package workspace

import (
	"io/fs"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/internal/test/coursetest"
)

func TestCreateIsWholeOrNothing(t *testing.T) {
	c := coursetest.New(t, nil)
	dir := c.Abs("_work/a")
	require.Error(t, Create(dir, map[string]string{"x": "a file", "x/y": "and a folder"}))
	left, err := os.ReadDir(c.Abs(Folder))
	require.NoError(t, err)
	assert.Empty(t, left)

	require.NoError(t, Create(dir, map[string]string{"shaders/a.frag": "mine"}))
	require.ErrorIs(t, Create(dir, map[string]string{"shaders/a.frag": "new"}), fs.ErrExist)
	assert.Equal(t, "mine", coursetest.Read(t, c, "_work/a/shaders/a.frag"))
}

// The sample is frozen: every later version must read it.
func TestProgressOfVersion1(t *testing.T) {
	c := coursetest.New(t, coursetest.Files{
		recordPath: `{"version": 1, "progress": {"07-deferred": {"stage": 2}, "06-shadows-acne": {"passed": true, "hints": 3}}}`,
	})
	_, err := Note(c, "01-camera", func(p *Progress) { p.Passed = true })
	require.NoError(t, err)
	all, err := ReadProgress(c)
	require.NoError(t, err)
	assert.Equal(t, map[string]Progress{"07-deferred": {Stage: 2}, "06-shadows-acne": {Passed: true, Hints: 3}, "01-camera": {Passed: true}}, all)
}

func TestUnreadableProgressIsNotReplaced(t *testing.T) {
	for text, want := range map[string]string{`{"version": 2}`: "has version 2", `{"vers`: "mend it"} {
		c := coursetest.New(t, coursetest.Files{recordPath: text})
		_, err := Note(c, "01-camera", func(p *Progress) { p.Passed = true })
		assert.ErrorContains(t, err, recordPath)
		assert.ErrorContains(t, err, want)
		assert.Equal(t, text, coursetest.Read(t, c, recordPath))
	}
}

func TestAFolderGetsItsStepsAssets(t *testing.T) {
	c := coursetest.New(t, coursetest.Files{"steps/19-game/main.go": "package main", "steps/19-game/assets/levels/one.json": "{}"})
	step, err := c.Step("19")
	require.NoError(t, err)
	require.NoError(t, CreateFrom(c, step, Dir(c, step, ""), map[string]string{"main.go": "mine"}))
	assert.Equal(t, "mine", coursetest.Read(t, c, "_work/19-game/main.go"))
	assert.Equal(t, "{}", coursetest.Read(t, c, "_work/19-game/assets/levels/one.json"))
}
