// Reads the surfaces that store.glsl wrote to the G-buffer.

#include "camera.glsl"
#include "packing.glsl"
#include "surface_type.glsl"

layout(set = 2, binding = 4) uniform sampler2D gDepth;
layout(set = 2, binding = 5) uniform sampler2D gAlbedo;
layout(set = 2, binding = 6) uniform sampler2D gNormal;
layout(set = 2, binding = 7) uniform sampler2D gGloss;
layout(set = 2, binding = 8) uniform sampler2D gEmission;

// Depth is 0 where nothing was drawn. The other images hold rubbish there.
float depthAt(ivec2 pixel) { return texelFetch(gDepth, pixel, 0).r; }

// A pixel's centre and its depth are a point in normalised device coordinates, so undo the projection.
// Work relative to the camera, and add its position last, to keep float precision.
vec3 positionAt(ivec2 pixel, float depth) {
    vec2 ndc = (vec2(pixel) + 0.5) / vec2(textureSize(gDepth, 0)) * 2.0 - 1.0;
    vec4 offset = camera.clipToOffset * vec4(ndc, depth, 1.0);
    return camera.position.xyz + offset.xyz / offset.w;
}

vec3 normalAt(ivec2 pixel) { return unpackNormal(texelFetch(gNormal, pixel, 0)); }

Surface surfaceAt(ivec2 pixel, float depth) {
    vec4 albedo = unpackAlbedo(texelFetch(gAlbedo, pixel, 0));
    vec4 normal = texelFetch(gNormal, pixel, 0), gloss = texelFetch(gGloss, pixel, 0), highlight = unpackGloss(gloss);
    vec3 emission = unpackColor(texelFetch(gEmission, pixel, 0));
    Surface s = Surface(positionAt(pixel, depth), unpackNormal(normal), albedo.rgb, highlight.rgb, highlight.w, emission, 1.0);
    s.occlusion = albedo.w;
    if (normal.a > 0.5) {
        applyMetalRough(s, gloss.r, gloss.a);
        s.normalSpread = gloss.g;
    }
    return s;
}
