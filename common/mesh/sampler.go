package mesh

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/vk"
)

var addressModes = map[model.Wrap]vk.SamplerAddressMode{
	model.Repeat: vk.SamplerAddressModeRepeat,
	model.Mirror: vk.SamplerAddressModeMirroredRepeat,
	model.Clamp:  vk.SamplerAddressModeClampToEdge,
}

// Sampler returns the Vulkan sampler for what a model file says about a texture map.
func Sampler(m model.Map) gpu.SamplerDesc {
	return gpu.SamplerDesc{Nearest: m.Nearest, NoMipmaps: m.NoMipmaps, WrapU: addressModes[m.WrapU], WrapV: addressModes[m.WrapV]}
}
