package autosave

import (
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASlotHasOneOwnerAtATime(t *testing.T) {
	t.Setenv("CAIRN_CACHE", t.TempDir())
	slot, err := New(Scene)
	require.NoError(t, err)
	require.NoError(t, slot.Write("yard.json", []byte("{}")))
	_, err = Claim(slot.folder, Scene)
	require.ErrorContains(t, err, "held by another editor")
	assert.Empty(t, Orphans(Scene))

	slot.Release()
	require.Len(t, Orphans(Scene), 1)
	heir, err := Claim(slot.folder, Scene)
	require.NoError(t, err)
	assert.Empty(t, Orphans(Scene))
	require.NoError(t, heir.Remove())
	assert.NoDirExists(t, slot.folder)
}

func TestAFolderThatIsGoneCannotBeClaimed(t *testing.T) {
	_, err := Claim(filepath.Join(t.TempDir(), "gone"), Scene)
	assert.ErrorIs(t, err, fs.ErrNotExist)
}
