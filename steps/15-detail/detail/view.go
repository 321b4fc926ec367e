package detail

import (
	"cmp"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/vk"
)

// addLevelView adds the debug view. It draws the camera's meshes again, with flat faces in the colour of their level.
func addLevelView(v *render.View) {
	depth := v.Graph.Image(gpu.ImageDesc{Name: "level depth", Format: v.Depth.Want.Format})
	pass := v.AddPass(render.StageDebug, "view", v.ReadInstances(v.Color.AsColor(), depth.AsDepth().Discard(), v.Depth.Fetched(render.DepthBinding))...)
	meshes := pass.MeshPass(gpu.PipelineDesc{
		Name: "levels", Vertex: shaders.File("level_view.vert"), Fragment: shaders.File("level_view.frag"), ColorFormats: []vk.Format{render.ColorFormat},
	})
	meshes.Expected = nil // Few runs show this view, so its pipelines are built on first use.
	pass.When = func() bool { return v.DebugViewIs("lod") }
	pass.Record = func(frame *gpu.Frame) error {
		attachment := depth.Attachment(vk.AttachmentLoadOpClear)
		vk.CmdBeginRendering(frame.Cmd, &vk.RenderingInfo{
			RenderArea: frame.Area(), LayerCount: 1, DepthAttachment: &attachment,
			ColorAttachments: []vk.RenderingAttachmentInfo{v.Color.Attachment(vk.AttachmentLoadOpLoad)},
		})
		defer vk.CmdEndRendering(frame.Cmd)
		gpu.SetViewport(frame.Cmd, frame.Area())
		views := v.CullViews()
		return cmp.Or(meshes.Draw(frame, views[render.CameraView]), meshes.Draw(frame, views[render.LateView]))
	}
}
