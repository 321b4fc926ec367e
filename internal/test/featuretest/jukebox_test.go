package featuretest

import (
	"bytes"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/jukebox"
	"github.com/cairn/cairn/common/sound"
	"github.com/cairn/cairn/common/speaker"
	"github.com/cairn/cairn/internal/test/enginetest"
	"github.com/cairn/cairn/steps/14-effects/audio"
)

func TestARecordingIsTheSameEveryTime(t *testing.T) {
	record := func() []byte {
		l := enginetest.New(t, 1, 1, audio.Feature())
		path := l.WriteFile(".wav", nil)
		out, err := speaker.Open(speaker.Config{File: path})
		require.NoError(t, err)
		update := jukebox.Install(l.Scene, func(mgl32.Vec3, float32, float32) sound.Levels { return sound.Levels{} })
		l.AddSystem(engine.BeforeDraw, func(dt float32) { update(&out.Mixer, dt) }, out.Advance)
		for _, name := range []string{"builtin:fanfare.wav", "builtin:crackle.wav"} {
			jukebox.Music(l.Scene, name)
			jukebox.Play(l.Scene, "builtin:knock.wav")
			for range 150 {
				l.Step(engine.FixedStep)
			}
		}
		require.NoError(t, out.Close())
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		return data
	}
	first := record()
	assert.NotEqual(t, make([]byte, 400), first[100:500], "The music is there from the first frame.")
	assert.True(t, bytes.Equal(first, record()))
}
