package engine

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/render"
)

// Overlays are the switches for lines that show what culling does.
type Overlays struct {
	Boxes, Batches, Octree, Frustums bool
}

// addOverlays adds those lines to the draw list.
func (v *View) addOverlays(aspect float32) {
	green, blue, orange, white := mgl32.Vec3{0.1, 1, 0.2}, mgl32.Vec3{0.1, 0.4, 1}, mgl32.Vec3{1, 0.6, 0.1}, mgl32.Vec3{1, 1, 1}
	s, show, out := v.scene, v.scene.Overlays, &v.List.Lines
	culling := v.List.CullCamera.WorldToClip(aspect)
	if show.Boxes {
		tree, frustum := s.Index.Tree(), geom.FrustumOf(culling)
		for id := range tree.InFrustum(&frustum) {
			box, _ := tree.Box(id)
			out.Box(box, green)
		}
	}
	if show.Batches {
		for _, batch := range s.Batches() {
			box := geom.EmptyBox()
			for i := range batch.Instances {
				box = box.Union(batch.Bounds(i))
			}
			out.Box(box, orange)
		}
	}
	if show.Octree {
		for cell := range s.Index.Tree().Cells() {
			out.Box(cell, blue)
		}
	}
	if s.Debug.FreezeCulling {
		out.Frustum(culling, white)
	}
	for id, lens := range entity.TableOf[Lens](s.Entities).All() {
		if view, ok := geom.Inverse(s.Entities.Matrix(id)); ok && (show.Frustums || id == s.Document.Selected()) {
			out.Frustum(geom.Perspective(mgl32.DegToRad(lens.FieldOfView), aspect, lens.Near, lens.Far).Mul4(view), white)
		}
	}
}

// shadowViewNames returns the values of -view that show the shadow map's layers, and then the cascades.
func shadowViewNames() []string { return []string{"depth0", "depth1", "depth2", "depth3", "cascades"} }

// debugOptions returns what a value of -view asks for.
func debugOptions(view string) render.DebugOptions {
	switch layer := slices.Index(shadowViewNames(), view); layer {
	case -1:
		return render.DebugOptions{View: view}
	case render.MaxCascades:
		return render.DebugOptions{TintCascades: true}
	default:
		return render.DebugOptions{ShowShadowMap: true, ShadowLayer: layer}
	}
}

// DebugViews returns the names of the scene's debug views: first those that replace the picture, and then those that change it.
func (s *Scene) DebugViews(v *render.View) []string {
	names := s.Engine.debugViewNames()
	others := slices.DeleteFunc(slices.Clone(names), v.ReplacesPicture)
	return append(slices.DeleteFunc(names, func(name string) bool { return !v.ReplacesPicture(name) }), others...)
}

// debugKeys handles 1, 2 and 3 for the shadows, 4 to cycle through the debug views, and 5 to freeze the culling camera.
func (s *Scene) debugKeys(float32) {
	if !s.LessonKeys() {
		return
	}
	in, debug := s.Input, &s.Debug
	if in.Pressed(input.Key1) {
		debug.ShowShadowMap = !debug.ShowShadowMap
	}
	if in.Pressed(input.Key2) {
		debug.ShowShadowMap, debug.ShadowLayer = true, (debug.ShadowLayer+1)%s.Shadows.Clamped().Cascades
	}
	if in.Pressed(input.Key3) {
		debug.TintCascades = !debug.TintCascades
	}
	if in.Pressed(input.Key4) && len(s.views) > 0 {
		views := append(s.DebugViews(s.views[0].View), "") // after the last comes the lit picture
		debug.View = views[(slices.Index(views, debug.View)+1)%len(views)]
	}
	if in.Pressed(input.Key5) {
		debug.FreezeCulling = !debug.FreezeCulling
	}
}
