package editor

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"
)

// snapping reports whether a drag goes in steps now. Ctrl does the opposite of the Snap button.
func (g *gizmo) snapping() bool { return g.snap != imgui.CurrentIO().KeyCtrl() }

// transformRow edits the row of a transform that a tool changes. While snapping, a dragged number stops only at multiples of that tool's step.
func (e *Editor) transformRow(row tool, label string, values *mgl32.Vec3) bool {
	const pixelsAStep = 10
	g, before := &e.gizmo, *values
	if !g.snapping() || !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		g.remainder = 0
		return Vector(label, values[:], tools[row].speed)
	}
	step := g.steps[row]
	Vector(label, values[:], step/pixelsAStep)
	for axis, value := range values {
		if value == before[axis] {
			continue
		}
		free := value + g.remainder
		if values[axis] = roundTo(free, step); row == scaleTool {
			values[axis] = roundScale(free, step)
		}
		g.remainder = free - values[axis]
	}
	return *values != before
}

// snapScale returns the scale that a drag of one entity ends at. If it stretches one axis, that lands on a multiple of the step.
// If it stretches all of them, or one that is shorter than a step, the factor does, which keeps the proportions.
func snapScale(start, free mgl32.Vec3, step float32) mgl32.Vec3 {
	stretched := 0
	for axis := range free {
		if free[axis] != start[axis] {
			stretched++
		}
	}
	for axis, from := range start {
		switch {
		case free[axis] == from:
		case stretched == 1 && mgl32.Abs(from) >= step:
			free[axis] = roundScale(free[axis], step)
		default:
			free[axis] = from * roundScale(free[axis]/from, step)
		}
	}
	return free
}

// roundScale is roundTo, except that it never gives zero, which would flatten an entity for good.
func roundScale(value, step float32) float32 {
	return float32(math.Copysign(float64(roundTo(max(mgl32.Abs(value), step), step)), float64(value)))
}

// roundTo returns the nearest multiple of a step.
func roundTo(value, step float32) float32 {
	const millionths = 1e6 // A float32 of 0.1 is not quite a tenth, and nine of them would be saved as 0.90000004.
	exact := math.Round(float64(step)*millionths) / millionths
	return float32(math.Round(float64(value)/exact)*exact) + 0 // Adding zero turns -0 into 0.
}
