package asset

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/internal/base/wav"
)

func effectText(rate string) string {
	return fmt.Sprintf(`{"format": "cairn-effect", "version": 1, "rate": %s, "texture": "a.png"}`, rate)
}

func beepText(samples int) string { return string(wav.File(make([]byte, 2*samples), 1, 48000)) }

func TestSoundsAndEffectsAreAssetsOnlyOnRequest(t *testing.T) {
	f := newFixture(t, Config{}, "assets/a.effect", effectText("1"), "assets/a.wav", beepText(1))
	assert.Empty(t, f.Files())
	assert.NoFileExists(t, "assets/a.wav.meta")
	f.Import(f.Resolve("assets/a.wav"))
	assert.ErrorContains(t, f.results()[0].Err, "not a format")
}

func TestSoundsAndEffectsReload(t *testing.T) {
	f := newFixture(t, Config{Effects: true}, "assets/a.effect", effectText("1"), "assets/a.wav", beepText(480))
	effect, sound := f.Resolve("assets/a.effect"), f.Resolve("assets/a.wav")
	assert.Equal(t, []ID{effect, sound}, f.Files())
	f.Import(effect)
	f.Import(sound)
	first := f.results()
	assert.Equal(t, filepath.Join(f.root, "a.png"), first[0].Content.Effect.Texture)
	assert.InDelta(t, 0.01, first[1].Content.Sound.Seconds(), 1e-9)

	draft := *first[0].Content.Effect
	draft.Rate = 7
	require.NoError(t, f.Preview(effect, draft))
	assert.Equal(t, &Content{path: f.Path(effect), Effect: &draft, Unsaved: true}, f.results()[0].Content)
	draft.Rate = -1
	require.ErrorContains(t, f.Preview(effect, draft), "rate")

	f.put("assets/a.effect", effectText("20"))
	assert.EqualValues(t, 20, f.news()[0].Content.Effect.Rate)
	f.put("assets/a.wav", beepText(480)[:100])
	assert.ErrorContains(t, f.news()[0].Err, "a.wav: the sound is cut short")
}
