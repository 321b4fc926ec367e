// Package render is the renderer of step 08 as a library: GPU culling, cascaded shadows,
// a G-buffer and clustered lights. It draws a [DrawList], and knows nothing of entities.
//
// A [View] is one frame graph. A feature extends it in three ways:
//
//   - It adds passes at a [Stage], with [View.AddCompute] or [View.AddPass].
//   - It fills a [Slot] in the core's shaders with a [Hook].
//   - It has the scene culled for a further [CullView], and draws that with a [MeshPass].
//
// Every pipeline has the same descriptor sets. Set 0 holds the frame's uniform blocks,
// set 1 a material, and set 2 whatever the pass declares. In set 2, bindings 0 to 15 are
// the core's, 16 to 23 are free for any pass, and each slot has eight from 32 up.
//
// Describing a view cannot fail. Errors come later and once, from [NewView].
package render

import (
	"embed"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

//go:embed shaders
var shaderFiles embed.FS

// GLSL holds the core's includes, such as gbuffer.glsl. Give it to shader.NewFolder as a library.
var GLSL = shader.NewFolder(shaderFiles, material.GLSL)

// ColorFormat holds linear light, which needs more than 8 bits in the shadows and may exceed 1.
const ColorFormat = vk.FormatR16G16B16A16Sfloat

// The bindings of set 2 that features use too.
const (
	DepthBinding   = 4  // the first of the five in gbuffer.glsl
	OutputBinding  = 9  // by convention, what a compute shader writes
	CommandBinding = 12 // by convention, the draw commands that culling writes
	SourceBinding  = 16 // by convention, what an effect reads; the first of the free ones
)

// The bindings of set 2 that only the core declares.
const (
	shadowMapBinding    = 0  // sunlight.glsl
	rawShadowBinding    = 1  // depth_view.vert
	instanceBinding     = 2  // instance.glsl
	lightBinding        = 3  // local_lights.glsl
	visibleIndexBinding = 10 // instance.glsl
	cullBinding         = 11 // culling.glsl
	visibilityBinding   = 13 // cull.comp
	pyramidBinding      = 14 // pyramid.glsl
	clusterBinding      = 15 // lights.glsl
)

// Bilinear returns a sampler that blends between texels, and repeats the edge beyond the image.
func Bilinear() gpu.SamplerDesc {
	return gpu.SamplerDesc{NoMipmaps: true, WrapU: vk.SamplerAddressModeClampToEdge, WrapV: vk.SamplerAddressModeClampToEdge}
}

// BoolToFloat turns a switch into a number for a shader, whose bool is four bytes where Go's is one.
func BoolToFloat(on bool) float32 {
	if on {
		return 1
	}
	return 0
}
