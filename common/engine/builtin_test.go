package engine

import (
	"bytes"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/sky"
)

func TestTheStockFilesAreTheCourtyards(t *testing.T) {
	stock := newBuiltinFiles(nil)
	names, err := fs.Glob(stock, "*")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		ours, err := fs.ReadFile(stock, name)
		require.NoError(t, err)
		theirs, err := fs.ReadFile(courtyard.Files(), name)
		require.NoError(t, err)
		assert.True(t, bytes.Equal(ours, theirs), "%s: run go generate ./common/engine", name)
	}
	assert.InDelta(t, 0, sky.Evening().SunDirection.Sub(courtyard.SunDirection()).Len(), 1e-6)
}

func TestAProgramsOwnFilesComeFirst(t *testing.T) {
	files := newBuiltinFiles(fstest.MapFS{"cube.obj": {Data: []byte("ours")}, "art/a.png": {}})
	data, err := fs.ReadFile(files, "cube.obj")
	require.NoError(t, err)
	assert.Equal(t, "ours", string(data))

	var names []string
	require.NoError(t, fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		names = append(names, name)
		return err
	}))
	assert.Equal(t, []string{".", "art", "art/a.png", "chime.wav", "cube.mtl", "cube.obj", "cylinder.mtl", "cylinder.obj", "orb.mtl", "orb.obj", "puff.png", "smoke.effect", "square.png"}, names)
}
