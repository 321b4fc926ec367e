package gpu

import "github.com/cairn/cairn/common/vk"

// SamplerDesc says how an image is sampled. The zero value suits a surface's
// texture: it repeats, and is filtered smoothly and anisotropically.
type SamplerDesc struct {
	Nearest   bool // show texels as squares
	NoMipmaps bool // use the full-size level alone
	// Compare makes a shadow sampler: 1 where the given depth is at least as near as the texel's.
	Compare      bool
	WrapU, WrapV vk.SamplerAddressMode // a volume's third axis does not wrap
}

// wantedAnisotropy keeps a floor sharp at a low angle; more is hard to see.
const wantedAnisotropy = 8

// sampler returns the device's one sampler of a description. Some devices allow only 4,000.
func (d *Device) sampler(desc SamplerDesc) (vk.Sampler, error) {
	if sampler, ok := d.samplers[desc]; ok {
		return sampler, nil
	}
	info := vk.SamplerCreateInfo{
		AddressModeU: desc.WrapU, AddressModeV: desc.WrapV, AddressModeW: vk.SamplerAddressModeClampToEdge,
		CompareEnable: desc.Compare, CompareOp: vk.CompareOpGreaterOrEqual,
	}
	if !desc.Nearest {
		info.MagFilter, info.MinFilter = vk.FilterLinear, vk.FilterLinear
	}
	if !desc.NoMipmaps {
		info.MipmapMode, info.MaxLod = vk.SamplerMipmapModeLinear, vk.LodClampNone
		info.MaxAnisotropy = min(wantedAnisotropy, d.Limits.MaxAnisotropy)
		info.AnisotropyEnable = !desc.Nearest && info.MaxAnisotropy > 1
	}
	sampler, err := vk.CreateSampler(d.Handle, &info)
	if err == nil {
		d.samplers[desc] = sampler
	}
	return sampler, err
}
