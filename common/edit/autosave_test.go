package edit

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// editing returns an editor that has autosaved a change to the file at path.
func editing(t *testing.T, path, name string) *fixture {
	f := newFixture(t)
	require.NoError(t, f.Open(path))
	require.NoError(t, f.Autosave())
	require.Nil(t, f.backup, "there is no work to lose")
	f.Rename(f.named("Küche"), name)
	require.NoError(t, f.Autosave())
	return f
}

func TestAutosaveOutlivesOnlyACrash(t *testing.T) {
	t.Setenv("CAIRN_CACHE", t.TempDir())
	path := writeText(t, filepath.Join(t.TempDir(), "a.json"), sample(t))
	crashing, running := editing(t, path, "lost"), editing(t, path, "busy")
	assert.Empty(t, Recoveries(), "both are running")
	crashing.backup.Release()
	running.Close()

	next := editing(t, path, "other")
	require.NoError(t, next.Save(path))
	next.New()
	next.frame()
	found := Recoveries()
	require.Len(t, found, 1, "other work does not cost it")
	assert.Equal(t, path, found[0].Path)

	require.NoError(t, next.Restore(found[0]))
	next.frame()
	assert.True(t, next.Dirty())
	assert.Error(t, found[0].Discard(), "it is in use again")
	require.NoError(t, next.Save(next.Path()))
	assert.Equal(t, strings.Replace(sample(t), "Küche", "lost", 1), readText(t, path))
	assert.NoDirExists(t, found[0].folder)
}

func TestDiscard(t *testing.T) {
	t.Setenv("CAIRN_CACHE", t.TempDir())
	editing(t, writeText(t, filepath.Join(t.TempDir(), "a.json"), sample(t)), "lost").backup.Release()
	require.NoError(t, Recoveries()[0].Discard())
	assert.Empty(t, Recoveries())
}
