#version 450
#pragma variant ALPHA_MASK
// Draws over an opaque surface that the lighting pass has lit without its layers.

#include "ambient_occlusion_hook.glsl"
#include "layers_light.glsl"

layout(location = 0) out vec4 outColor;

void main() {
    readLayers();
    outColor = vec4(lightLayers(ambientOcclusionAt(ivec2(gl_FragCoord.xy))), 1.0);
}
