// This file fills the renderer's ambient occlusion slot. lighting.comp calls its function for each pixel.

layout(std140, set = 0, binding = 4) uniform Occlusion { float on; } occlusion;
layout(set = 2, binding = 32) uniform sampler2D occlusionMap;

// Returns the fraction of ambient light that reaches the surface at a pixel.
float ambientOcclusionAt(ivec2 pixel) { return occlusion.on > 0.0 ? texelFetch(occlusionMap, pixel, 0).r : 1.0; }
