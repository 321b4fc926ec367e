// Package host parses the shared flags, opens the window and the device, and keeps time.
// It reloads shaders, and writes the screenshot, statistics and trace at the end.
// The frame loop itself belongs to the program.
package host

import (
	"context"
	"time"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/internal/timeline"
	"github.com/cairn/cairn/common/internal/window"
	"github.com/cairn/cairn/common/profile"
	"github.com/cairn/cairn/common/vk"
)

// Host is a running program's surroundings. [Run] or [Main] makes it.
type Host struct {
	Device  *gpu.Device
	Input   *input.State // nothing is ever pressed in a headless run
	Exhibit Exhibit      // set by Main only

	// FrameTime is the time in seconds between the last two polls. Delta is the same
	// but at most half a second, for moving things by, and Time is the sum of all deltas.
	FrameTime, Delta float32
	Time             float64

	name        string
	options     *options
	interrupted context.Context
	window      *window.Window // nil when headless
	noInput     input.State
	keys        *input.State // where the host looks for its own key, T
	mayClose    func() bool
	quitting    bool
	clipboard   string // of a headless run
	frames      *gpu.Frames
	shaders     shaderWatch
	title       title
	recorder    *recorder // nil without -stats
	heap        heapMeter
	gpuTrack    gpuTrack
	tracePath   string
	frameNumber int32 // on the timeline, where a turn of the loop that draws nothing counts too

	polled   time.Time // when the latest Poll began
	working  time.Time // when it handed over to the step
	drawn    int
	pose     Pose
	counters map[string]uint64
}

const (
	headlessDelta = 1.0 / 60
	// maxDelta keeps a pause, such as a breakpoint, from arriving as one giant step.
	maxDelta = 0.5
)

// Poll starts a frame: it reads input, advances the clock and reloads shaders
// that have changed. It returns false when the program should end.
func (h *Host) Poll() bool {
	now, first := time.Now(), h.polled.IsZero()
	if first {
		h.polled = now
	}
	elapsed := now.Sub(h.polled)
	h.polled = now
	h.nextFrame(elapsed)

	zone := profile.Begin("poll")
	h.FrameTime = headlessDelta
	if h.window != nil {
		h.FrameTime = float32(elapsed.Seconds())
		h.window.Poll()
		h.title.update(h, elapsed)
		h.shaders.update(h.Device, h.keys.Pressed(input.KeyT))
	}
	h.Delta = min(h.FrameTime, maxDelta)
	h.Time += float64(h.Delta)
	zone.End()
	h.working = time.Now()

	// The first poll always succeeds, so that an early Ctrl+C still has a picture to save.
	quit := h.interrupted.Err() != nil || h.quitting || h.closing()
	more := first || !quit && (h.options.frames == 0 || h.drawn < h.options.frames)
	if !more {
		_ = h.frames.Finish() // it fails if the device is lost, which closing reports
	}
	if !more && h.recorder != nil {
		h.recorder.liveHeap = liveHeap() // now, while the program's scene still stands
	}
	return more
}

// Draw calls record with a frame to fill, then submits and presents it. While
// the window is minimised or changing size, it may do nothing.
func (h *Host) Draw(record func(*gpu.Frame) error) error {
	updating := time.Since(h.working)
	zone := profile.Begin("wait and acquire")
	frame, err := h.frames.Begin()
	zone.End()
	if frame == nil {
		return err
	}
	h.gpuTrack.collect(&timeline.Process, frame.Slot, h.frames.Timings(), timeline.Now())

	zone = profile.Begin("record")
	began := time.Now()
	err = record(frame)
	recording := time.Since(began)
	zone.End()
	if err != nil {
		return err
	}
	h.recorder.endFrame(updating+recording, h.frames.Timings())
	h.drawn++

	defer profile.Begin("submit and present").End()
	h.gpuTrack.submit(frame.Slot, h.frameNumber, timeline.Now())
	return h.frames.End()
}

// ScreenFormat returns the format of every frame's Target.
func (h *Host) ScreenFormat() vk.Format { return h.frames.Format() }

// Counts returns the work of the newest frame whose counts are complete.
func (h *Host) Counts() gpu.Counts { return h.frames.Counts() }

// Timings returns the GPU's times for the newest frame that it has finished.
// They are valid until the next Draw.
func (h *Host) Timings() gpu.Timings { return h.frames.Timings() }

// Quit makes the next Poll return false.
func (h *Host) Quit() { h.quitting = true }

// StartPose returns the pose given with -camera, or else fallback.
func (h *Host) StartPose(fallback Pose) Pose {
	if h.options.pose != nil {
		return *h.options.pose
	}
	return fallback
}

// ReportPose notes where the camera is, for -stats.
func (h *Host) ReportPose(pose Pose) { h.pose = pose }

// ReportCount notes a number of the program's own, for the counters of -stats.
func (h *Host) ReportCount(name string, value uint64) { h.counters[name] = value }

// SetStatus shows text in the window's title, after the frame time.
func (h *Host) SetStatus(text string) { h.title.status = text }
