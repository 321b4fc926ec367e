package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/vk"
)

// texture is an image that draw commands name by an id.
type texture struct {
	image *gpu.Image
	set   *gpu.Set // made when it is first drawn
	atlas bool     // the image is ours, and holds ImGui's glyphs
	shown bool     // a panel has asked for it in this frame
}

// textures holds the font atlases, which ImGui asks us to make, and the images
// that panels show, which we only borrow.
type textures struct {
	device   *gpu.Device
	layout   *gpu.SetLayout
	byID     map[imgui.TextureID]*texture
	borrowed map[*gpu.Image]imgui.TextureID
	lastID   imgui.TextureID
}

func (t *textures) add(added *texture) imgui.TextureID {
	t.lastID++
	t.byID[t.lastID] = added
	return t.lastID
}

func (t *textures) remove(id imgui.TextureID) {
	if old := t.byID[id]; old != nil {
		old.set.Destroy()
		if old.atlas {
			old.image.Destroy()
		}
		delete(t.borrowed, old.image)
		delete(t.byID, id)
	}
}

// borrow returns an id for image that is good for this frame.
func (t *textures) borrow(image *gpu.Image) imgui.TextureID {
	id, known := t.borrowed[image]
	if !known {
		id = t.add(&texture{image: image})
		t.borrowed[image] = id
	}
	t.byID[id].shown = true
	return id
}

// sweep lets go of the images that no panel has shown since the sweep before.
func (t *textures) sweep() {
	for _, id := range t.borrowed {
		if kept := t.byID[id]; kept.shown {
			kept.shown = false
		} else {
			t.remove(id)
		}
	}
}

// prepare makes every texture ready to sample. ImGui draws a glyph into its
// atlas when it is first needed, and moves to a larger atlas when that is full.
func (t *textures) prepare(cmd vk.CommandBuffer, atlases []*textureData) error {
	for _, atlas := range atlases {
		var err error
		switch atlas.status {
		case imgui.TextureStatusWantCreate:
			err = t.create(cmd, atlas)
		case imgui.TextureStatusWantUpdates:
			err = t.upload(cmd, atlas, int32(atlas.changed.y), int32(atlas.changed.height))
		case imgui.TextureStatusWantDestroy:
			t.remove(atlas.id) // package gpu waits for the frames in flight
			atlas.id, atlas.status = 0, imgui.TextureStatusDestroyed
		}
		if err != nil {
			return err
		}
	}
	const drawnTo = vk.ImageUsageColorAttachmentBit | vk.ImageUsageDepthStencilAttachmentBit | vk.ImageUsageStorageBit
	for image := range t.borrowed {
		if image.Handle != 0 && image.Usage&drawnTo != 0 {
			image.Transition(cmd, gpu.ShaderRead)
		}
	}
	return nil
}

func (t *textures) create(cmd vk.CommandBuffer, atlas *textureData) error {
	image, err := t.device.NewImage(gpu.ImageDesc{
		Name: "font atlas", Format: vk.FormatR8G8B8A8Unorm,
		Extent: vk.Extent2D{Width: uint32(atlas.width), Height: uint32(atlas.height)},
		Usage:  vk.ImageUsageSampledBit | vk.ImageUsageTransferDstBit,
	})
	if err != nil {
		return err
	}
	atlas.id = t.add(&texture{image: image, atlas: true})
	return t.upload(cmd, atlas, 0, atlas.height)
}

// upload copies whole rows, because they lie together in memory.
func (t *textures) upload(cmd vk.CommandBuffer, atlas *textureData, firstRow, rows int32) error {
	source, err := t.device.Transient(atlas.rows(firstRow, rows))
	if err != nil {
		return err
	}
	image := t.byID[atlas.id].image
	image.Transition(cmd, gpu.CopyWrite)
	vk.CmdCopyBufferToImage(cmd, source.Buffer, image.Handle, gpu.CopyWrite.Layout, []vk.BufferImageCopy{{
		BufferOffset:     source.Offset,
		ImageSubresource: vk.ImageSubresourceLayers{AspectMask: vk.ImageAspectColorBit, LayerCount: 1},
		ImageOffset:      vk.Offset3D{Y: firstRow},
		ImageExtent:      vk.Extent3D{Width: uint32(atlas.width), Height: uint32(rows), Depth: 1},
	}})
	image.Transition(cmd, gpu.ShaderRead)
	atlas.status = imgui.TextureStatusOK
	return nil
}

// find returns a texture with its set, or nil if its image has been destroyed.
func (t *textures) find(id imgui.TextureID) (found *texture, err error) {
	if found = t.byID[id]; found == nil || found.image.Handle == 0 {
		return nil, nil
	}
	if found.set == nil {
		found.set, err = t.layout.NewSet(gpu.Texture{Image: found.image, Sampler: gpu.SamplerDesc{
			NoMipmaps: found.atlas, WrapU: vk.SamplerAddressModeClampToEdge, WrapV: vk.SamplerAddressModeClampToEdge,
		}})
	}
	return found, err
}

func (t *textures) destroy() {
	for id := range t.byID {
		t.remove(id)
	}
	t.layout.Destroy()
}

// holdsLight reports whether a shader sees an image of this format as linear
// light. Any other holds values that are shown as they are.
func holdsLight(format vk.Format) bool {
	switch format {
	case vk.FormatR8G8B8A8Srgb, vk.FormatB8G8R8A8Srgb, vk.FormatR16G16B16A16Sfloat, vk.FormatR32G32B32A32Sfloat:
		return true
	}
	return false
}
