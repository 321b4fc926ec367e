package main

import (
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/vk"
)

// Effects are saved with the scene. Each has a file, a panel, a view and a name for -off.
type Effects struct {
	SSAO    SSAOSettings
	Bloom   BloomSettings
	Tonemap TonemapSettings
	FXAA    FXAASettings
	GI      GISettings
	Fog     FogSettings
}

var defaultEffects = Effects{SSAO: defaultSSAO, Bloom: defaultBloom, Tonemap: defaultTonemap, FXAA: defaultFXAA, GI: defaultGI, Fog: defaultFog}

func (e *Effects) register(doc *edit.Document) []edit.AnySettings {
	return []edit.AnySettings{
		edit.RegisterSettings(doc, "ssao", &e.SSAO),
		edit.RegisterSettings(doc, "bloom", &e.Bloom),
		edit.RegisterSettings(doc, "tonemap", &e.Tonemap),
		edit.RegisterSettings(doc, "fxaa", &e.FXAA),
		edit.RegisterSettings(doc, "gi", &e.GI),
		edit.RegisterSettings(doc, "fog", &e.Fog),
	}
}

// wanted returns the effects without those that -off names. The scene keeps them, and is saved so.
func (e Effects) wanted() Effects {
	e.SSAO.On = e.SSAO.On && !offFlag["ssao"]
	e.Bloom.On = e.Bloom.On && !offFlag["bloom"]
	e.Tonemap.On = e.Tonemap.On && !offFlag["tonemap"]
	e.FXAA.On = e.FXAA.On && !offFlag["fxaa"]
	e.GI.On = e.GI.On && !offFlag["gi"]
	e.Fog.On = e.Fog.On && !offFlag["fog"]
	return e
}

// smooth blends between texels, and repeats the edge beyond it.
var smooth = gpu.SamplerDesc{NoMipmaps: true, WrapU: vk.SamplerAddressModeClampToEdge, WrapV: vk.SamplerAddressModeClampToEdge}

// one turns a switch into a number for a shader, whose bool is four bytes where Go's is one.
func one(on bool) float32 {
	if on {
		return 1
	}
	return 0
}
