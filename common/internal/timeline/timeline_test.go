package timeline

import (
	"encoding/json"
	"os"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestItListensOnlyWhileWatched(t *testing.T) {
	var r Recorder
	r.NextFrame(Heap{})
	assert.False(t, r.WantsHeap())
	assert.Nil(t, r.ended.events)

	r.Watch()
	assert.True(t, r.WantsHeap())
	assert.Zero(t, r.Begin(Main, "too early"))
	r.NextFrame(Heap{})
	_, ok := r.Capture(1)
	assert.False(t, ok, "a frame is recorded whole or not at all")

	zone := r.Begin(Main, "heard")
	r.NextFrame(Heap{3, 96})
	assert.Zero(t, r.Begin(Main, "too late"))
	assert.False(t, r.WantsHeap())
	r.End(zone)
	assert.Empty(t, r.open)
	c, ok := r.Capture(1)
	require.True(t, ok)
	assert.Equal(t, Heap{3, 96}, c.Frame.Heap)
	assert.Equal(t, c.Frame.End-c.Lanes[0].Events[0].Start, c.Share(c.Lanes[0].Events[0]))
}

func TestACaptureHasItsOwnFramesPasses(t *testing.T) {
	var r Recorder
	r.StartTrace()
	for range 6 {
		if late := r.NextFrame(Heap{}) - 2; late > 0 {
			start := Now()
			r.Add(Event{Track: GPU, Name: "frame", Start: start, End: start + 100, Frame: late})
			r.Add(Event{Track: GPU, Name: "pass", Start: start, End: start + time.Duration(late), Frame: late, Depth: 1})
		}
	}
	c, ok := r.Capture(3)
	require.True(t, ok)
	assert.EqualValues(t, 3, c.Frame.Frame)
	assert.EqualValues(t, 3, c.GPU.Frame)
	require.Len(t, c.Lanes, 1)
	require.Len(t, c.Lanes[0].Events, 1)
	assert.EqualValues(t, 3, c.Share(c.Lanes[0].Events[0]))
}

func TestMemoryIsBounded(t *testing.T) {
	assert.EqualValues(t, 16<<20, TraceEvents*unsafe.Sizeof(Event{}))

	var r Recorder
	r.reserve(4)
	r.listening.Store(true)
	r.Begin(&Track{"Loader"}, "long")
	for _, name := range []string{"a", "b", "c", "d", "e", "f"} {
		r.End(r.Begin(Main, name))
	}
	text, err := r.Trace("program", "device")
	require.NoError(t, err)
	var file struct {
		OtherData   traceNotes
		TraceEvents []traceEvent
	}
	require.NoError(t, json.Unmarshal(text, &file))
	var kept []string
	for _, e := range file.TraceEvents {
		if e.Phase == complete {
			kept = append(kept, e.Name)
			assert.Equal(t, e.Name == "long", e.Args.Unfinished)
		}
	}
	assert.ElementsMatch(t, []string{"c", "d", "e", "f", "long"}, kept)
	assert.Equal(t, 2, file.OtherData.EventsDropped)

	for range 2 * maxDepth {
		r.Begin(Main, "never ended")
	}
	assert.Len(t, r.open, 1+maxDepth)
	for range 2 * maxOpen {
		r.Begin(&Track{}, "abandoned")
	}
	assert.Len(t, r.open, maxOpen)
}

// The sample has workers that share a lane, one that cannot, and names that need escaping.
func TestTraceMatchesTheSample(t *testing.T) {
	const us = time.Microsecond
	first, second, third := &Track{"Import"}, &Track{"Import"}, &Track{"Import"}
	var r Recorder
	r.StartTrace()
	for _, e := range []Event{
		{Track: first, Name: `a "b"\c.glb`, Start: 1 * us, End: 20 * us},
		{Track: second, Name: "été.png", Start: 5 * us, End: 40 * us},
		{Track: third, Name: "d.obj", Start: 25 * us, End: 25 * us},
		{Track: &Track{"worker 10"}, Name: "job", Start: 51 * us, End: 52 * us, Frame: 1},
		{Track: &Track{"worker 9"}, Name: "job", Start: 53 * us, End: 54 * us, Frame: 1},
		{Track: Main, Name: "inner", Start: 50*us + 130, End: 60*us + 999, Frame: 1, Depth: 1},
		{Track: Main, Name: "outer", Start: 50*us + 130, End: 60*us + 999, Frame: 1},
		{Track: Frames, Name: "frame", Start: 50 * us, End: 100 * us, Frame: 1, Heap: Heap{2, 48}},
		{Track: Frames, Name: "frame", Start: 100 * us, End: 150 * us, Frame: 2},
		{Track: GPU, Name: "frame", Start: 70 * us, End: 120 * us, Frame: 1},
		{Track: GPU, Name: "sky", Start: 80 * us, End: 90 * us, Frame: 1, Depth: 1},
	} {
		r.Add(e)
	}
	text, err := r.Trace("program", "device")
	require.NoError(t, err)
	sample, err := os.ReadFile("testdata/v1.json")
	require.NoError(t, err)
	assert.JSONEq(t, string(sample), string(text))
}
