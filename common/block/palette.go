package block

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/vk"
)

// gpuType is how a shader sees a [Type].
type gpuType struct {
	Top, Side, Bottom uint32
	Emission          float32
}

// Palette is a set of blocks on the GPU, as a descriptor set for fragment shaders.
// Binding 0 is the atlas, unfiltered within a mip level. Binding 1 is a storage buffer
// that has for each ID its top, side and bottom tiles as uints, and its emission as a float.
type Palette struct {
	Layout *gpu.SetLayout
	Set    *gpu.Set // nil before the first Show

	device *gpu.Device
	shown  *Set
	owned  gpu.Owned
}

// NewPalette returns an empty palette.
func NewPalette(device *gpu.Device) (*Palette, error) {
	layout, err := device.NewSetLayout("blocks", []gpu.Binding{
		{Binding: 0, Type: vk.DescriptorTypeCombinedImageSampler, Stages: vk.ShaderStageFragmentBit},
		{Binding: 1, Type: vk.DescriptorTypeStorageBuffer, Stages: vk.ShaderStageFragmentBit},
	})
	return &Palette{Layout: layout, device: device}, err
}

// Show uploads a set, unless it is the one that the palette holds.
func (p *Palette) Show(set *Set) error {
	if set == p.shown {
		return nil
	}
	p.owned.Destroy()
	var types []gpuType
	for _, t := range set.Types {
		types = append(types, gpuType{t.Top, t.Side, t.Bottom, t.Emission})
	}
	atlas, err := p.device.UploadTexture("block atlas", set.Atlas, gpu.SRGB)
	if err != nil {
		return err
	}
	table, err := p.device.UploadBuffer("block types", vk.BufferUsageStorageBufferBit, gpu.SliceBytes(types))
	if p.owned.Add(atlas, table); err != nil {
		return err
	}
	if p.Set, err = p.Layout.NewSet(gpu.Texture{Image: atlas, Sampler: gpu.SamplerDesc{Nearest: true}}, table); err == nil {
		p.owned.Add(p.Set)
		p.shown = set
	}
	return err
}

// Destroy frees the palette after the frames in flight.
func (p *Palette) Destroy() {
	p.owned.Destroy()
	p.Layout.Destroy()
}
