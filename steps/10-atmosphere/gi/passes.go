package gi

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/vk"
)

// maxSteps is the most that Settings.Steps can be. The graph has a pass for each.
const maxSteps = 24

// gridImage holds a vec4 for each cell and colour: the red grid, the green and the blue, side by side.
func gridImage(g *graph.Graph, name string) *graph.Image {
	size := vk.Extent2D{Width: 3 * uint32(cells.X()), Height: uint32(cells.Y())}
	return g.Image(gpu.ImageDesc{Name: name, Format: render.ColorFormat, Extent: size, Depth: uint32(cells.Z())})
}

func (l *volume) isActive() bool { return l.active }

// addPasses fills the volume: it finds the walls and the sunlit surfaces,
// puts the light that those reflect into the grid, and lets it spread.
func (l *volume) addPasses() {
	v, count := l.view, uint64(cells.X()*cells.Y()*cells.Z())
	injected := v.Graph.Buffer("injected")
	injected.Reserve(count * 3 * gpu.SizeOf[[4]int32]())
	l.walls.Reserve(count * 3 * gpu.SizeOf[uint32]())
	reset := v.AddPass(render.StageBeforeLighting, "gi reset", injected.CopiedTo(), l.walls.CopiedTo())
	reset.When = l.isActive
	reset.Record = func(frame *gpu.Frame) error {
		vk.CmdFillBuffer(frame.Cmd, injected.Handle, 0, vk.WholeSize, 0)
		vk.CmdFillBuffer(frame.Cmd, l.walls.Handle, 0, vk.WholeSize, 0)
		return nil
	}

	mapOf := func(name string, like *graph.Image) *graph.Image {
		return v.Graph.Image(gpu.ImageDesc{Name: name, Format: like.Want.Format, Extent: vk.Extent2D{Width: reflectiveSide, Height: reflectiveSide}})
	}
	depth, albedo, normal := mapOf("sun depth", v.Depth), mapOf("sun albedo", v.GBuffer.Albedo), mapOf("sun normal", v.GBuffer.Normal)
	l.addDrawPass(depth, albedo, normal)

	inject := v.AddCompute(render.StageBeforeLighting, "gi inject", shaders.File("lpv_inject.comp"),
		depth.Fetched(render.DepthBinding), albedo.Fetched(render.DepthBinding+1), normal.Fetched(render.DepthBinding+2),
		l.walls.Read(wallBinding), injected.Stored(render.OutputBinding))
	inject.When = l.isActive
	inject.Record = func(frame *gpu.Frame) error {
		inject.Cover(frame, nil, depth.Extent)
		return nil
	}

	l.addSpreadPasses(injected)
}

// addDrawPass draws the grid's contents four times: along each axis, which marks the
// walls and leaves the attachments alone, and from the sun, into the reflective shadow map.
func (l *volume) addDrawPass(depth, albedo, normal *graph.Image) {
	pass := l.view.AddPass(render.StageBeforeLighting, "gi draw", l.view.ReadInstances(l.walls.StoredByFragments(wallBinding),
		depth.AsDepth().Discard(), albedo.AsColor().Discard(), normal.AsColor().Discard())...)
	newMeshPass := func(name, fragment string) *render.MeshPass {
		meshes := pass.MeshPass(gpu.PipelineDesc{
			Name: name, Vertex: shaders.File("lpv.vert"), Fragment: shaders.File(fragment),
			ColorFormats: []vk.Format{albedo.Want.Format, normal.Want.Format}, DepthClamp: true,
		})
		meshes.BothSides = true
		return meshes
	}
	walls, reflective := newMeshPass("walls", "lpv_walls.frag"), newMeshPass("reflective", "lpv_reflective.frag")

	pass.When = l.isActive
	pass.Record = func(frame *gpu.Frame) error {
		cmd, attachment := frame.Cmd, depth.Attachment(vk.AttachmentLoadOpClear)
		vk.CmdBeginRendering(cmd, &vk.RenderingInfo{
			RenderArea: vk.Rect2D{Extent: depth.Extent}, LayerCount: 1, DepthAttachment: &attachment,
			ColorAttachments: []vk.RenderingAttachmentInfo{albedo.Attachment(vk.AttachmentLoadOpDontCare), normal.Attachment(vk.AttachmentLoadOpDontCare)},
		})
		defer vk.CmdEndRendering(cmd)
		vk.CmdSetCullMode(cmd, vk.CullModeNone)
		vk.CmdSetFrontFace(cmd, vk.FrontFaceCounterClockwise)
		for i, cullView := range l.cullViews {
			meshes, size := reflective, depth.Extent
			if i != sunView {
				meshes, size = walls, vk.Extent2D{Width: uint32(cells[(i+1)%3]), Height: uint32(cells[(i+2)%3])}
			}
			gpu.SetViewport(cmd, vk.Rect2D{Extent: size})
			if err := meshes.Draw(frame, cullView); err != nil {
				return err
			}
		}
		return nil
	}
}

// addSpreadPasses moves the light on by a cell at a time. Each step reads what the last has written, so two images take turns.
func (l *volume) addSpreadPasses(injected *graph.Buffer) {
	v := l.view
	moving := [2]*graph.Image{gridImage(v.Graph, "moving light 0"), gridImage(v.Graph, "moving light 1")}
	name, file, source := "gi start", shaders.File("lpv_step.comp", "START"), injected.Read(render.SourceBinding)
	for i := range 1 + maxSteps {
		step := v.AddCompute(render.StageBeforeLighting, name, file,
			source, l.walls.Read(wallBinding), moving[i%2].Stored(render.OutputBinding), l.bounced.Stored(bouncedBinding))
		step.When = func() bool { return l.active && i <= max(l.settings.Steps, 0) }
		step.Record = func(frame *gpu.Frame) error {
			step.Dispatch(frame, nil, l.bounced.Extent.Width/render.TileSize, l.bounced.Extent.Height/render.TileSize, l.bounced.Depth)
			return nil
		}
		name, file, source = "gi spread", shaders.File("lpv_step.comp"), moving[i%2].Fetched(render.SourceBinding)
	}
}
