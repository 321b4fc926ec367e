package editor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/ui"
)

const plottedFrames = 120

// noteFrame keeps the latest frame times, in milliseconds.
func (e *Editor) noteFrame(dt float32) {
	if len(e.frameTimes) == plottedFrames {
		e.frameTimes = slices.Delete(e.frameTimes, 0, 1)
	}
	e.frameTimes = append(e.frameTimes, dt*1000)
}

func (e *Editor) buildInfo() {
	if times := e.frameTimes; len(times) > 0 {
		const averaged = 30 // frames
		var mean float32
		latest := times[max(len(times)-averaged, 0):]
		for _, time := range latest {
			mean += time / float32(len(latest))
		}
		summary := fmt.Sprintf("%.1f ms, %.0f FPS", mean, 1000/max(mean, 0.001))
		imgui.PlotLinesFloatPtrV("##frames", &times[0], int32(len(times)), 0, summary, 0, 2*slices.Max(times), imgui.Vec2{X: -1, Y: ui.Points(44)}, 4)
	}
	counts, c := e.Host.Counts(), e.Camera
	if !e.Host.Headless() { // a screenshot must be the same every run
		infoLine("GPU", "%.2f ms", e.Host.Timings().Total.Seconds()*1000)
	}
	infoLine("Draws", "%d", counts.DrawCalls)
	infoLine("Objects", "%d of %d", counts.VisibleInstances, counts.Instances)
	infoLine("Triangles", "%d", counts.Triangles)
	infoLine("Lights", "%d", counts.Lights)
	infoLine("Camera", "%.1f, %.1f, %.1f", c.Position.X(), c.Position.Y(), c.Position.Z())
	infoLine("Yaw, pitch", "%.0f°, %.0f°", c.Yaw, c.Pitch)
}

func infoLine(label, format string, values ...any) {
	ui.TextDisabled(label)
	imgui.SameLineV(ui.Points(labelPoints), 0)
	ui.Text(fmt.Sprintf(format, values...))
}

// log is the state of the log panel. Its numbers are values of notice.Count.
type log struct {
	heard, shown, cleared int
}

// since returns the notices that came after the count was some number, as far as they are kept.
func since(count int) []notice.Entry {
	recent := notice.Recent()
	return recent[max(len(recent)-(notice.Count()-count), 0):]
}

// watchLog brings the log to the front when there is a new error.
func (e *Editor) watchLog() {
	if slices.ContainsFunc(since(e.log.heard), func(entry notice.Entry) bool { return entry.Level == notice.LevelError }) {
		e.Layer.Show(logPanel)
	}
	e.log.heard = notice.Count()
}

func (e *Editor) buildLog() {
	entries := since(e.log.cleared)
	if button("Clear") {
		e.log.cleared = notice.Count()
	}
	if imgui.SameLine(); button("Copy") {
		var all strings.Builder
		for _, entry := range entries {
			all.WriteString(entry.Text + "\n")
		}
		imgui.SetClipboardText(all.String())
	}
	imgui.BeginChildStr("entries")
	defer imgui.EndChild()
	if len(entries) == 0 {
		hint("Import and shader errors appear here.")
	}
	colors := [...]imgui.Vec4{notice.LevelInfo: ui.ColorMuted, notice.LevelWarning: ui.ColorWarning, notice.LevelError: ui.ColorError}
	imgui.PushTextWrapPos()
	for _, entry := range entries {
		ui.TextColored(colors[entry.Level], entry.Text)
	}
	imgui.PopTextWrapPos()
	if e.log.shown != notice.Count() {
		e.log.shown = notice.Count()
		imgui.SetScrollHereYV(1)
	}
}
