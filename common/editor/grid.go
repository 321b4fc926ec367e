package editor

import (
	"embed"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

//go:embed shaders
var shaderFiles embed.FS

var shaders = shader.NewFolder(shaderFiles, render.GLSL)

// grid holds the ground grid's switches. Each kind of view has its own.
type grid struct {
	perspective, orthographic bool
	chosen                    bool // The user has set the switch for perspective, so an empty scene no longer does.
}

// gridConstants is the Grid block of grid.frag.
type gridConstants struct {
	Across                   uint32
	Spacing, Zoomed, FadeEnd float32
}

// gridSwitch returns the switch of the present view.
func (e *Editor) gridSwitch() *bool {
	if e.orthographic() {
		return &e.grid.orthographic
	}
	return &e.grid.perspective
}

// showsGrid turns the grid on in a scene that has nothing to show where the ground is. It stays on as the scene is built.
func (e *Editor) showsGrid() bool {
	if e.Document.PlayState() != edit.Stopped || e.Layer.Hidden() || e.through.id != entity.None {
		return false
	}
	if !e.grid.chosen && entity.TableOf[engine.MeshRenderer](e.world).Len() == 0 && entity.TableOf[engine.Model](e.world).Len() == 0 {
		e.grid.perspective = true
	}
	return *e.gridSwitch()
}

// addGrid adds the grid's pass to the editor's own view. It comes after the fog, and before the blended objects, which then tint it.
func (e *Editor) addGrid(v *render.View) {
	pass := v.AddPass(render.StageTransparent, "grid", v.WriteColor()...)
	pipeline := pass.Pipeline(gpu.PipelineDesc{
		Name: "grid", Vertex: shaders.File("grid.vert"), Fragment: shaders.File("grid.frag"), Blend: true,
		ColorFormats: []vk.Format{render.ColorFormat}, DepthFormat: v.Device.Limits.DepthFormat, DepthCompare: vk.CompareOpGreaterOrEqual,
	}, nil)
	var constants gridConstants
	pass.When = e.showsGrid
	pass.Record = func(frame *gpu.Frame) error {
		constants = fitGrid(&v.List.Camera, v.Size.Height)
		v.BeginForward(frame)
		defer vk.CmdEndRendering(frame.Cmd)
		pipeline.Bind(frame)
		pipeline.Push(frame, gpu.Bytes(&constants))
		vk.CmdDraw(frame.Cmd, 3, 1, 0, 0)
		frame.Counts.DrawCalls++
		return nil
	}
}

// fitGrid returns the grid for a picture that is some pixels high. In perspective it lies on the ground and has lines a metre apart.
// In an orthographic view it faces the camera, and its spacing is the power of ten that suits the zoom.
func fitGrid(camera *render.Camera, pixels uint32) gridConstants {
	const nearestEnd, endPerHeight = 80, 12 // metres, and metres for each metre of the camera's height
	const widestCell = 80                   // pixels
	g := gridConstants{Across: 1, Spacing: 1, FadeEnd: max(nearestEnd, endPerHeight*mgl32.Abs(camera.Position.Y()))}
	if !camera.Orthographic() {
		return g
	}
	forward := camera.Forward()
	for axis := range forward {
		if mgl32.Abs(forward[axis]) > 2*mgl32.Abs(forward[g.Across]) {
			g.Across = uint32(axis)
		}
	}
	level := math.Log10(float64(widestCell * 2 * camera.HalfHeight(0) / float32(pixels)))
	g.Spacing, g.Zoomed = float32(math.Pow(10, math.Floor(level))), float32(level-math.Floor(level))
	return g
}
