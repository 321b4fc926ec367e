package main

import (
	"errors"

	"github.com/cairn/cairn/common/bare"
	"github.com/cairn/cairn/common/vk"
)

// Renderer holds everything that a frame is drawn with.
type Renderer struct {
	app     *bare.App
	device  *Device
	surface vk.Surface
	format  vk.Format

	frames [framesInFlight]Frame
	slot   int // This is the index in frames of the next frame to record.

	// These depend on the window's size, so resize destroys them and creates them again.
	sized     Cleanup
	builtFor  vk.Extent2D
	swapchain *Swapchain
	depth     Image

	pipeline   Pipeline
	mesh       Mesh
	textureSet vk.DescriptorSet
}

func createRenderer(cleanup *Cleanup, app *bare.App, d *Device, surface vk.Surface) (r *Renderer, err error) {
	r = &Renderer{app: app, device: d, surface: surface}
	if r.format, err = chooseFormat(d, surface); err != nil {
		return nil, err
	}
	for i := range r.frames {
		if r.frames[i], err = createFrame(cleanup, d); err != nil {
			return nil, err
		}
	}
	if r.mesh, err = uploadMesh(cleanup, d); err != nil {
		return nil, err
	}
	setLayout, err := createSetLayout(cleanup, d)
	if err != nil {
		return nil, err
	}
	if r.textureSet, err = createTextureSet(cleanup, d, setLayout); err != nil {
		return nil, err
	}
	if r.pipeline, err = createPipeline(cleanup, d, r.format, setLayout); err != nil {
		return nil, err
	}
	cleanup.add(r.sized.run)
	return r, nil
}

// resize replaces everything that has the window's size.
func (r *Renderer) resize() (err error) {
	if err := vk.DeviceWaitIdle(r.device.handle); err != nil {
		return err
	}
	r.sized.run()
	if r.swapchain, err = createSwapchain(&r.sized, r.app, r.device, r.surface, r.format); err != nil {
		return err
	}
	r.depth, err = createImage(&r.sized, r.device, depthFormat, r.swapchain.extent,
		vk.ImageUsageDepthStencilAttachmentBit, vk.ImageAspectDepthBit)
	if err != nil {
		return err
	}
	r.builtFor = r.app.Size()
	return nil
}

// drawFrame draws one frame, unless the window is minimised or has just changed.
func (r *Renderer) drawFrame() (err error) {
	size := r.app.Size()
	if size.Width == 0 || size.Height == 0 {
		return nil
	}
	if size != r.builtFor {
		err = r.resize()
	}
	if err == nil {
		err = r.submitFrame()
	}
	if errors.Is(err, vk.ErrorOutOfDate) {
		r.builtFor = vk.Extent2D{} // No window has this size, so the next frame calls resize.
		return nil
	}
	return err
}

// recordFrame records the commands that draw one image of the swapchain.
func (r *Renderer) recordFrame(cmd vk.CommandBuffer, index uint32) {
	target, area := r.swapchain.images[index], vk.Rect2D{Extent: r.swapchain.extent}
	background := [4]float32{0.02, 0.035, 0.07, 1}

	transitionImage(cmd, target, vk.ImageAspectColorBit, acquired, colorWrite)
	transitionImage(cmd, r.depth.handle, vk.ImageAspectDepthBit, oldDepth, depthTest)
	vk.CmdBeginRendering(cmd, &vk.RenderingInfo{
		RenderArea: area, LayerCount: 1,
		ColorAttachments: []vk.RenderingAttachmentInfo{{
			ImageView: r.swapchain.views[index], ImageLayout: vk.ImageLayoutColorAttachmentOptimal,
			LoadOp: vk.AttachmentLoadOpClear, ClearValue: vk.ClearColor(background), StoreOp: vk.AttachmentStoreOpStore,
		}},
		DepthAttachment: &vk.RenderingAttachmentInfo{
			ImageView: r.depth.view, ImageLayout: vk.ImageLayoutDepthStencilAttachmentOptimal,
			LoadOp: vk.AttachmentLoadOpClear, ClearValue: vk.ClearDepth(0), StoreOp: vk.AttachmentStoreOpDontCare,
		},
	})
	r.recordDraws(cmd, area)
	vk.CmdEndRendering(cmd)
	transitionImage(cmd, target, vk.ImageAspectColorBit, colorWrite, presented)
}

// recordDraws sets the state that the draw commands use, and then records them.
func (r *Renderer) recordDraws(cmd vk.CommandBuffer, area vk.Rect2D) {
	width, height := float32(area.Extent.Width), float32(area.Extent.Height)
	vk.CmdSetViewport(cmd, 0, []vk.Viewport{{Width: width, Height: height, MinDepth: 0, MaxDepth: 1}})
	vk.CmdSetScissor(cmd, 0, []vk.Rect2D{area})
	vk.CmdBindPipeline(cmd, vk.PipelineBindPointGraphics, r.pipeline.handle)
	vk.CmdBindDescriptorSets(cmd, vk.PipelineBindPointGraphics, r.pipeline.layout, 0, []vk.DescriptorSet{r.textureSet}, nil)
	vk.CmdBindVertexBuffers(cmd, 0, []vk.Buffer{r.mesh.vertices}, []uint64{0})
	vk.CmdBindIndexBuffer(cmd, r.mesh.indices, 0, vk.IndexTypeUint16)

	camera := viewProjection(width / height)
	for _, model := range placeCubes(float32(r.app.Seconds())) {
		constants := []PushConstants{{viewProjection: camera, model: model}}
		vk.CmdPushConstants(cmd, r.pipeline.layout, vk.ShaderStageVertexBit, 0, asBytes(constants))
		vk.CmdDrawIndexed(cmd, r.mesh.indexCount, 1, 0, 0, 0)
	}
}
