package steptest

import (
	"encoding/binary"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const game = "14-effects"

// rangeScene has a cairn 6.5 m ahead, and a bell that rings on the left.
func rangeScene(t *testing.T) string {
	path, err := filepath.Abs("../../../exercises/14-effects/fixtures/range.json")
	require.NoError(t, err)
	return path
}

func TestAHeadlessGameIsHeardTheSameEachTime(t *testing.T) {
	skipUnlessFull(t)
	const frames, headerBytes, samplesPerFrame = 70, 44, 800
	var mixes [2]string
	for i := range mixes {
		p := start(t, game, nil, "-headless", "-ui=false", "-size", "16x9", "-frames", "70", "-off", cheaply, "-scene", rangeScene(t), "-throw", "1", "-record", "mix.wav")
		_, stats := p.result()
		assert.EqualValues(t, 60, stats.Counters["score"])
		assert.NotContains(t, p.output.String(), noSound)
		mixes[i] = textOf(t, filepath.Join(p.cmd.Dir, "mix.wav"))
	}
	require.True(t, mixes[0] == mixes[1], "two runs differ")
	samples := make([][2]int16, frames*samplesPerFrame)
	require.Len(t, mixes[0], headerBytes+binary.Size(samples))
	_, err := binary.Decode([]byte(mixes[0][headerBytes:]), binary.LittleEndian, samples)
	require.NoError(t, err)
	var power [2]float64
	for _, sample := range samples[:20*samplesPerFrame] { // before the throw
		power[0], power[1] = power[0]+float64(sample[0])*float64(sample[0]), power[1]+float64(sample[1])*float64(sample[1])
	}
	assert.Greater(t, power[0], 9*power[1], "the bell is on the left")
}

func TestPlayingByHand(t *testing.T) {
	skipUnlessFull(t)
	a := newDesktop(t).open(t, game, "-validate", "-off", cheaply, "-scene", rangeScene(t), "-camera", "0,1.65,6,-6,-6")
	a.act("key Return")
	a.act("sleep 0.5")
	a.act("mousemove_relative 40 0") // with no button held
	a.act("click 1 sleep 1")
	a.act("keydown s sleep 0.5")
	a.do("keyup s")
	a.close()
	_, stats := a.result()
	assert.EqualValues(t, 60, stats.Counters["score"])
	assert.InDelta(t, 0, stats.Camera[3], 0.1)
	assert.Greater(t, stats.Camera[2], float32(6.5))
	assert.Empty(t, a.said(), "ALSA says nothing")
	assert.Equal(t, 1, strings.Count(a.output.String(), noSound))
}
