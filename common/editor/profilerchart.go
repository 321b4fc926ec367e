package editor

import (
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/internal/timeline"
	"github.com/cairn/cairn/common/internal/uiprobe"
	"github.com/cairn/cairn/common/ui"
)

const (
	barPoints      = 16 // the height of one level of zones
	laneNamePoints = 72 // the width of the names beside them
	tickPoints     = 56 // the least distance between two times on the ruler
	labeledPoints  = 16 // a narrower bar shows no name
	zoomPerNotch   = 1.3
	maxZoom        = 10000
)

// barColors are dull enough to bear the theme's text. ImGui packs them as alpha, blue, green, red.
var barColors = [...]uint32{0xFF38628A, 0xFF7D6446, 0xFF486E52, 0xFF4A4E8F, 0xFF7A546B, 0xFF6A6E3C, 0xFF34707A, 0xFF645082}

// chart is the profiler's timeline. Its times are in milliseconds from the start of the frame.
type chart struct {
	lanes  []chartLane
	length float64 // of the whole, which shrinks only slowly so that the bars hold still
	// What is out of view at the left and at the right, as shares of the whole.
	before, after float64
}

type chartLane struct {
	timeline.Lane
	levels int
	seen   time.Duration // the end of the last frame that had it
}

func (ch *chart) take(c timeline.Capture, weight float64) {
	length := timeline.Milliseconds(max(c.Frame.End, c.GPU.End) - c.Frame.Start)
	ch.length = max(length, ch.length+weight*(length-ch.length))

	for i := range ch.lanes {
		ch.lanes[i].Events = nil
	}
	for _, lane := range c.Lanes {
		i := slices.IndexFunc(ch.lanes, func(l chartLane) bool { return l.Name == lane.Name })
		if i < 0 {
			i, ch.lanes = len(ch.lanes), append(ch.lanes, chartLane{})
		}
		l := &ch.lanes[i]
		l.Lane, l.seen = lane, c.Frame.End
		for _, e := range lane.Events {
			l.levels = max(l.levels, int(e.Depth)+1)
		}
	}
	ch.lanes = slices.DeleteFunc(ch.lanes, func(l chartLane) bool { return c.Frame.End-l.seen > lingerTime })
	slices.SortStableFunc(ch.lanes, func(a, b chartLane) int { return timeline.Compare(a.Track, b.Track) })
}

// axis places times across the chart.
type axis struct {
	left, right float32 // in pixels
	from, to    float64
	start       time.Duration // of the frame
}

func (a axis) x(ms float64) float32 {
	return a.left + float32(min(max((ms-a.from)/(a.to-a.from), 0), 1))*(a.right-a.left)
}

func (a axis) at(t time.Duration) float32 { return a.x(timeline.Milliseconds(t - a.start)) }

func (ch *chart) build(c timeline.Capture) {
	corner, bar, gap := imgui.CursorScreenPos(), ui.Points(barPoints), ui.Points(2)
	size := imgui.Vec2{X: imgui.ContentRegionAvail().X, Y: bar}
	a := axis{left: corner.X + ui.Points(laneNamePoints), right: corner.X + size.X, start: c.Frame.Start}
	if ch.length == 0 || a.right <= a.left {
		return
	}
	for _, lane := range ch.lanes {
		size.Y += float32(lane.levels)*bar + gap
	}
	imgui.InvisibleButton("chart", size)
	uiprobe.Item("profiler/chart")
	ch.steer(a)
	a.from, a.to = ch.before*ch.length, (1-ch.after)*ch.length

	list, top, pointing := imgui.WindowDrawList(), corner.Y+bar, imgui.IsItemHovered()
	a.drawRuler(list, corner.Y)
	for _, lane := range ch.lanes {
		bottom := top + float32(lane.levels)*bar
		drawLabel(list, imgui.Vec2{X: corner.X, Y: top}, imgui.Vec2{X: a.left - gap, Y: top + bar}, imgui.ColTextDisabled, lane.Name)
		end := a.at(c.Frame.End) // the lane is dark for as long as the frame lasted
		if lane.Track == timeline.GPU {
			end = a.at(c.GPU.End)
		}
		list.AddRectFilled(imgui.Vec2{X: a.left, Y: top}, imgui.Vec2{X: end, Y: bottom}, imgui.ColorU32Col(imgui.ColMenuBarBg))
		if e := a.drawBars(list, lane.Events, top); e != nil && pointing {
			describe(*e, lane.Name, c)
		}
		top = bottom + gap
	}
}

// steer zooms about the cursor, and follows a drag.
func (ch *chart) steer(a axis) {
	io, seen, width := imgui.CurrentIO(), 1-ch.before-ch.after, float64(a.right-a.left)
	if imgui.IsItemHovered() && io.KeyCtrl() {
		zoomed := min(max(seen*math.Pow(zoomPerNotch, -float64(io.MouseWheel())), 1.0/maxZoom), 1)
		ch.before += (seen - zoomed) * float64(imgui.MousePos().X-a.left) / width
		seen = zoomed
	}
	if imgui.IsItemActive() {
		ch.before -= seen * float64(io.MouseDelta().X) / width
	}
	ch.before = min(max(ch.before, 0), 1-seen)
	ch.after = 1 - seen - ch.before
}

// drawRuler marks round times: 1, 2 or 5 times a power of ten apart.
func (a axis) drawRuler(list *imgui.DrawList, top float32) {
	least := (a.to - a.from) * float64(ui.Points(tickPoints)/(a.right-a.left))
	power, step := math.Pow(10, math.Floor(math.Log10(least))), 0.0
	for _, factor := range []float64{10, 5, 2, 1} {
		if factor*power >= least {
			step = factor * power
		}
	}
	bottom := top + ui.Points(barPoints)
	for tick := math.Ceil(a.from / step); tick*step < a.to; tick++ {
		x, text := a.x(tick*step), fmt.Sprintf("%.6g ms", math.Abs(tick*step))
		list.AddLine(imgui.Vec2{X: x, Y: top}, imgui.Vec2{X: x, Y: bottom}, imgui.ColorU32Col(imgui.ColTreeLines))
		if x += ui.Points(3); x+imgui.CalcTextSize(text).X < a.right {
			drawLabel(list, imgui.Vec2{X: x, Y: top}, imgui.Vec2{X: a.right, Y: bottom}, imgui.ColTextDisabled, text)
		}
	}
}

// drawBars returns the event under the cursor, if there is one.
func (a axis) drawBars(list *imgui.DrawList, events []timeline.Event, top float32) (pointed *timeline.Event) {
	bar, inset, labeled, cursor := ui.Points(barPoints), ui.Points(3), ui.Points(labeledPoints), imgui.MousePos()
	for i, e := range events {
		if timeline.Milliseconds(e.End-a.start) < a.from || timeline.Milliseconds(e.Start-a.start) > a.to {
			continue
		}
		low := imgui.Vec2{X: a.at(e.Start), Y: top + float32(e.Depth)*bar}
		high := imgui.Vec2{X: max(a.at(e.End)-1, low.X+1), Y: low.Y + bar - 1} // a pixel apart, and at least one wide
		list.AddRectFilled(low, high, barColors[crc32.ChecksumIEEE([]byte(e.Name))%uint32(len(barColors))])
		if high.X-low.X > labeled {
			drawLabel(list, imgui.Vec2{X: low.X + inset, Y: low.Y}, high, imgui.ColText, e.Name)
		}
		if cursor.X >= low.X-1 && cursor.X <= high.X+1 && cursor.Y >= low.Y && cursor.Y < low.Y+bar {
			pointed = &events[i]
		}
	}
	return pointed
}

// drawLabel draws as much of text as fits in a box.
func drawLabel(list *imgui.DrawList, low, high imgui.Vec2, color imgui.Col, text string) {
	list.PushClipRectV(low, high, true)
	list.AddTextVec2(low, imgui.ColorU32Col(color), text)
	list.PopClipRect()
}

func describe(e timeline.Event, lane string, c timeline.Capture) {
	if !imgui.BeginTooltip() {
		return
	}
	ui.TextColored(ui.ColorAccent, e.Name)
	took := fmt.Sprintf("%.3f ms", timeline.Milliseconds(e.Duration()))
	if e.Unfinished {
		took += " so far"
	}
	ui.Text(took)
	ui.TextDisabled(fmt.Sprintf("%s, from %.3f ms", lane, timeline.Milliseconds(e.Start-c.Frame.Start)))
	imgui.EndTooltip()
}
