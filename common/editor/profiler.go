package editor

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/internal/timeline"
	"github.com/cairn/cairn/common/ui"
)

const (
	// profilerLag is how many frames ago the latest one was whose GPU times are in.
	profilerLag = gpu.FramesInFlight + 1
	// smoothingTime is how long a figure takes to make two thirds of a change.
	smoothingTime = 400 * time.Millisecond
	// lingerTime is how long a row or a lane outlives its last zone, so that rare ones do not flicker.
	lingerTime = 3 * time.Second

	summaryPoints = 140 // the width of the left column
	columnsPoints = 600 // a narrower panel has its parts one below another
)

// profiler is the state of the Profiler panel.
type profiler struct {
	paused bool
	shown  timeline.Capture

	frameMS, allocations, bytes float64 // smoothed
	zones                       zoneRow // its children are the tracks
	chart                       chart
}

// AttachProfiler adds the Profiler panel, at the bottom. It has zones timed only
// while it can be seen, and never in a headless run.
func (e *Editor) AttachProfiler() {
	build := new(profiler).build
	if e.Host.Headless() {
		build = func() {
			hint("A headless run shows no times, so that its picture is always the same. Use -trace to record them.")
		}
	}
	e.Layer.Attach(ui.Panel{Name: "Profiler", Dock: ui.Bottom, Build: build})
}

func (p *profiler) build() {
	if !p.paused {
		timeline.Process.Watch()
		if capture, ok := timeline.Process.Capture(profilerLag); ok {
			p.take(capture)
		}
	}
	parts := [...]func(){p.buildSummary, func() { p.chart.build(p.shown) }, p.zones.buildTable}
	if imgui.WindowWidth() < ui.Points(columnsPoints) {
		for _, build := range parts {
			build()
		}
		return
	}
	const flags = imgui.TableFlagsResizable | imgui.TableFlagsBordersInnerV
	if !imgui.BeginTableV("profiler", int32(len(parts)), flags, imgui.Vec2{}, 0) {
		return
	}
	imgui.TableSetupColumnV("summary", imgui.TableColumnFlagsWidthFixed|imgui.TableColumnFlagsNoResize, ui.Points(summaryPoints), 0)
	imgui.TableSetupColumnV("chart", imgui.TableColumnFlagsWidthStretch, 7, 0)
	imgui.TableSetupColumnV("zones", imgui.TableColumnFlagsWidthStretch, 3, 0)
	for i, build := range parts {
		imgui.TableNextColumn()
		if imgui.BeginChildStrV(strconv.Itoa(i), imgui.Vec2{Y: -imgui.CurrentStyle().CellPadding().Y}, 0, 0) {
			build()
		}
		imgui.EndChild()
	}
	imgui.EndTable()
}

// take shows a new frame, and blends it into the figures.
func (p *profiler) take(c timeline.Capture) {
	// The weight goes by time, so that figures settle as fast at any frame rate, and start afresh after a pause.
	weight := 1.0
	if p.shown.Frame.Track != nil {
		weight = 1 - math.Exp(-float64(c.Frame.End-p.shown.Frame.End)/float64(smoothingTime))
	}
	p.shown = c
	p.frameMS += weight * (timeline.Milliseconds(c.Frame.Duration()) - p.frameMS)
	p.allocations += weight * (float64(c.Frame.Heap.Allocations) - p.allocations)
	p.bytes += weight * (float64(c.Frame.Heap.Bytes) - p.bytes)
	p.zones.take(c, weight)
	p.chart.take(c, weight)
}

func (p *profiler) buildSummary() {
	if toggle("Pause", p.paused, "Hold this frame. Ctrl and the wheel zoom the timeline, and dragging moves it.") {
		p.paused = !p.paused
	}
	imgui.SameLine()
	imgui.AlignTextToFramePadding()
	textAtRight(fmt.Sprintf("#%d", p.shown.Frame.Frame))

	const heapNote = "On the Go heap in one frame, by all goroutines. The editor's own are among them."
	figure := func(label, value, note string) {
		ui.TextDisabled(label)
		ui.Tooltip(note)
		imgui.SameLine()
		textAtRight(value)
	}
	figure("Frame", fmt.Sprintf("%.2f ms", p.frameMS), "From the start of one frame to the start of the next.")
	figure("Allocations", fmt.Sprintf("%.0f", p.allocations), heapNote)
	figure("Allocated", fmt.Sprintf("%.1f KiB", p.bytes/(1<<10)), heapNote)
}

func textAtRight(text string) {
	imgui.SetCursorPosX(imgui.CursorPosX() + max(imgui.ContentRegionAvail().X-imgui.CalcTextSize(text).X, 0))
	ui.Text(text)
}
