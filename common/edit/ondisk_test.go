package edit

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/notice"
)

func TestSaveKeepsWhatItDidNotWrite(t *testing.T) {
	f, path := newFixture(t), filepath.Join(t.TempDir(), "mine.json")
	backups := func() (texts []string) {
		names, err := filepath.Glob(path + ".*.bak")
		require.NoError(t, err)
		for _, name := range names {
			texts = append(texts, readText(t, name))
		}
		return texts
	}
	heard := notice.Count()
	require.NoError(t, f.Save(writeText(t, path, "another scene")))
	assert.Equal(t, []string{"another scene"}, backups())
	require.Equal(t, heard+1, notice.Count())
	assert.Contains(t, notice.Recent()[len(notice.Recent())-1].Text, "mine.json.1.bak")

	require.NoError(t, newFixture(t).Save(path), "A script repeats its command.")
	f.Create(entity.None, "Crate", at(1))
	require.NoError(t, f.Save(path), "The document saves over its own file.")
	assert.Equal(t, heard+1, notice.Count())

	for _, text := range []string{"a hand edit", "another scene"} {
		require.NoError(t, f.Save(writeText(t, path, text)))
	}
	assert.Equal(t, []string{"another scene", "a hand edit"}, backups())

	require.NoError(t, os.Chmod(writeText(t, path, "locked"), 0o444))
	require.ErrorContains(t, f.Save(path), "read-only")
	assert.Equal(t, "locked", readText(t, path))
	assert.Len(t, backups(), 2)
}

func TestAChangeOnDiskIsReportedOnce(t *testing.T) {
	f, other, path := newFixture(t), newFixture(t), filepath.Join(t.TempDir(), "two.json")
	assert.False(t, f.ChangedOnDisk(), "It has no file.")
	require.NoError(t, f.Save(path))
	require.NoError(t, os.Chtimes(path, time.Time{}, time.Now().Add(time.Hour)))
	assert.False(t, f.ChangedOnDisk(), "It was only touched.")

	require.NoError(t, other.Open(path))
	other.Create(entity.None, "Crate", at(1))
	require.NoError(t, other.Save(path))
	assert.True(t, f.ChangedOnDisk())
	assert.False(t, f.ChangedOnDisk())

	require.NoError(t, f.Reload())
	f.frame()
	assert.Equal(t, other.text(), f.text())
	assert.False(t, f.Dirty())
}

func TestOpeningALevelInPlayLosesNoEdit(t *testing.T) {
	t.Setenv("CAIRN_CACHE", t.TempDir())
	dir := t.TempDir()
	level, path := writeText(t, filepath.Join(dir, "level.json"), sample(t)), filepath.Join(dir, "edited.json")
	f, stops := newFixture(t), 0
	f.OnStop(func() { stops++ })
	f.Create(entity.None, "Saved", at(1))
	require.NoError(t, f.Save(path))
	saved := f.text()
	f.Create(entity.None, "Unsaved", at(2))
	require.NoError(t, f.Autosave())
	edited, outline := f.text(), f.outline()

	f.Play()
	require.NoError(t, f.Open(level))
	f.frame()
	assert.NotEqual(t, outline, f.outline())
	assert.Equal(t, Playing, f.PlayState())
	assert.Equal(t, path, f.Path())
	assert.True(t, f.Dirty())
	assert.FileExists(t, f.backup.Path())
	assert.Contains(t, f.text(), "Unsaved", "A save in play writes the edited scene.")

	f.Stop()
	f.frame()
	assert.Equal(t, 1, stops)
	assert.Equal(t, edited, f.text())
	f.Undo()
	f.frame()
	assert.Equal(t, saved, f.text())
	f.Close()
}
