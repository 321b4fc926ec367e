package profile

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/internal/timeline"
)

func freshRecorder() *timeline.Recorder {
	timeline.Process = timeline.Recorder{}
	return &timeline.Process
}

// lastFrame ends the frame, and returns the zones in each of its lanes.
func lastFrame(t *testing.T) map[string][]timeline.Event {
	timeline.Process.NextFrame(timeline.Heap{})
	capture, ok := timeline.Process.Capture(1)
	require.True(t, ok)
	lanes := map[string][]timeline.Event{}
	for _, lane := range capture.Lanes {
		lanes[lane.Name] = lane.Events
	}
	return lanes
}

func TestZonesNest(t *testing.T) {
	freshRecorder().StartTrace()
	timeline.Process.NextFrame(timeline.Heap{})
	outer := Begin("outer")
	inner := Begin("inner")
	inner.End()
	Begin("never ended")
	inner.End()
	Zone{}.End()
	Begin("innermost").End()
	outer.End()
	Begin("next").End()

	zones := lastFrame(t)["Main"]
	var names []string
	var depths []uint8
	for _, zone := range zones {
		names, depths = append(names, zone.Name), append(depths, zone.Depth)
		assert.False(t, zone.Unfinished)
	}
	require.Equal(t, []string{"outer", "inner", "never ended", "innermost", "next"}, names)
	assert.Equal(t, []uint8{0, 1, 1, 2, 0}, depths)
	assert.Equal(t, zones[0].End, zones[2].End)
}

func TestZonesAllocateNothing(t *testing.T) {
	r, track := freshRecorder(), NewTrack("Worker")
	frames := func() {
		for range 100 { // so that a rare allocation is not averaged away
			r.NextFrame(timeline.Heap{})
			outer := Begin("outer")
			track.Begin("job").End()
			Begin("inner").End()
			outer.End()
		}
	}
	assert.Zero(t, testing.AllocsPerRun(1, frames))
	r.StartTrace()
	assert.Zero(t, testing.AllocsPerRun(1, frames))
}

// This one is for the race detector too.
func TestWorkersComeAndGoBesideALongZone(t *testing.T) {
	const frames, workers, jobs = 50, 4, 10
	r := freshRecorder()
	r.Watch()
	r.NextFrame(timeline.Heap{})
	begun, finish := make(chan struct{}), make(chan struct{})
	var loader sync.WaitGroup
	loader.Go(func() {
		track := NewTrack("Loader")
		defer track.Begin("long").End()
		close(begun)
		<-finish
	})
	<-begun

	for range frames {
		r.Watch()
		var group sync.WaitGroup
		for range workers {
			group.Go(func() {
				track := NewTrack("Worker")
				for range jobs {
					track.Begin("job").End()
				}
			})
		}
		r.Capture(1)
		group.Wait()

		lanes := lastFrame(t)
		require.Len(t, lanes["Loader"], 1)
		require.True(t, lanes["Loader"][0].Unfinished)
		delete(lanes, "Loader")
		done := 0
		for _, zones := range lanes {
			done += len(zones)
		}
		require.Equal(t, workers*jobs, done)
	}
	close(finish)
	loader.Wait()
	long := lastFrame(t)["Loader"]
	require.Len(t, long, 1)
	assert.False(t, long[0].Unfinished)
	assert.EqualValues(t, 1, long[0].Frame)
}

func BenchmarkZone(b *testing.B) {
	zones := func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			Begin("zone").End()
		}
	}
	freshRecorder()
	b.Run("idle", zones)
	timeline.Process.StartTrace()
	b.Run("listening", zones)
}
