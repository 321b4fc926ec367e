package editor

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/imguizmo"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/internal/uiprobe"
	"github.com/cairn/cairn/common/ui"
)

type tool int

const (
	moveTool tool = iota
	rotateTool
	scaleTool
)

var tools = [...]struct {
	name, hint string
	key        imgui.Key
	operation  imguizmo.OPERATION
	step       float32   // for snapping, at first
	unit       string    // the format of the step
	steps      []float32 // the usual choices
	speed      float32   // the change of a number in the Inspector for each pixel of a drag
}{
	moveTool:   {"Move", "Move (G)", imgui.KeyG, imguizmo.TRANSLATE, 0.25, "%.2f m", []float32{0.1, 0.25, 0.5, 1, 2}, 0.01},
	rotateTool: {"Rotate", "Rotate (R)", imgui.KeyR, imguizmo.ROTATE, 15, "%.0f°", []float32{5, 15, 45, 90}, 0.5},
	scaleTool:  {"Scale", "Scale (B)", imgui.KeyB, imguizmo.SCALE, 0.1, "%.2f ×", []float32{0.1, 0.25, 0.5, 1}, 0.005},
}

const gizmoPoints = 90 // the length of an arm

type gizmo struct {
	tool        tool
	local, snap bool
	steps       [len(tools)]float32
	remainder   float32 // A number that is being dragged in the Inspector would be this much greater without snapping.

	dragged entity.ID // the active entity during a drag, and otherwise None
	drag    gizmoDrag
	handle  mgl32.Mat4
}

// buildGizmo draws the selection's gizmo, and edits its transforms while it is dragged.
// It is told the entity whose icon is under the cursor, if any.
func (e *Editor) buildGizmo(icon entity.ID) {
	if !e.claimGizmo() {
		return
	}
	g, id := &e.gizmo, e.Document.Selected()
	imguizmo.BeginFrame()
	if g.dragged != id || !imgui.IsMouseDown(imgui.MouseButtonLeft) && !imgui.IsMouseReleased(imgui.MouseButtonLeft) {
		g.dragged = entity.None
	}
	if g.dragged == entity.None && !e.marquee.open {
		imguizmo.Enable(false) // ends a drag whose release it never saw
		imguizmo.Enable(!e.drag.active)
		g.handle = e.selectionHandle()
	}
	size := imgui.MainViewport().Size()
	view, projection, distance := e.gizmoCamera(g.handle.Col(3).Vec3())
	if !e.world.Alive(id) || e.marquee.open || id == e.through.id || distance < e.Camera.Near && g.dragged == entity.None {
		return
	}

	imguizmo.SetRect(0, 0, size.X, size.Y)
	imguizmo.SetGizmoSizeClipSpace(2 * ui.Points(gizmoPoints) / max(size.X, size.Y))
	styleGizmo()
	mode, step := imguizmo.WORLD, g.steps[g.tool]
	if g.local {
		mode = imguizmo.LOCAL
	}
	var snap *float32
	snapping := g.snapping()
	// ImGuizmo counts steps from where the drag began, but a move must land on the grid, and one entity's scale on a round number.
	if snapping && (g.tool == rotateTool || g.tool == scaleTool && len(g.drag.members) > 1) {
		snap = &(&mgl32.Vec3{step, step, step})[0]
	}
	handle := g.handle // C may not be given a pointer into a struct that holds pointers
	imguizmo.ManipulateV(&view[0], &projection[0], tools[g.tool].operation, mode, &handle[0], nil, snap, nil, nil)

	switch io := imgui.CurrentIO(); {
	case g.dragged == entity.None && imguizmo.IsUsing():
		e.beginGizmoDrag(g.handle)
	case g.dragged == entity.None:
	case hasDragged(): // A press that does not move is no edit, whatever the rounding.
		if snapping && g.tool == moveTool {
			handle = g.drag.snapMove(handle, g.local, step)
		}
		if e.dragTo(handle, snapping) {
			g.handle = handle
		}
	case !imguizmo.IsUsing() && (io.KeyShift() || e.toggling()): // The gizmo must not shield what is behind it.
		e.clickScene(icon)
	}
	if g.dragged = entity.None; imguizmo.IsUsing() {
		g.dragged = id
	} else if overScene() {
		imgui.SetNextFrameWantCaptureMouse(false) // a right-drag may begin over the gizmo
	}
	if uiprobe.Wanted() {
		e.markHandles(distance)
	}
}

func styleGizmo() {
	imguizmo.AllowAxisFlip(false)
	style := imguizmo.GetStyle()
	style.SetTranslationLineThickness(ui.Points(3))
	style.SetTranslationLineArrowSize(ui.Points(7))
	style.SetRotationLineThickness(ui.Points(3))
	style.SetRotationOuterLineThickness(ui.Points(2))
	style.SetScaleLineThickness(ui.Points(3))
	style.SetScaleLineCircleSize(ui.Points(6))
	style.SetCenterCircleSize(ui.Points(6))
	colors := style.Colors()
	for axis, color := range axisColors {
		plane := &colors[int(imguizmo.PLANEX)+axis]
		colors[axis] = imgui.ColorConvertU32ToFloat4(color)
		*plane = colors[axis]
		plane.W = 0.4
	}
	style.SetColors(&colors)
}

// hasDragged reports whether the cursor has moved since the left button went down.
func hasDragged() bool { return imgui.CurrentIO().MouseDragMaxDistanceSqr()[imgui.MouseButtonLeft] > 0 }

// markHandles tells tests where the arms are.
func (e *Editor) markHandles(distance float32) {
	g, size := &e.gizmo, imgui.MainViewport().Size()
	metresAPixel := 2 * distance * float32(math.Tan(float64(mgl32.DegToRad(e.Camera.FieldOfView/2)))) / size.Y
	for axis, name := range [...]string{"gizmo/x", "gizmo/y", "gizmo/z"} {
		direction := mgl32.Ident4().Col(axis)
		if g.local || g.tool == scaleTool {
			direction = g.handle.Col(axis)
		}
		const along = 0.8 // of the arm
		if at, ok := e.toScreen(g.handle.Col(3).Add(direction.Mul(along * ui.Points(gizmoPoints) * metresAPixel)).Vec3()); ok {
			uiprobe.At(name, at)
		}
	}
}

// buildToolbar floats in the corner of the scene.
func (e *Editor) buildToolbar() {
	g, margin := &e.gizmo, ui.Points(6)
	corner, _ := e.Layer.SceneArea()
	imgui.SetNextWindowPos(corner.Add(imgui.Vec2{X: margin, Y: margin}))
	beginBar("Toolbar")
	defer imgui.End()
	gap, wideGap := ui.Points(2), ui.Points(10)
	for i, t := range tools {
		if toggle(t.name, g.tool == tool(i), t.hint) || e.pressed(t.key) {
			g.tool = tool(i)
		}
		imgui.SameLineV(0, gap)
	}
	imgui.SameLineV(0, wideGap)
	if toggle("Local", g.local, "Use the object's own axes, not the world's (U)") || e.pressed(imgui.KeyU) {
		g.local = !g.local
	}
	imgui.SameLineV(0, gap)
	if toggle("Snap", g.snap, "Move on the grid, and turn and scale in steps (N). Holding Ctrl does the opposite") || e.pressed(imgui.KeyN) {
		g.snap = !g.snap
	}
	if g.snap {
		imgui.SameLineV(0, gap)
		imgui.SetNextItemWidth(ui.Points(60))
		imgui.DragFloatV("##step", &g.steps[g.tool], tools[g.tool].step/20, 0.01, 180, tools[g.tool].unit, imgui.SliderFlagsAlwaysClamp)
		imgui.SameLineV(0, 0)
		g.chooseStep()
	}
	imgui.SameLineV(0, wideGap)
	if toggle("Frame", false, "Bring the selection into view (Z)") {
		e.frameSelection()
	}
	if e.adding {
		imgui.SameLineV(0, wideGap)
		e.adding = !toggle("Several", true, "Each click adds to the selection or takes from it. Press this to stop")
	}
	if e.through.id != entity.None {
		imgui.SameLineV(0, wideGap)
		if toggle("Leave camera", true, "Go back to your own view (V)") {
			e.leaveCamera()
		}
	}
}

// chooseStep is a list of the tool's usual steps.
func (g *gizmo) chooseStep() {
	if !imgui.BeginComboV("##steps", "", imgui.ComboFlagsNoPreview) {
		markField("Step")
		return
	}
	for _, step := range tools[g.tool].steps {
		if Item(fmt.Sprintf(tools[g.tool].unit, step)) {
			g.steps[g.tool] = step
		}
	}
	imgui.EndCombo()
}

// beginBar begins a row of buttons that floats over the scene.
func beginBar(name string) {
	imgui.SetNextWindowBgAlpha(0.85)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.Vec2{X: ui.Points(4), Y: ui.Points(4)})
	imgui.BeginV(name, nil, imgui.WindowFlagsNoDecoration|imgui.WindowFlagsAlwaysAutoResize|imgui.WindowFlagsNoMove|
		imgui.WindowFlagsNoDocking|imgui.WindowFlagsNoFocusOnAppearing|imgui.WindowFlagsNoNav)
	imgui.PopStyleVar()
}
