package editor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
)

func TestASceneThatChangesOnDisk(t *testing.T) {
	r, path := newRig(t), filepath.Join(t.TempDir(), "two.json")
	r.spawn(entity.None, "First", geom.Identity())
	require.NoError(t, r.Document.Save(path))
	read := func(path string) string {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		return string(data)
	}
	saved := read(path)
	editByHand := func(name string) {
		require.NoError(t, os.WriteFile(path, []byte(strings.Replace(saved, "First", name, 1)), 0o600))
	}
	root := func() entity.ID { return r.world.FirstChild(entity.None) }

	editByHand("By hand")
	r.frames(80)
	assert.Equal(t, "By hand", r.Document.Name(root()), "With nothing unsaved, it is reloaded.")

	r.Document.Rename(root(), "Mine")
	editByHand("From the other editor")
	r.press(input.KeyS, input.Control)
	assert.Contains(t, read(path), "From the other editor", "Saving asks first.")
	r.click("button/Keep mine")
	r.press(input.KeyS, input.Control)
	assert.Contains(t, read(path), "Mine")
	assert.Contains(t, read(path+".1.bak"), "From the other editor")

	r.Document.Rename(root(), "Mine again")
	editByHand("Pulled")
	r.frames(80)
	assert.Equal(t, "Mine again", r.Document.Name(root()))
	r.click("button/Reload")
	r.frames(2)
	assert.Equal(t, "Pulled", r.Document.Name(root()))
}
