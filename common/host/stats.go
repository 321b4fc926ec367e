package host

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/internal/timeline"
	"github.com/cairn/cairn/internal/base/disk"
	"github.com/cairn/cairn/internal/base/stats"
)

const (
	// warmUpFrames are left out of the medians: drivers compile and buffers grow in them.
	warmUpFrames = 10
	// maxSamples bounds the memory of a long run, whose medians are of its latest frames.
	maxSamples = 1 << 14
)

// series keeps one number from each of the latest frames, without allocating.
type series struct {
	values []float64
	count  int
}

func newSeries() *series { return &series{values: make([]float64, maxSamples)} }

func (s *series) add(value float64) {
	s.values[s.count%maxSamples] = value
	s.count++
}

func (s *series) median() float64 { return s.percentile(50) }

// steady returns the values after the warm-up, or in a short run after the first half.
func (s *series) steady() []float64 {
	if s.count > maxSamples {
		return s.values
	}
	return s.values[min(warmUpFrames, s.count/2):s.count]
}

func (s *series) mean() float64 {
	kept, sum := s.steady(), 0.0
	for _, value := range kept {
		sum += value
	}
	return sum / float64(max(len(kept), 1))
}

func (s *series) percentile(percent int) float64 {
	kept := s.steady()
	if len(kept) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(kept))[len(kept)*percent/100]
}

// recorder measures frames for -stats. A nil recorder measures nothing.
type recorder struct {
	frame, cpu, gpu, allocs *series
	passes                  map[string]*series
	passOrder               []string
	liveHeap                uint64
	drew                    bool // since the last startFrame
}

func newRecorder() *recorder {
	return &recorder{frame: newSeries(), cpu: newSeries(), gpu: newSeries(), allocs: newSeries(), passes: map[string]*series{}}
}

// startFrame closes the books on the frame before, which took elapsed in all.
func (r *recorder) startFrame(elapsed time.Duration, allocations uint64) {
	if r == nil {
		return
	}
	if r.drew {
		r.frame.add(timeline.Milliseconds(elapsed))
		r.allocs.add(float64(allocations))
	}
	r.drew = false
}

func (r *recorder) endFrame(cpu time.Duration, timings gpu.Timings) {
	if r == nil {
		return
	}
	r.drew = true
	r.cpu.add(timeline.Milliseconds(cpu))
	if timings.Total > 0 {
		r.gpu.add(timeline.Milliseconds(timings.Total))
	}
	for _, pass := range timings.Passes {
		if r.passes[pass.Name] == nil {
			r.passes[pass.Name], r.passOrder = newSeries(), append(r.passOrder, pass.Name)
		}
	}
	for _, name := range r.passOrder {
		var sum time.Duration // which stays 0 if the pass was left out
		for _, pass := range timings.Passes {
			if pass.Name == name {
				sum += pass.Time
			}
		}
		r.passes[name].add(timeline.Milliseconds(sum))
	}
}

func (h *Host) writeStats(path string) error {
	r, at, counts := h.recorder, h.pose.Position, h.reported.Counts()
	file := stats.File{
		Version: stats.Version, Device: h.Device.Name, Frames: h.reported.drawn,
		Camera:    [5]float32{at.X(), at.Y(), at.Z(), h.pose.Yaw, h.pose.Pitch},
		DrawCalls: counts.DrawCalls, Instances: counts.Instances, VisibleInstances: counts.VisibleInstances,
		Triangles: counts.Triangles, Lights: counts.Lights,
		FrameMS: r.frame.median(), CPUMS: r.cpu.median(), GPUMS: r.gpu.median(), AllocsPerFrame: r.allocs.median(),
		FrameMSMean: r.frame.mean(), FrameMSP99: r.frame.percentile(99), CPUMSP99: r.cpu.percentile(99), LiveHeapBytes: r.liveHeap,
		Passes: []stats.Pass{}, Counters: h.counters,
	}
	for _, name := range r.passOrder {
		file.Passes = append(file.Passes, stats.Pass{Name: name, GPUMS: r.passes[name].median(), GPUMSMean: r.passes[name].mean()})
	}
	text, err := json.MarshalIndent(file, "", "  ")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return disk.Write(path, append(text, '\n'))
}
