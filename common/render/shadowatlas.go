package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

// ShadowView is a picture of the casters' depth, as a light sees them.
type ShadowView struct {
	ToClip mgl32.Mat4
	Light  mgl32.Vec4 // This is the light's position with a w of 1, or the direction towards it with a w of 0.
	Lens   Lens
	Range  float32 // Unless this is 0, a mesh that is further from the light is left out.

	// A mesh is taken for the light's bulb, and left out, if its box holds the light and has half-sizes under BulbRadius.
	// An emissive mesh may be three times as large, and of any length. A radius of 0 leaves out nothing.
	BulbRadius float32

	Viewport image.Rectangle // The picture covers these texels of the atlas.
	Scissor  image.Rectangle // Only these are cleared and drawn.
}

// volume returns the part of the view's frustum that the scissor covers, with a texel to spare.
func (s *ShadowView) volume() Volume {
	planes, area, size := geom.FrustumOf(s.ToClip), s.Scissor.Inset(-1).Sub(s.Viewport.Min), s.Viewport.Size()
	x, y, _, w := s.ToClip.Rows()
	beyond := func(row mgl32.Vec4, texel, texels int) mgl32.Vec4 {
		return row.Sub(w.Mul(2*float32(texel)/float32(texels) - 1))
	}
	planes[0], planes[1] = geom.Plane(beyond(x, area.Min.X, size.X)), geom.Plane(beyond(x, area.Max.X, size.X).Mul(-1))
	planes[2], planes[3] = geom.Plane(beyond(y, area.Min.Y, size.Y)), geom.Plane(beyond(y, area.Max.Y, size.Y).Mul(-1))
	return Volume{planes}
}

// ShadowAtlas draws any number of shadow views into parts of one depth image. It has cull views of its own, and
// works in rounds: it culls for up to 32 shadow views, draws them, and uses the same buffers again for the next.
type ShadowAtlas struct {
	Image *graph.Image // Its owner sets the size.

	view      *View
	name      string
	vertex    shader.File
	culler    culler
	queue     []ShadowView // These are the views of this frame.
	round     []ShadowView // These are being drawn.
	drawn     int          // Rounds have taken this many from the queue.
	viewBytes uint64       // the most that a feature's casters need of one buffer for each view
	cleared   []vk.ClearRect
}

// AddShadowAtlas adds an atlas, and passes of some name that draw into it. The vertex shader is one for a [MeshPass], with the
// variant ALPHA_MASK. It finds its view at views[draw.view], in culling.glsl. There is no depth bias and no depth clamp.
func (v *View) AddShadowAtlas(name string, vertex shader.File) *ShadowAtlas {
	desc := gpu.ImageDesc{Name: name, Format: v.Device.Limits.DepthFormat, Extent: vk.Extent2D{Width: 1, Height: 1}}
	a := &ShadowAtlas{Image: v.Graph.Image(desc), view: v, name: name, vertex: vertex}
	a.culler = culler{batches: v.culler.batches, draws: v.culler.draws, groups: v.culler.groups}
	a.culler.addBuffers(v.Graph)
	for range maxCullViews {
		a.culler.addView(v, name)
	}
	v.atlases = append(v.atlases, a)
	v.OnCollect(func() { a.queue, a.drawn = a.queue[:0], 0 })
	return a
}

// Draw has a view drawn in this frame. Call it from [View.OnPrepare].
func (a *ShadowAtlas) Draw(view ShadowView) { a.queue = append(a.queue, view) }

// nextRound collects the cull views for as much of the queue as fits the buffers. It reports whether there is any.
func (a *ShadowAtlas) nextRound() bool {
	c, batches := &a.culler, a.view.List.Batches
	bytes := max(a.viewBytes, uint64(len(batches.table.instances))*gpu.SizeOf[uint32](), uint64(cap(batches.draws.draws))*gpu.SizeOf[DrawCommand](), 1)
	const mostBytes = 64 << 20 // Every device can bind twice this.
	a.round = a.queue[a.drawn:min(a.drawn+int(min(max(mostBytes/bytes, 1), maxCullViews)), len(a.queue))]
	a.drawn, c.collected = a.drawn+len(a.round), 0
	for i := range a.round {
		shadow, view := &a.round[i], &c.gpuViews[i]
		c.views[i].Collect(shadow.volume(), shadow.Lens, OnlyCasters|DepthOnly)
		view.ToClip, view.Light, view.BulbRadius, view.Range = shadow.ToClip, shadow.Light, shadow.BulbRadius, shadow.Range
	}
	c.reserve(batches)
	return len(a.round) > 0
}

// addPasses adds the passes of one round. The last of them goes back to the first until the queue is empty.
func (a *ShadowAtlas) addPasses() {
	v, c := a.view, &a.culler
	first := v.addResetPass(c, StageShadows, "cull "+a.name)
	first.When = a.nextRound
	v.addCullPhase(c, StageShadows, "cull "+a.name, ^uint32(0), GLSL.File("cull.comp"), c.visibility.Read(visibilityBinding))

	target := &ShadowTarget{
		Name: a.name, Depth: a.Image.AsDepth(), Views: c.input.Read(cullBinding),
		Count: func() uint32 { return uint32(len(a.round)) },
		Draw:  func(frame *gpu.Frame, draw func(frame *gpu.Frame, view uint32)) { a.draw(frame, false, draw) },
		Limit: func(bytesPerView uint64) { a.viewBytes = max(a.viewBytes, bytesPerView) },
	}
	pass := v.AddPass(StageShadows, a.name, append(v.readCulled(c), target.Depth, target.Views)...)
	meshes := pass.MeshPass(gpu.PipelineDesc{Name: a.name, Vertex: a.vertex, Fragment: GLSL.File("shadow.frag")})
	meshes.BothSides = true
	pass.When = func() bool { return len(a.round) > 0 }
	pass.Record = func(frame *gpu.Frame) error {
		a.draw(frame, true, func(frame *gpu.Frame, view uint32) { v.Fail(meshes.Draw(frame, c.views[view])) })
		return nil
	}
	v.addCastersTo(target)

	v.passes[len(v.passes)-1].goBack = func() *graph.Pass {
		if a.drawn < len(a.queue) {
			return first.inGraph
		}
		return nil
	}
}

// draw renders over the views of this round, which it may clear first.
func (a *ShadowAtlas) draw(frame *gpu.Frame, clearFirst bool, draw func(frame *gpu.Frame, view uint32)) {
	var area image.Rectangle
	a.cleared = a.cleared[:0]
	for i := range a.round {
		area, a.cleared = area.Union(a.round[i].Scissor), append(a.cleared, vk.ClearRect{Rect: rectOf(a.round[i].Scissor), LayerCount: 1})
	}
	cmd, depth := frame.Cmd, a.Image.Attachment(vk.AttachmentLoadOpLoad)
	vk.CmdBeginRendering(cmd, &vk.RenderingInfo{RenderArea: rectOf(area), LayerCount: 1, DepthAttachment: &depth})
	defer vk.CmdEndRendering(cmd)
	if clearFirst {
		vk.CmdClearAttachments(cmd, []vk.ClearAttachment{{AspectMask: vk.ImageAspectDepthBit}}, a.cleared)
	}
	vk.CmdSetCullMode(cmd, vk.CullModeNone)
	vk.CmdSetFrontFace(cmd, vk.FrontFaceCounterClockwise)
	for i := range a.round {
		gpu.SetViewport(cmd, rectOf(a.round[i].Viewport))
		vk.CmdSetScissor(cmd, 0, []vk.Rect2D{rectOf(a.round[i].Scissor)})
		draw(frame, uint32(i))
	}
}

func rectOf(r image.Rectangle) vk.Rect2D {
	return vk.Rect2D{Offset: vk.Offset2D{X: int32(r.Min.X), Y: int32(r.Min.Y)}, Extent: vk.Extent2D{Width: uint32(r.Dx()), Height: uint32(r.Dy())}}
}
