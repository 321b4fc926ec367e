package host

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/gpu"
)

func TestMedianSkipsTheWarmUp(t *testing.T) {
	s := newSeries()
	assert.Zero(t, s.median())
	for i := range 2*warmUpFrames + 1 {
		s.add(float64(i))
	}
	assert.EqualValues(t, 15, s.median())
	s.add(15 + 120)
	assert.EqualValues(t, 25, s.mean(), "One slow frame in twelve shows in the mean.")
	for range maxSamples {
		s.add(7)
	}
	assert.EqualValues(t, 7, s.median())
}

var escaped *[64]byte

func TestAllocationsAreCounted(t *testing.T) {
	r := newRecorder()
	h := Host{recorder: r}
	for range 40 {
		h.nextFrame(time.Millisecond)
		for range 3 {
			escaped = new([64]byte)
		}
		r.endFrame(0, gpu.Timings{})
	}
	assert.EqualValues(t, 3, r.allocs.median())
	assert.NotNil(t, escaped)
}

func TestThe99thPercentileSeesRareHitches(t *testing.T) {
	s := newSeries()
	for range warmUpFrames {
		s.add(5000)
	}
	for i := range 1000 {
		s.add(float64(i * 7 % 1000)) // 0 to 999, shuffled
	}
	assert.EqualValues(t, 990, s.percentile(99))
}

func TestPassesOfOneNameAreAddedUp(t *testing.T) {
	r := newRecorder()
	r.endFrame(0, gpu.Timings{Passes: []gpu.PassTiming{
		{Name: "shadows", Time: time.Millisecond}, {Name: "sky", Time: 4 * time.Millisecond}, {Name: "shadows", Time: 2 * time.Millisecond},
	}})
	assert.Equal(t, []string{"shadows", "sky"}, r.passOrder)
	assert.EqualValues(t, 3, r.passes["shadows"].median())
	assert.EqualValues(t, 4, r.passes["sky"].median())
	r.endFrame(0, gpu.Timings{})
	assert.Zero(t, r.passes["sky"].median(), "a pass that is left out takes no time")
}
