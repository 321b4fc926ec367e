package audio

import (
	"encoding/binary"
	"math"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/sound"
	"github.com/cairn/cairn/common/speaker"
	"github.com/cairn/cairn/internal/base/wav"
	"github.com/cairn/cairn/internal/test/enginetest"
)

type bench struct{ *enginetest.Lab }

func newBench(t *testing.T) bench { return bench{enginetest.New(t, 1, 1, Feature())} }

// hear plays a steady sound at a place, and returns the level of each ear at the end of the written mix.
func (b bench) hear(at mgl32.Vec3, options PlayOptions, then ...func()) (left, right float64) {
	const steady = 0.5
	path := b.WriteFile(".wav", nil)
	out, err := speaker.Open(speaker.Config{File: path})
	require.NoError(b.T, err)
	defer b.Clear()
	options.Loop = true
	b.Spawn(entity.None, geom.At(at), Play(b.Scene, b.WriteFile(".wav", wav.File(wav.AppendSample(nil, steady), 1, sound.Rate)), options))
	b.Load()
	b.Entities.Update()
	mix(b.Scene, out, 0.1)
	for _, change := range then {
		change()
		mix(b.Scene, out, 0.1)
	}
	require.NoError(b.T, out.Close())
	data, err := os.ReadFile(path)
	require.NoError(b.T, err)
	var last [2]int16
	_, err = binary.Decode(data[len(data)-4:], binary.LittleEndian, &last)
	require.NoError(b.T, err)
	return float64(last[0]) / math.MaxInt16 / steady, float64(last[1]) / math.MaxInt16 / steady
}

func TestPanning(t *testing.T) {
	b := newBench(t)
	left, right := b.hear(mgl32.Vec3{-3, 0, 0}, DefaultOptions())
	assert.Greater(t, left, 6*right, "A source on the left is louder on the left.")
	left, right = b.hear(mgl32.Vec3{0, 0, -3}, DefaultOptions())
	assert.InDelta(t, left, right, 1e-3, "One that is ahead is as loud in both ears.")
	left, right = b.hear(mgl32.Vec3{0, 0, -3}, DefaultOptions(), func() { b.Camera.Turn(-90, 0) })
	assert.Greater(t, right, 6*left, "When the listener turns left, what was ahead is on the right.")

	for degrees := float32(0); degrees < 360; degrees += 45 {
		b.Camera.Yaw = degrees
		assert.InDelta(t, 1, math.Hypot(b.hear(mgl32.Vec3{0, 0, -3}, DefaultOptions())), 1e-3, "The power is the same from every side.")
	}
}

func TestLevelFallsWithDistance(t *testing.T) {
	b := newBench(t)
	options := PlayOptions{Volume: 0.8, Near: 2, Far: 80}
	for metres, fraction := range map[float32]float64{0: 1, 1: 1, 2: 1, 4: 0.5, 8: 0.25, 60: 1.0 / 30, 70: 0.5 / 35, 80: 0, 500: 0} {
		assert.InDelta(t, 0.8*fraction, math.Hypot(b.hear(mgl32.Vec3{0, 0, -metres}, options)), 2e-4, "The level at %g m.", metres)
	}
	options.Everywhere = true
	left, right := b.hear(mgl32.Vec3{500, 0, 0}, options)
	assert.InDeltaSlice(t, []float64{0.8, 0.8}, []float64{left, right}, 2e-4)
	assert.Zero(t, math.Hypot(b.hear(mgl32.Vec3{}, options, b.Clear)), "A sound ends with its entity.")
}
