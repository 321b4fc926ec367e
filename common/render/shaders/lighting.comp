#version 450
// Lights one pixel of the G-buffer, with the same functions that mesh.frag uses.

#include "bounce_hook.glsl"
#include "gbuffer.glsl"
#include "lights.glsl"
#include "ambient_occlusion_hook.glsl"
#include "sunlight.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 9, rgba16f) writeonly uniform image2D outColor;

layout(push_constant) uniform Lighting { vec3 clearColor; };

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(outColor)))) {
        return;
    }
    vec3 color = clearColor;
    float depth = depthAt(pixel);
    if (depth > 0.0) {
        Surface s = surfaceAt(pixel, depth);
        float sun = sunlight(s.position, s.normal);
        color = shade(s, camera.position.xyz, sun, ambientOcclusionAt(pixel), bounce(s.position, s.normal)) + s.emission;
        color *= cascadeTint(s.position);
    }
    imageStore(outColor, pixel, vec4(color, 1.0));
}
