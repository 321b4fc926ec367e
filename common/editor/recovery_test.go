package editor

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/edit"
)

func TestAnotherProjectsAutosaveWaitsUntilItsSceneIsOpened(t *testing.T) {
	r, project, other := newRig(t), t.TempDir(), t.TempDir()
	const scene = `{"format": "cairn-scene", "version": 2, "entities": []}`
	ours, theirs, deleted := filepath.Join(project, "a.json"), filepath.Join(other, "b.json"), filepath.Join(other, "c.json")
	require.NoError(t, os.WriteFile(ours, []byte(scene), 0o600))
	require.NoError(t, os.WriteFile(theirs, []byte(scene), 0o600))
	for _, origin := range []string{ours, theirs, deleted, ""} {
		crash := filepath.Join(os.Getenv("CAIRN_CACHE"), "autosave", "run-"+filepath.Base(origin))
		require.NoError(t, os.MkdirAll(crash, 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(crash, "origin"), []byte(origin), 0o600))
		require.NoError(t, os.WriteFile(filepath.Join(crash, "scene.json"), []byte(scene), 0o600))
	}
	var lesson files
	lesson.findRecoveries("")
	assert.Len(t, lesson.recoveries, 4, "A program with no project offers them all.")

	r.files.findRecoveries(filepath.Join(project, "assets"))
	r.frames(3)
	var offered []string
	for _, recovery := range r.files.recoveries {
		offered = append(offered, recovery.Path)
	}
	assert.ElementsMatch(t, []string{ours, deleted, ""}, offered)
	r.click("button/Later")

	t.Chdir(other)
	require.NoError(t, r.Document.Open("b.json"))
	r.frames(3)
	r.click("button/Restore")
	r.frames(2)
	assert.True(t, r.Document.Dirty())
	assert.Equal(t, theirs, r.Document.Path())
	assert.Len(t, edit.Recoveries(), 3)
}
