package main

import (
	"fmt"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/vk"
)

// giImage holds a vec4 for each cell and colour: the red grid, the green and the blue, side by side.
func giImage(g *graph.Graph, name string) *graph.Image {
	size := vk.Extent2D{Width: 3 * uint32(giCells.X()), Height: uint32(giCells.Y())}
	return g.Image(gpu.ImageDesc{Name: name, Format: colorFormat, Extent: size, Depth: uint32(giCells.Z())})
}

// addGIPasses fills a light propagation volume: it finds the walls and the sunlit
// surfaces, puts the light that those reflect into the grid, and lets it spread.
func (r *Renderer) addGIPasses() error {
	if !r.device.Limits.FragmentStores {
		return fmt.Errorf("global illumination needs fragmentStoresAndAtomics, which %s lacks", r.device.Name)
	}
	g, on := r.Graph, func() bool { return r.list.Effects.GI.On }
	cells, injected := uint64(giCells.X()*giCells.Y()*giCells.Z()), g.Buffer("injected")
	injected.Reserve(cells * 3 * gpu.SizeOf[[4]int32]())
	r.walls.Reserve(cells * 3 * gpu.SizeOf[uint32]())
	reset, err := g.Add("gi reset", injected.CopiedTo(), r.walls.CopiedTo())
	if err != nil {
		return err
	}
	reset.When, reset.Record = on, func(frame *gpu.Frame) error {
		vk.CmdFillBuffer(frame.Cmd, injected.Handle, 0, vk.WholeSize, 0)
		vk.CmdFillBuffer(frame.Cmd, r.walls.Handle, 0, vk.WholeSize, 0)
		return nil
	}

	mapOf := func(name string, like *graph.Image) *graph.Image {
		return g.Image(gpu.ImageDesc{Name: name, Format: like.Want.Format, Extent: vk.Extent2D{Width: reflectiveSide, Height: reflectiveSide}})
	}
	depth, albedo, normal := mapOf("sun depth", r.depth), mapOf("sun albedo", r.gbuffer.Albedo), mapOf("sun normal", r.gbuffer.Normal)
	if err := r.addGIDrawPass(depth, albedo, normal); err != nil {
		return err
	}
	inject, err := r.addCompute("gi inject", shaders.File("lpv_inject.comp"), depth.Fetched(gbufferBinding),
		albedo.Fetched(gbufferBinding+1), normal.Fetched(gbufferBinding+2), r.walls.Read(wallBinding), injected.Stored(outputBinding))
	if err != nil {
		return err
	}
	inject.When, inject.Record = on, func(frame *gpu.Frame) error {
		inject.Cover(frame, nil, depth.Extent)
		return nil
	}

	// Each step reads what the last has written, so two images take turns.
	moving := [2]*graph.Image{giImage(g, "moving light 0"), giImage(g, "moving light 1")}
	name, file, source := "gi start", shaders.File("lpv_step.comp", "START"), injected.Read(sourceBinding)
	for i := range 1 + maxGISteps {
		step, err := r.addCompute(name, file, source, r.walls.Read(wallBinding), moving[i%2].Stored(outputBinding), r.bounced.Stored(bouncedBinding))
		if err != nil {
			return err
		}
		step.When = func() bool { return on() && i <= max(r.list.Effects.GI.Steps, 0) }
		step.Record = func(frame *gpu.Frame) error {
			step.Dispatch(frame, nil, r.bounced.Extent.Width/tileSize, r.bounced.Extent.Height/tileSize, r.bounced.Depth)
			return nil
		}
		name, file, source = "gi spread", shaders.File("lpv_step.comp"), moving[i%2].Fetched(sourceBinding)
	}
	return nil
}

// addGIDrawPass draws the grid's contents four times: along each axis, which marks the
// walls and leaves the attachments alone, and from the sun, into the reflective shadow map.
func (r *Renderer) addGIDrawPass(depth, albedo, normal *graph.Image) error {
	pass, err := r.Graph.Add("gi draw", r.withSurvivors(r.walls.StoredByFragments(wallBinding),
		depth.AsDepth().Discard(), albedo.AsColor().Discard(), normal.AsColor().Discard())...)
	if err != nil {
		return err
	}
	newMeshPass := func(name, fragment string) *MeshPass {
		meshes := NewMeshPass(r.device, r.uniforms.Layout, pass.Layout, r.materials, gpu.PipelineDesc{
			Name: name, Vertex: shaders.File("lpv.vert"), Fragment: shaders.File(fragment),
			ColorFormats: []vk.Format{albedo.Want.Format, normal.Want.Format}, DepthClamp: true,
		})
		meshes.culler, meshes.bothSides = &r.culler, true
		return meshes
	}
	walls, reflective := newMeshPass("walls", "lpv_walls.frag"), newMeshPass("reflective", "lpv_reflective.frag")
	pass.When = func() bool { return r.list.Effects.GI.On }
	pass.Record = func(frame *gpu.Frame) error {
		cmd, attachment := frame.Cmd, depth.Attachment(vk.AttachmentLoadOpClear)
		vk.CmdBeginRendering(cmd, &vk.RenderingInfo{
			RenderArea: vk.Rect2D{Extent: depth.Extent}, LayerCount: 1, DepthAttachment: &attachment,
			ColorAttachments: []vk.RenderingAttachmentInfo{albedo.Attachment(vk.AttachmentLoadOpDontCare), normal.Attachment(vk.AttachmentLoadOpDontCare)},
		})
		defer vk.CmdEndRendering(cmd)
		vk.CmdSetCullMode(cmd, vk.CullModeNone)
		vk.CmdSetFrontFace(cmd, vk.FrontFaceCounterClockwise)
		for i, draws := range r.list.GI.Draws {
			meshes, size := reflective, depth.Extent
			if firstGIView+i != reflectiveView {
				meshes, size = walls, vk.Extent2D{Width: uint32(giCells[(i+1)%3]), Height: uint32(giCells[(i+2)%3])}
			}
			gpu.SetViewport(cmd, vk.Rect2D{Extent: size})
			if err := meshes.Draw(frame, r.uniforms.Set(frame), pass.Set(), uint32(firstGIView+i), draws); err != nil {
				return err
			}
		}
		return nil
	}
	return nil
}

// withBounce adds to a pass's uses those that bounce.glsl makes.
func (r *Renderer) withBounce(uses ...graph.Use) []graph.Use {
	return append(uses, r.walls.Read(wallBinding), r.bounced.Sampled(bouncedBinding, smooth))
}
