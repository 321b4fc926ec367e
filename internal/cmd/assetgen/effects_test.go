package main

import (
	"bytes"
	"encoding/binary"
	"io/fs"
	"os"
	"path"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/courtyard"
)

func TestCommittedEffectsAreUpToDate(t *testing.T) {
	const advice = "run go generate ./common/courtyard"
	folder := t.TempDir()
	require.NoError(t, generateEffects(folder))
	names, err := fs.Glob(os.DirFS(folder), "*")
	require.NoError(t, err)
	plain, _ := fs.Glob(courtyard.Files(), "*")
	all, _ := fs.Glob(courtyard.FilesWithEffects(), "*")
	require.ElementsMatch(t, append(plain, names...), all, advice)

	samples := func(data []byte) []int16 {
		values := make([]int16, len(data)/2)
		_, err := binary.Decode(data, binary.LittleEndian, values)
		require.NoError(t, err)
		return values
	}
	for _, name := range names {
		fresh, _ := fs.ReadFile(os.DirFS(folder), name)
		committed, err := fs.ReadFile(courtyard.FilesWithEffects(), name)
		require.NoError(t, err)
		switch {
		case bytes.Equal(fresh, committed):
		case path.Ext(name) == ".png":
			assert.LessOrEqual(t, pixelDifference(t, fresh, committed), 1, "%s: %s", name, advice)
		case path.Ext(name) == ".wav":
			assert.InDeltaSlice(t, samples(fresh), samples(committed), 1, "%s: %s", name, advice)
		default:
			assert.True(t, sameWords(expand(t, fresh), expand(t, committed)), "%s: %s", name, advice)
		}
	}
}
