package jukebox

import (
	"bytes"
	"image"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/sound"
	"github.com/cairn/cairn/internal/base/wav"
	"github.com/cairn/cairn/internal/test/enginetest"
)

const left, right = "builtin:left.wav", "builtin:right.wav" // Each is one second of 0.5 in one ear.

type studio struct {
	*enginetest.Lab
	decoded int        // how many files have been decoded whole
	last    [2]float64 // the latest sample of the mix
}

func newStudio(t *testing.T) *studio {
	steady := func(l, r float64) *fstest.MapFile {
		return &fstest.MapFile{Data: wav.File(bytes.Repeat(wav.AppendSample(wav.AppendSample(nil, l), r), sound.Rate), 2, sound.Rate)}
	}
	st, mixer, block := &studio{}, &sound.Mixer{Offline: true}, make([][2]float64, sound.Rate/50)
	t.Cleanup(mixer.CloseTracks)
	st.Lab = enginetest.NewWith(t, 1, 1, engine.Config{
		Builtin: fstest.MapFS{"left.wav": steady(0.5, 0), "right.wav": steady(0, 0.5)},
		Features: []engine.Feature{{
			Name: "audio", Switches: []string{"sound"},
			Decoders: []asset.Decoder{asset.NewDecoder(sound.Kind, sound.Supports, func(path string, data []byte) (*sound.Clip, error) {
				st.decoded++
				return sound.Decode(path, data)
			})},
			Install: func(s *engine.Scene) error {
				update := Install(s, func(p mgl32.Vec3, near, _ float32) sound.Levels { return sound.Levels{0, near / p.Len()} })
				s.AddSystem(engine.BeforeDraw, func(dt float32) {
					update(mixer, dt)
					mixer.SetPaused(s.Paused())
					mixer.Stream(block)
					st.last = block[len(block)-1]
				})
				return nil
			},
		}},
	})
	return st
}

// hears runs some seconds, and checks the last sample.
func (st *studio) hears(seconds, left, right float64, why string) {
	st.T.Helper()
	for range int(seconds*50 + 0.5) {
		st.Step(0.02)
	}
	assert.InDeltaSlice(st.T, []float64{left, right}, st.last[:], 2e-3, why)
}

func TestMusicLoopsAndCrossFades(t *testing.T) {
	st := newStudio(t)
	Music(st.Scene, left)
	st.hears(0.02, 0.5, 0, "It starts in the first frame.")
	st.Document.Play()
	st.Document.New()
	st.Document.Pause()
	Music(st.Scene, left)
	st.hears(2.04, 0.5, 0, "It loops, through a new level and a pause.")
	// The decoder is up to 0.68 s ahead, and allocates when it starts the file again. So measure just after a loop.
	assert.Zero(t, testing.AllocsPerRun(5, func() {
		Music(st.Scene, left)
		SetVolume(st.Scene, "music", 1)
		st.Step(0.02)
	}))
	Music(st.Scene, right).Fade(0.4).Once()
	st.hears(0.2, 0.3536, 0.3536, "half way through the cross-fade")
	st.hears(1, 0, 0, "It has ended.")
	Music(st.Scene, right)
	SetVolume(st.Scene, "music", 0.5)
	st.hears(0.1, 0, 0.25, "A piece that has ended can be played again.")
	Music(st.Scene, "")
	st.hears(1.6, 0, 0, "silence")
	assert.Zero(t, st.decoded)
}

type editor struct{}

func (editor) Hidden() bool               { return false }
func (editor) SetHidden(bool)             {}
func (editor) SceneArea() image.Rectangle { return image.Rectangle{} }

func TestTheEditorHearsMusicFromPlayToStop(t *testing.T) {
	st := newStudio(t)
	engine.Provide[engine.Editor](st.Scene, editor{})
	Music(st.Scene, left)
	for range 2 {
		st.hears(0.1, 0, 0, "while editing")
		st.Document.Play()
		st.hears(0.1, 0.5, 0, "Each Play starts with the opening piece.")
		Music(st.Scene, right).Fade(0)
		Play(st.Scene, right)
		st.hears(0.1, 0, 1, "the next piece, and a shot")
		st.Document.Stop()
	}
}

func TestShots(t *testing.T) {
	st := newStudio(t)
	Play(st.Scene, left).Volume(0.5)
	st.hears(0.04, 0.25, 0, "In a headless run, a new file plays in the second frame.")
	st.hears(1.1, 0, 0, "It plays once.")
	SetVolume(st.Scene, "voices", 0.5)
	Play(st.Scene, left).At(mgl32.Vec3{0, 0, 4}).Range(2, 10).Group("voices").Pitch(2)
	st.hears(0.02, 0, 0.25*0.5*0.5, "mono, at a distance, in a group")
	st.hears(0.6, 0, 0, "twice as fast")
	require.Equal(t, 1, st.decoded)

	st.Document.Play()
	st.Document.Pause()
	Play(st.Scene, left)
	Play(st.Scene, right).DuringPause()
	Play(st.Scene, "builtin:gone.wav")
	st.hears(0.5, 0, 0.5, "Only one plays during the pause.")
	st.Document.Play()
	st.hears(0.8, 0.5, 0, "The other has waited.")
	st.hears(5, 0, 0, "the end")
	assert.Empty(t, of(st.Scene).shots)
}
