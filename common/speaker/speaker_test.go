package speaker

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/sound"
)

func TestARecordingLastsAsLongAsTheFrames(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mix.wav")
	s, err := Open(Config{File: path})
	require.NoError(t, err)
	for range 144 {
		s.Advance(1.0 / 144) // no whole number of samples
	}
	require.NoError(t, s.Close())
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	clip, err := sound.Decode(path, data)
	require.NoError(t, err)
	assert.InDelta(t, 1, clip.Seconds(), 2.0/sound.Rate)
}

func TestABadPathFailsAtOnce(t *testing.T) {
	_, err := Open(Config{File: filepath.Join(t.TempDir(), "gone", "mix.wav")})
	require.ErrorContains(t, err, "there is no folder")
	_, err = Open(Config{File: t.TempDir()})
	require.ErrorContains(t, err, "it is a folder")
}
