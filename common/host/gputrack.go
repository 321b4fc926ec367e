package host

import (
	"time"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/internal/timeline"
)

// gpuTrack puts the GPU's timings on the profiler's timeline. They arrive
// frames late, and by a clock that has no known relation to the CPU's.
type gpuTrack struct {
	inFlight [gpu.FramesInFlight]submission // by slot
	end      time.Duration                  // where the last frame was made to end
}

type submission struct {
	frame int32 // 0 for none
	at    time.Duration
}

// idleLeak shortens each gap between frames by one part in this many. If the
// GPU's clock ran fast, the track would otherwise slide later and later.
const idleLeak = 1000

// submit notes that a frame is about to go to the GPU.
func (t *gpuTrack) submit(slot int, frame int32, now time.Duration) {
	t.inFlight[slot] = submission{frame, now}
}

// collect records the timings of the slot's last frame, which is known by now to be done.
func (t *gpuTrack) collect(into *timeline.Recorder, slot int, timings gpu.Timings, now time.Duration) {
	sent := t.inFlight[slot]
	if sent.frame == 0 || timings.Total == 0 {
		return
	}
	// A frame follows the last by the gap that the GPU measured. But it cannot have begun
	// before its submit, nor ended after now, and these bounds draw the two clocks together.
	start := min(t.end+timings.Idle-timings.Idle/idleLeak, now-timings.Total)
	start = max(start, sent.at, t.end)
	t.end = start + timings.Total

	into.Add(timeline.Event{Track: timeline.GPU, Name: "frame", Start: start, End: t.end, Frame: sent.frame})
	to := start
	for _, pass := range timings.Passes {
		// Timestamps may be written out of order, but events must not overlap.
		from := min(max(start+pass.Start, to), t.end)
		to = min(max(start+pass.Start+pass.Time, from), t.end)
		into.Add(timeline.Event{Track: timeline.GPU, Name: pass.Name, Start: from, End: to, Frame: sent.frame, Depth: 1})
	}
}
