package host

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/internal/timeline"
)

// A model of a GPU whose true times are known runs for 20,000 frames, with a clock that drifts.
func TestGPUFramesArePlacedNearTheTruth(t *testing.T) {
	const ms, latency = time.Millisecond, 100 * time.Microsecond
	for name, c := range map[string]struct {
		cpu, gpu  time.Duration
		drift     float64
		tolerance time.Duration
	}{
		"idle GPU, fast clock": {16 * ms, 2 * ms, 1e-4, 2 * latency},
		"idle GPU, slow clock": {16 * ms, 2 * ms, -1e-4, 2 * latency},
		"busy GPU":             {1 * ms, 10 * ms, 0, 3 * ms},
		"busy GPU, fast clock": {1 * ms, 10 * ms, 1e-4, 2 * latency},
		"busy GPU, slow clock": {1 * ms, 10 * ms, -1e-4, 10 * ms}, // as bad as it gets: a frame early
	} {
		var track gpuTrack
		var timings [gpu.FramesInFlight]gpu.Timings
		var ends [gpu.FramesInFlight]time.Duration
		var now, free, worst time.Duration
		byGPU := func(d time.Duration) time.Duration { return time.Duration(float64(d) * (1 + c.drift)) }
		for frame := range 20000 {
			slot := frame % gpu.FramesInFlight
			now = max(now, ends[slot])
			track.collect(new(timeline.Recorder), slot, timings[slot], now)
			worst = max(worst, (track.end - ends[slot]).Abs())

			now += c.cpu
			track.submit(slot, int32(frame+1), now)
			start := max(now, free) + latency
			timings[slot] = gpu.Timings{Total: byGPU(c.gpu), Idle: byGPU(start - free)}
			free = start + c.gpu
			ends[slot] = free
		}
		assert.LessOrEqual(t, worst, c.tolerance, name)
	}
}
