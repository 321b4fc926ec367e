package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/vk"
)

// shadowUniform is the Shadows block of cascades.glsl.
type shadowUniform struct {
	Matrices     [MaxCascades]mgl32.Mat4
	Ends, Texels mgl32.Vec4 // Each vector has one component for each cascade.
	DepthPlane   mgl32.Vec4

	Count, Sun, FilterSize, Tint uint32
	NormalOffset, BlendFraction  float32
	_                            [2]uint32
}

// fitShadows fits the cascades to the culling camera, and collects the casters of the tiles that must be drawn.
func (v *View) fitShadows(aspect float32) {
	list, u := &v.List, &v.shadows
	list.Shadows.Resolution = min(list.Shadows.Resolution, v.MaxShadowSize())
	list.Shadows, *u, v.staleCascades = list.Shadows.Clamped(), shadowUniform{}, v.staleCascades[:0]
	settings, camera := list.Shadows.forCamera(&list.CullCamera), &list.CullCamera
	size := vk.Extent2D{Width: uint32(settings.Resolution), Height: uint32(settings.Resolution)}
	v.ShadowMap.Want.Extent, v.ShadowMap.Want.Layers, v.scrolledLayer.Want.Extent = size, uint32(settings.Cascades), size
	sun, ok := list.Lights.Sun()
	ok = ok && list.Lights.castsShadow(sun)
	// A cascade that sits out a frame misses its changes, and other settings may make the shadow map anew.
	if !ok || list.Off.Shadows || list.Off.ShadowCache || settings != v.cascades[0].settings {
		clear(v.cascades[:])
	}
	if !ok || list.Off.Shadows {
		return
	}

	u.Count, u.Sun, u.FilterSize = uint32(settings.Cascades), sun.index, uint32(settings.FilterSize)
	u.NormalOffset, u.BlendFraction, u.Tint = settings.normalOffset(), blendFraction, uint32(BoolToFloat(list.Debug.TintCascades))
	u.DepthPlane = camera.View().Row(2).Mul(-1) // The shader must measure depth in the same way as the splits.
	for i := range settings.Cascades {
		c, fitted := &v.cascades[i], fitCascade(i, settings, camera, aspect, sun.Direction)
		kept := c.update(&fitted, settings, &v.Changes, list.Debug.ShowShadowMap || list.Debug.FreezeCulling)
		u.Matrices[i], u.Ends[i], u.Texels[i] = c.Matrix, c.End, c.Texel
		if list.Debug.FreezeCulling {
			list.Lines.Frustum(c.matrix(c.HalfWidth), [MaxCascades]mgl32.Vec3{{1, 0.2, 0.2}, {0.2, 1, 0.2}, {0.2, 0.4, 1}, {1, 1, 0.2}}[i])
		}
		if c.redraw == (tileMask{}) {
			continue
		}
		// Drop the near plane: any object between the cascade and the sun may cast a shadow into it.
		volume := Volume{geom.FrustumOf(c.Matrix).WithoutNear()}
		if !kept {
			volume[1] = c.casterPlanes(*camera, aspect, sun.Direction, settings)
		}
		v.collectCasters(uint32(i), volume)
	}
}

// collectCasters has a cascade's cull view list the casters in a volume that cover a tile to be drawn.
func (v *View) collectCasters(cascade uint32, volume Volume) {
	c, view := &v.cascades[cascade], &v.culler.gpuViews[cascade]
	v.staleCascades = append(v.staleCascades, cascade)
	// A simplified caster can stick out of the surface that the camera draws, and shadow it. So the lens counts in half texels.
	v.culler.views[cascade].Collect(volume, Lens{PixelsPerMetre: 2 / c.Texel}, OnlyCasters|DepthOnly)
	view.ToClip, view.Light = c.Matrix, c.Matrix.Row(2).Vec3().Vec4(0) // Depth is reversed, so it grows towards the sun.
	if !v.List.Off.FrustumCulling {
		tilesPerTexel := tilesPerSide / float32(c.settings.Resolution)
		view.Tiles, view.ToTiles = c.redraw, [2]mgl32.Vec4{c.ToTexels[0].Mul(tilesPerTexel), c.ToTexels[1].Mul(tilesPerTexel)}
	}
}

// Cascades returns how many layers of the shadow map this frame uses. It is 0 if there are no shadows.
func (v *View) Cascades() uint32 { return v.shadows.Count }

// beginCascade starts rendering over one of the stale cascades, with depth bias and with both sides casting.
func (v *View) beginCascade(frame *gpu.Frame, cascade uint32, load vk.AttachmentLoadOp) {
	cmd, area, layer := frame.Cmd, vk.Rect2D{Extent: v.ShadowMap.Extent}, v.ShadowMap.Attachment(load)
	layer.ImageView = v.ShadowMap.LayerViews[cascade]
	vk.CmdBeginRendering(cmd, &vk.RenderingInfo{RenderArea: area, LayerCount: 1, DepthAttachment: &layer})
	gpu.SetViewport(cmd, area)
	// A caster may be drawn over a tile that is up to date. That changes nothing, since the tile holds that caster already.
	vk.CmdSetScissor(cmd, 0, []vk.Rect2D{v.areaOf(v.cascades[cascade].redraw.bounds())})
	// Face culling is off, because a thin sheet blocks the sun whichever way it faces.
	vk.CmdSetCullMode(cmd, vk.CullModeNone)
	vk.CmdSetFrontFace(cmd, vk.FrontFaceCounterClockwise)
	vk.CmdSetDepthBias(cmd, 0, 0, -v.List.Shadows.SlopeBias) // Depth is reversed, so a negative bias pushes away from the sun.
}

// areaOf returns the part of a layer that some tiles cover.
func (v *View) areaOf(tiles image.Rectangle) vk.Rect2D {
	return rectOf(tiling(v.List.Shadows.Resolution).texels(tiles))
}

// addScrollPasses moves a layer's content when its window moves. A copy may not overlap itself, so it goes by way of a spare layer.
func (v *View) addScrollPasses(cascade uint32) {
	add := func(from, to *graph.Image, fromLayer, toLayer uint32, move bool) {
		scroll := &v.cascades[cascade].scroll
		pass := v.AddPass(StageShadows, "scroll shadows", from.CopiedFrom(), to.CopiedTo())
		pass.When = func() bool { return cascade < v.Cascades() && *scroll != image.Point{} }
		pass.Record = func(frame *gpu.Frame) error {
			all := tiling(v.List.Shadows.Resolution).all()
			source := all.Sub(*scroll).Intersect(all)
			target := source.Min
			if move {
				target = target.Add(*scroll)
			}
			vk.CmdCopyImage(frame.Cmd, from.Handle, gpu.CopyRead.Layout, to.Handle, gpu.CopyWrite.Layout, []vk.ImageCopy{{
				SrcSubresource: vk.ImageSubresourceLayers{AspectMask: vk.ImageAspectDepthBit, BaseArrayLayer: fromLayer, LayerCount: 1},
				DstSubresource: vk.ImageSubresourceLayers{AspectMask: vk.ImageAspectDepthBit, BaseArrayLayer: toLayer, LayerCount: 1},
				SrcOffset:      vk.Offset3D{X: int32(source.Min.X), Y: int32(source.Min.Y)},
				DstOffset:      vk.Offset3D{X: int32(target.X), Y: int32(target.Y)},
				Extent:         vk.Extent3D{Width: uint32(source.Dx()), Height: uint32(source.Dy()), Depth: 1},
			}})
			return nil
		}
	}
	add(v.ShadowMap, v.scrolledLayer, cascade, 0, false)
	add(v.scrolledLayer, v.ShadowMap, 0, cascade, true)
}

// addShadowPasses draws the scene's depth as seen from the sun, into the stale tiles of each cascade.
func (v *View) addShadowPasses() {
	for cascade := range uint32(MaxCascades) {
		v.addScrollPasses(cascade)
	}
	pass := v.AddPass(StageShadows, "shadows", v.ReadInstances(v.ShadowMap.AsDepth())...)
	casters := pass.MeshPass(gpu.PipelineDesc{
		Name:       "shadow",
		Vertex:     GLSL.File("shadow.vert"),
		Fragment:   GLSL.File("shadow.frag"), // Only cut-outs use the fragment shader.
		DepthClamp: true,                     // A caster in front of the near plane is clamped onto it, not clipped.
		DepthBias:  true,
	})
	casters.BothSides = true
	var areas []vk.ClearRect
	pass.When = func() bool { return len(v.staleCascades) > 0 }
	pass.Record = func(frame *gpu.Frame) error {
		for _, cascade := range v.staleCascades {
			if c := &v.cascades[cascade]; c.blank {
				v.beginCascade(frame, cascade, vk.AttachmentLoadOpClear)
			} else {
				v.beginCascade(frame, cascade, vk.AttachmentLoadOpLoad)
				areas = areas[:0]
				for run := range c.redraw.runs() {
					areas = append(areas, vk.ClearRect{Rect: v.areaOf(run), LayerCount: 1})
				}
				vk.CmdClearAttachments(frame.Cmd, []vk.ClearAttachment{{AspectMask: vk.ImageAspectDepthBit}}, areas)
			}
			if err := casters.Draw(frame, v.culler.views[cascade]); err != nil {
				return err
			}
			vk.CmdEndRendering(frame.Cmd)
		}
		return nil
	}
}
