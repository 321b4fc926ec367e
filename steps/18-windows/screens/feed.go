package screens

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/vk"
)

// pictureFormat holds linear light, which may exceed 1. A view that draws into it does no tone
// mapping, and so the picture is tone-mapped only once, by the view that shows the monitor.
const pictureFormat = render.ColorFormat

// feed is the picture from one camera. All the monitors of that camera share it.
type feed struct {
	source entity.ID   // This entity is the camera.
	meshes []entity.ID // These entities show the picture.
	size   vk.Extent2D
	rate   float32

	wait float32 // The next picture is due in this many seconds.
	due  bool

	view     *engine.View // It is made when a monitor is first seen.
	canvas   *gpu.Image   // The view draws here.
	picture  *gpu.Image   // The material reads this copy of the canvas, which has mip levels.
	material *render.Material
}

// tick advances the feed's clock. A picture that is due stays due until somebody looks.
func (f *feed) tick(dt float32) {
	if f.wait -= dt; f.wait <= 0 {
		f.wait, f.due = max(f.wait+1/f.rate, 0), true
	}
}

// resize makes the two images and the material, unless they have the right size already.
func (f *feed) resize(s *engine.Scene) (err error) {
	if f.picture != nil && f.picture.Extent == f.size {
		return nil
	}
	f.destroyImages()
	desc := gpu.ImageDesc{Name: "canvas", Format: pictureFormat, Extent: f.size, Usage: vk.ImageUsageColorAttachmentBit | vk.ImageUsageTransferSrcBit}
	if f.canvas, err = s.Engine.Device.NewImage(desc); err != nil {
		return err
	}
	desc.Name, desc.MipLevels = "monitor", uint32(bits.Len32(max(f.size.Width, f.size.Height)))
	desc.Usage = vk.ImageUsageSampledBit | vk.ImageUsageTransferSrcBit | vk.ImageUsageTransferDstBit
	if f.picture, err = s.Engine.Device.NewImage(desc); err != nil {
		return err
	}
	f.material, f.due = &render.Material{}, true
	f.material.Value, err = newMaterial(s.Assets.Factory, f.picture)
	return err
}

// newMaterial returns an unlit material whose colour map is the picture, so the mesh gives off the light that the camera received.
func newMaterial(factory *material.Factory, picture *gpu.Image) (*material.Material, error) {
	m := model.DefaultMaterial()
	m.Name, m.Unlit, m.Diffuse = "monitor", true, mgl32.Vec4{1, 1, 1, 1}
	m.Maps[model.DiffuseMap].WrapU, m.Maps[model.DiffuseMap].WrapV = model.Clamp, model.Clamp
	return factory.New(&m, [model.SlotCount]*gpu.Image{model.DiffuseMap: picture}, nil)
}

// clearIfNew makes a new picture black. Any pass may bind the material, so the picture must be readable before it is first drawn.
func (f *feed) clearIfNew(cmd vk.CommandBuffer) {
	if f.picture.LastUse().Layout == vk.ImageLayoutUndefined {
		f.canvas.Discard(cmd, gpu.ColorWrite)
		f.canvas.Clear(cmd)
		f.publish(cmd)
	}
}

// draw records a new picture. If the camera sees one of its own monitors, that still shows the previous picture.
func (f *feed) draw(s *engine.Scene, frame *gpu.Frame) (err error) {
	camera, ok := cameraOf(s.Entities, f.source)
	if !ok {
		return nil
	}
	if f.view == nil {
		f.view, err = s.NewView(engine.ViewConfig{Name: "monitors", Format: pictureFormat, Camera: new(render.Camera), Secondary: true})
		if err != nil {
			return err
		}
	}
	*f.view.Camera = camera
	f.due = false // This must come first, because the view will ask for the pictures of the monitors that it sees.
	err = f.view.DrawInto(frame, f.canvas)
	f.publish(frame.Cmd)
	return err
}

// publish copies the canvas into the picture.
func (f *feed) publish(cmd vk.CommandBuffer) {
	f.canvas.Transition(cmd, gpu.CopyRead)
	f.picture.Discard(cmd, gpu.CopyWrite) // This waits for every draw that is still reading the previous picture.
	f.picture.CopyWithMipmaps(cmd, f.canvas)
	f.picture.Transition(cmd, gpu.ShaderRead)
}

func (f *feed) destroyImages() {
	if f.material != nil {
		f.material.Value.Destroy()
	}
	f.picture.Destroy()
	f.canvas.Destroy()
}

// destroy frees the feed, after the frames in flight.
func (f *feed) destroy() {
	f.destroyImages()
	if f.view != nil {
		f.view.Destroy()
	}
}
