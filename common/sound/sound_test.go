package sound

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/cmplx"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/internal/base/wav"
)

var full = Levels{1, 1}

// tones is 0.3 s of 440 Hz at a half on the left, and 880 Hz at a quarter on the right.
// The files in testdata are the same at 44,100 Hz, through oggenc and lame.
func tones(rate int) []byte {
	var data []byte
	for i := range rate * 3 / 10 {
		turns := 2 * math.Pi * float64(i) / float64(rate)
		data = wav.AppendSample(wav.AppendSample(data, math.Sin(440*turns)/2), math.Sin(880*turns)/4)
	}
	return wav.File(data, 2, rate)
}

func samples(t *testing.T) map[string][]byte {
	files := map[string][]byte{"48000.wav": tones(Rate), "8000.wav": tones(8000), "96000.wav": tones(96000)}
	for _, name := range []string{"tones.ogg", "tones.mp3"} {
		data, err := os.ReadFile("testdata/" + name)
		require.NoError(t, err)
		files[name] = data
	}
	return files
}

// take returns the next seconds of a mix.
func take(m *Mixer, seconds float64) [][2]float64 {
	mix := make([][2]float64, int(seconds*Rate))
	m.Stream(mix)
	return mix
}

// amplitude returns how much of a frequency one ear has.
func amplitude(mix [][2]float64, ear int, hertz float64) float64 {
	var sum complex128
	for i, sample := range mix {
		sum += cmplx.Rect(sample[ear], 2*math.Pi*hertz*float64(i)/Rate)
	}
	return 2 * cmplx.Abs(sum) / float64(len(mix))
}

func TestEveryFormatKeepsPitchLevelAndSides(t *testing.T) {
	for name, data := range samples(t) {
		clip, err := Decode(name, data)
		require.NoError(t, err)
		assert.InDelta(t, 0.3, clip.Seconds(), 1e-4, name)
		var m Mixer
		m.Play(clip, PlayOptions{Levels: full})
		take(&m, 0.1)
		mix := take(&m, 0.1)
		assert.InDeltaSlice(t, []float64{0.5, 0, 0, 0.25},
			[]float64{amplitude(mix, 0, 440), amplitude(mix, 0, 880), amplitude(mix, 1, 440), amplitude(mix, 1, 880)}, 0.04, name)
	}
}

func TestBrokenFilesSayWhy(t *testing.T) {
	files := samples(t)
	patched := func(offset int, value uint16) []byte {
		data := tones(Rate)
		binary.LittleEndian.PutUint16(data[offset:], value)
		return data
	}
	for want, data := range map[string][]byte{
		"not WAV, FLAC, Ogg":       []byte("<html>"),
		"MP4 or AAC":               []byte("\x00\x00\x00\x20ftypM4A "),
		"holds no sound":           wav.File(nil, 1, Rate),
		"WAV file .* unusual":      patched(20, 0x161),
		"sample rate of 5 Hz":      patched(24, 5),
		"longer than 10 minutes":   wav.File(make([]byte, 2*601*lowestRate), 1, lowestRate),
		"not a finite number":      slices.Concat(wav.File(nil, 1, Rate)[:20], []byte("\x03\x00\x01\x00\x80\xbb\x00\x00\x00\xee\x02\x00\x04\x00\x20\x00data\x04\x00\x00\x00\xff\xff\xff\xff")),
		"Ogg file is cut short":    files["tones.ogg"][:200],
		"neither Vorbis nor Opus":  bytes.Replace(files["tones.ogg"], []byte("\x01vorbis"), []byte("Speex  "), 1),
		"none of it can be played": []byte("ID3 and no more"),
	} {
		_, err := Decode("a.wav", data)
		require.Error(t, err, want)
		assert.Regexp(t, `^a\.wav: .*`+want+`.*$`, err.Error())
	}
}

func TestDamageNeverPanicsOrHangs(t *testing.T) {
	files := samples(t)
	for _, name := range []string{"48000.wav", "tones.ogg", "tones.mp3"} {
		for at := 1; at < len(files[name]); at += 1 + at/2 {
			flipped := append([]byte{}, files[name]...)
			flipped[at] ^= 0xff
			for _, data := range [][]byte{files[name][:at], flipped} {
				if clip, err := Decode(name, data); err != nil {
					assert.Regexp(t, "^"+name+": [^\n]+$", err.Error())
				} else {
					assert.Positive(t, clip.Seconds())
				}
			}
		}
	}
}

func decodedTones(t *testing.T) *Clip {
	clip, err := Decode("a.wav", tones(Rate))
	require.NoError(t, err)
	return clip
}

func TestVoicesAddUpAndEnd(t *testing.T) {
	var m Mixer
	clip := decodedTones(t)
	m.Play(clip, PlayOptions{Levels: Levels{0.5, 0}})
	loop := m.Play(clip, PlayOptions{Levels: Levels{0, 1}, Pitch: 1.5, Loop: true, Mono: true})
	m.Play(clip, PlayOptions{Levels: Levels{float32(math.NaN()), 1}})
	mix := take(&m, 0.1)
	assert.InDeltaSlice(t, []float64{0.25, 0.25, 0.125}, []float64{amplitude(mix, 0, 440), amplitude(mix, 1, 660), amplitude(mix, 1, 1320)}, 0.002)

	take(&m, 1)
	assert.Equal(t, []*Voice{loop}, m.voices)
	assert.Zero(t, testing.AllocsPerRun(3, func() { m.Stream(mix) }))
	loop.Stop()
	loop.SetLevels(full)
	take(&m, 0.1)
	assert.Empty(t, m.voices)
}

func TestLevelsChangeWithoutAClick(t *testing.T) {
	var m Mixer
	m.Play(&Clip{samples: [][2]float32{{1, 1}}}, PlayOptions{Loop: true}).SetLevels(full)
	mix := take(&m, 0.05)
	for i := 1; i < len(mix); i++ {
		require.Less(t, mix[i][0]-mix[i-1][0], 0.005)
	}
	assert.InDelta(t, 1, mix[len(mix)-1][0], 0.001)
}

func TestTheQuietestMakesWayButNeverALoop(t *testing.T) {
	var m Mixer
	clip := decodedTones(t)
	var kept []*Voice
	for range 2 * maxVoices {
		kept = append(kept, m.Play(clip, PlayOptions{Loop: true}))
	}
	kept = append(kept, m.Play(clip, PlayOptions{Levels: full}))
	m.Play(clip, PlayOptions{Levels: Levels{0.1, 0.1}})
	for range maxVoices - 1 {
		kept = append(kept, m.Play(clip, PlayOptions{Levels: full}))
	}
	assert.True(t, slices.Equal(kept, m.voices))
}

// ramp is a clip of one second, whose value is the time.
func ramp() *Clip {
	clip := &Clip{samples: make([][2]float32, Rate)}
	for i := range clip.samples {
		clip.samples[i][0] = float32(i) / Rate
	}
	return clip
}

func lastOf(mix [][2]float64) float64 { return mix[len(mix)-1][0] }

func TestASilentVoiceKeepsTime(t *testing.T) {
	var m Mixer
	loop := m.Play(ramp(), PlayOptions{Loop: true})
	m.Play(ramp(), PlayOptions{})
	take(&m, 2.25)
	assert.Equal(t, []*Voice{loop}, m.voices)
	loop.SetLevels(full)
	assert.InDelta(t, 0.5, lastOf(take(&m, 0.25)), 1e-3)
}

func TestAPausedVoiceGoesOnFromWhereItWas(t *testing.T) {
	var m Mixer
	m.Play(ramp(), PlayOptions{Levels: full})
	take(&m, 0.25)
	m.SetPaused(true)
	mix := take(&m, 5)
	assert.InDelta(t, 0.25, mix[0][0], 0.005, "it fades")
	assert.Zero(t, mix[Rate/10][0])
	late := m.Play(ramp(), PlayOptions{Levels: full})
	assert.Zero(t, lastOf(take(&m, 0.01)), "one that is started in a pause waits")
	late.Stop()
	m.SetPaused(false)
	assert.InDelta(t, 0.5, lastOf(take(&m, 0.25)), 0.06, "but for the time that it took to fade")
}
