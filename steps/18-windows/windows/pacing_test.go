package windows

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fakeScreen is a window on a display of some rate.
type fakeScreen struct {
	hertz             int
	minimised, hidden bool // A hidden window is given no images.
}

func (s fakeScreen) Ready() (bool, error)           { return !s.minimised && !s.hidden, nil }
func (s fakeScreen) Minimised() bool                { return s.minimised }
func (s fakeScreen) RefreshInterval() time.Duration { return time.Second / time.Duration(s.hertz) }

// simulate runs the loop for one second of a fake clock, on which each turn takes some time and each sleep ends a little late.
func simulate(t *testing.T, work time.Duration, screens ...fakeScreen) (frames []int, turns, sleeps int) {
	var clock time.Duration
	p := pacer{on: true, now: func() time.Duration { return clock }, sleep: func(limit time.Duration) {
		require.Positive(t, limit)
		clock, sleeps = clock+limit+300*time.Microsecond, sleeps+1
	}}
	for _, s := range screens {
		p.paces = append(p.paces, &pace{screen: s})
	}
	frames = make([]int, len(screens))
	for ; clock < time.Second; clock, turns = clock+work, turns+1 {
		require.NoError(t, p.waitForAny())
		for i, w := range p.paces {
			if w.ready {
				frames[i]++
			}
		}
	}
	return frames, turns, sleeps
}

func TestEachWindowDrawsAtTheRateOfItsOwnDisplay(t *testing.T) {
	frames, _, _ := simulate(t, time.Millisecond, fakeScreen{hertz: 144}, fakeScreen{hertz: 30},
		fakeScreen{hertz: 60, minimised: true}, fakeScreen{hertz: 60, hidden: true})
	assert.InDeltaSlice(t, []int{144, 30, 0, 0}, frames, 1)
}

func TestWindowsOnOneDisplayShareTheirTurns(t *testing.T) {
	frames, turns, sleeps := simulate(t, time.Millisecond, fakeScreen{hertz: 60}, fakeScreen{hertz: 60})
	assert.Equal(t, []int{turns, turns}, frames)
	assert.InDelta(t, 60, turns, 1)
	assert.LessOrEqual(t, sleeps, turns)
}

func TestJustMissingTheDisplayDoesNotHalveTheRate(t *testing.T) {
	frames, _, _ := simulate(t, 20*time.Millisecond, fakeScreen{hertz: 60}, fakeScreen{hertz: 60})
	assert.Equal(t, []int{50, 50}, frames)
}

func TestMinimisedWindowsNeitherSpinNorStopTheScenes(t *testing.T) {
	_, turns, sleeps := simulate(t, 0, fakeScreen{hertz: 60, minimised: true}, fakeScreen{hertz: 60, minimised: true})
	assert.Equal(t, 20, turns)
	assert.Equal(t, turns, sleeps)
}
