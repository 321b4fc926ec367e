package editor

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/internal/timeline"
	"github.com/cairn/cairn/common/profile"
	"github.com/cairn/cairn/common/ui"
)

func TestProfilerFigures(t *testing.T) {
	const ms = time.Millisecond
	frame := func(from, to time.Duration, events ...timeline.Event) timeline.Capture {
		return timeline.Capture{Frame: timeline.Event{Track: timeline.Frames, Start: from, End: to}, Lanes: timeline.Lanes(events)}
	}
	var p profiler
	p.take(frame(100*ms, 110*ms,
		timeline.Event{Track: timeline.Main, Name: "update", Start: 100 * ms, End: 106 * ms},
		timeline.Event{Track: timeline.Main, Name: "step", Start: 101 * ms, End: 102 * ms, Depth: 1},
		timeline.Event{Track: timeline.Main, Name: "step", Start: 103 * ms, End: 105 * ms, Depth: 1},
		timeline.Event{Track: &timeline.Track{Name: "Import"}, Name: "long", End: 500 * ms},
	))
	require.Len(t, p.zones.children, 2)
	main, imports := p.zones.children[0], p.zones.children[1]
	assert.EqualValues(t, 6, main.ms)
	assert.EqualValues(t, 3, main.children[0].children[0].ms, "zones of one name are added up")
	assert.EqualValues(t, 10, imports.ms, "only what lies in the frame counts")

	p.take(frame(110*ms, 110*ms+smoothingTime))
	assert.InDelta(t, 6/math.E, main.ms, 1e-9)
	assert.Len(t, p.chart.lanes, 2)
	p.take(frame(lingerTime, 2*lingerTime))
	assert.Empty(t, p.zones.children)
	assert.Empty(t, p.chart.lanes)
}

func TestProfilerPanel(t *testing.T) {
	r := newRig(t)
	var p profiler
	r.Layer.Attach(ui.Panel{Name: "Profiler", Dock: ui.Bottom, Build: p.build})
	r.Layer.AttachOverlay(func() { // in the host's place
		profile.Begin("100%s ##zone").End()
		timeline.Process.NextFrame(timeline.Heap{Allocations: 7})
	})
	r.frames(5)
	assert.False(t, timeline.Process.WantsHeap(), "the panel is behind another")

	r.Layer.Show("Profiler")
	r.frames(6)
	r.at("zone/100%s ##zone")
	assert.InDelta(t, 7, p.allocations, 1e-9)

	r.click("button/Pause")
	held := p.shown.Frame
	r.send(input.Event{Kind: input.Move, Cursor: r.at("profiler/chart")},
		input.Event{Kind: input.Press, Key: input.KeyLeftControl, Modifiers: input.Control},
		input.Event{Kind: input.Scroll, Wheel: mgl32.Vec2{0, 2}})
	assert.InDelta(t, 1/(zoomPerNotch*zoomPerNotch), 1-p.chart.before-p.chart.after, 1e-6)
	assert.Equal(t, held, p.shown.Frame)
	assert.False(t, timeline.Process.WantsHeap())
}
