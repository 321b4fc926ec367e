// Reads the surfaces that store.glsl wrote to the G-buffer.

#include "camera.glsl"
#include "packing.glsl"
#include "surface_type.glsl"

layout(set = 2, binding = 4) uniform sampler2D gDepth;
layout(set = 2, binding = 5) uniform sampler2D gAlbedo;
layout(set = 2, binding = 6) uniform sampler2D gNormal;
layout(set = 2, binding = 7) uniform sampler2D gGloss;
layout(set = 2, binding = 8) uniform sampler2D gEmission;

// Returns 0 where nothing was drawn. The other G-buffer images are undefined at such pixels.
float depthAt(ivec2 pixel) { return texelFetch(gDepth, pixel, 0).r; }

// Reconstructs a pixel's world position by undoing the projection of its centre and depth.
// It works relative to the camera, and adds the camera's position last, to keep float precision.
vec3 positionAt(ivec2 pixel, float depth) {
    vec2 ndc = (vec2(pixel) + 0.5) / vec2(textureSize(gDepth, 0)) * 2.0 - 1.0;
    vec4 offset = camera.clipToOffset * vec4(ndc, depth, 1.0);
    return camera.position.xyz + offset.xyz / offset.w;
}

vec3 normalAt(ivec2 pixel) { return unpackNormal(texelFetch(gNormal, pixel, 0)); }

Surface surfaceAt(ivec2 pixel, float depth) {
    vec4 gloss = unpackGloss(texelFetch(gGloss, pixel, 0));
    return Surface(
        positionAt(pixel, depth),
        normalAt(pixel),
        unpackColor(texelFetch(gAlbedo, pixel, 0)),
        gloss.rgb, gloss.w,
        unpackColor(texelFetch(gEmission, pixel, 0)),
        1.0);
}
