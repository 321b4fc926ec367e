package editor

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
)

func dirtyRig(t *testing.T) *rig {
	r := newRig(t)
	r.Document.Create(entity.None, "work", geom.Identity())
	r.frames(1)
	return r
}

func TestClosingAsksAndSavingNeverOverwritesUnasked(t *testing.T) {
	r, folder := dirtyRig(t), t.TempDir()
	path := filepath.Join(folder, "old.json")
	require.NoError(t, os.WriteFile(path, []byte("precious"), 0o600))

	r.Layer.SetHidden(true)
	require.False(t, r.mayClose())
	r.frames(3)
	r.click("button/Cancel")
	require.False(t, r.mayClose())
	r.frames(3)
	r.click("button/Save")
	r.enter(filepath.Join(folder, "no", "such"))
	assert.Contains(t, r.files.chooser.problem, "such.json")
	r.enter(folder)
	r.at("file/old.json")
	r.enter("old")
	text, _ := os.ReadFile(path)
	assert.Equal(t, "precious", string(text))
	assert.False(t, r.quit)

	r.click("button/Replace")
	text, _ = os.ReadFile(path)
	assert.Contains(t, string(text), `"work"`)
	assert.True(t, r.quit)
}

func TestNewAndOpenAsk(t *testing.T) {
	r, bad := dirtyRig(t), filepath.Join(t.TempDir(), "bad.json")
	require.NoError(t, os.WriteFile(bad, []byte("{\n]"), 0o600))
	r.press(input.KeyO, input.Control)
	r.click("button/Don't save")
	r.enter(bad)
	assert.Contains(t, r.files.chooser.problem, "bad.json:2")
	r.press(input.KeyEscape, 0)
	r.at("row/work")

	r.in.Dropped = []string{bad}
	r.frames(2)
	r.click("button/Cancel")
	assert.Empty(t, r.placed)

	r.press(input.KeyN, input.Control)
	assert.Equal(t, 1, r.world.Len())
	r.click("button/Don't save")
	assert.Zero(t, r.world.Len())
}

func TestSavingWhileHiddenOrRenaming(t *testing.T) {
	r, path := dirtyRig(t), filepath.Join(t.TempDir(), "scene.json")
	require.NoError(t, r.Document.Save(path))
	r.click("row/work")
	r.press(input.KeyF2, 0)
	r.frames(2)
	r.in.Add(input.Event{Kind: input.Type, Char: 'Ω'})
	r.frames(2)
	require.True(t, r.Document.Dirty(), "a name counts before Enter")
	r.press(input.KeyEnter, 0)

	r.Layer.SetHidden(true)
	r.frames(2)
	r.press(input.KeyS, input.Control)
	text, _ := os.ReadFile(path)
	assert.Contains(t, string(text), `"Ω"`)
}

func TestANewSceneIsNotSavedOverTheOldOnExit(t *testing.T) {
	r, path := dirtyRig(t), filepath.Join(t.TempDir(), "scene.json")
	r.SaveOnExit = &path
	require.True(t, r.mayClose())
	require.NoError(t, r.Document.Save(path))
	r.press(input.KeyN, input.Control)
	assert.Empty(t, path)
}

func autosaves(t *testing.T) []string {
	found, err := filepath.Glob(filepath.Join(os.Getenv("CAIRN_CACHE"), "*", "*", "*.json"))
	require.NoError(t, err)
	return found
}

func TestAutosaveComesWithTimeAndGoesWithConsent(t *testing.T) {
	r := dirtyRig(t)
	assert.Empty(t, autosaves(t))
	r.Update(autosaveSeconds)
	assert.Len(t, autosaves(t), 1)
	r.Close() // as after a signal
	assert.Len(t, autosaves(t), 1)

	r.mayClose()
	r.frames(3)
	r.click("button/Don't save")
	r.Close()
	assert.Empty(t, autosaves(t))
	assert.Empty(t, edit.Recoveries())
}
