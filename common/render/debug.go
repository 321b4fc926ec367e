package render

import (
	"slices"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

// DebugOptions are the switches for seeing how the picture is made.
type DebugOptions struct {
	View          string // the name of the debug view that is shown, or ""
	FreezeCulling bool   // FreezeCulling stops the culling camera from following the real camera.
	TintCascades  bool
	ShowShadowMap bool
	ShadowLayer   int      // the cascade that ShowShadowMap shows
	Inset         [2]int32 // pixels that panels cover at the right and the top, which the shadow map keeps clear of
}

// DebugViews returns the names of the core's debug views, in the order of view.comp.
func DebugViews() []string { return []string{"albedo", "normal", "depth", "pyramid", "clusters"} }

// DebugViewIs reports whether the debug view of a name is chosen.
func (v *View) DebugViewIs(name string) bool { return v.List.Debug.View == name }

// ReplacesPicture reports whether the debug view of a name replaces the picture.
func (v *View) ReplacesPicture(name string) bool { return slices.Contains(v.painted, name) }

// AddDebugView adds a debug view that replaces the picture. Its compute shader runs for each pixel, and
// writes to OutputBinding. While the view is not chosen it costs nothing, not even a barrier.
func (v *View) AddDebugView(name string, file shader.File, uses ...graph.Use) {
	v.paint([]string{name}, file, uses)
}

// paint tells the shader which of several names is chosen, as a push constant.
func (v *View) paint(names []string, file shader.File, uses []graph.Use) {
	v.painted = append(v.painted, names...)
	pass := v.AddCompute(StageDebug, "view", file, append(slices.Clip(uses), v.Color.Stored(OutputBinding).Discard())...)
	pass.When = func() bool { return slices.Contains(names, v.List.Debug.View) }
	pass.Record = func(frame *gpu.Frame) error {
		index := uint32(slices.Index(names, v.List.Debug.View))
		pass.Cover(frame, gpu.Bytes(&index), v.Size)
		return nil
	}
}

func (v *View) addDebugPass() {
	v.paint(DebugViews(), GLSL.File("view.comp"), v.ReadGBuffer(v.lights.Read(lightBinding), v.clusters.Read(clusterBinding), v.culler.pyramid.Read(pyramidBinding)))
}

// addDepthViewPass shows one layer of the shadow map, near the top right corner of the finished picture.
func (v *View) addDepthViewPass() {
	debug := &v.List.Debug
	pass := v.AddPass(StageOverlay, "depth view", v.Color.AsColor(), v.ShadowMap.Fetched(rawShadowBinding))
	pipeline := pass.Pipeline(gpu.PipelineDesc{
		Name: "depth view", Vertex: GLSL.File("depth_view.vert"), Fragment: GLSL.File("depth_view.frag"), ColorFormats: []vk.Format{ColorFormat},
	}, nil)
	pass.When = func() bool { return debug.ShowShadowMap && v.Cascades() > 0 }
	pass.Record = func(frame *gpu.Frame) error {
		v.BeginColor(frame)
		defer vk.CmdEndRendering(frame.Cmd)
		side := max(min(v.Size.Width, v.Size.Height)*2/5, 1)
		gpu.SetViewport(frame.Cmd, vk.Rect2D{
			Offset: vk.Offset2D{X: max(int32(v.Size.Width-side)-debug.Inset[0], 0), Y: debug.Inset[1]},
			Extent: vk.Extent2D{Width: side, Height: side},
		})
		pipeline.Bind(frame)
		// The layer is passed as firstInstance, which the shader reads as gl_InstanceIndex.
		vk.CmdDraw(frame.Cmd, 3, 1, 0, min(uint32(debug.ShadowLayer), v.Cascades()-1))
		frame.Counts.DrawCalls++
		return nil
	}
}
