#version 450
// Each invocation takes one texel of the reflective shadow map, and adds its reflected light to the cell in front of it.

#include "color.glsl"
#include "lpv_walls.glsl"
#include "packing.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 4) uniform sampler2D depths;
layout(set = 2, binding = 5) uniform sampler2D albedos;
layout(set = 2, binding = 6) uniform sampler2D normals;
layout(std430, set = 2, binding = 9) buffer Injected { ivec4 injected[]; };

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    float depth = texelFetch(depths, texel, 0).r;
    vec2 clip = (vec2(texel) + 0.5) / vec2(textureSize(depths, 0)) * 2.0 - 1.0;
    vec3 position = (gi.sunToWorld * vec4(clip, depth, 1.0)).xyz;
    float fade = edgeFade(position);
    if (depth == 0.0 || fade == 0.0) {
        return;
    }
    // There is no cosine here. A texel catches the same sunlight however the surface under it is tilted.
    vec3 flux = min(finite(unpackColor(texelFetch(albedos, texel, 0)) * gi.sunlight.rgb), 100.0) * fade;
    vec3 normal = unpackNormal(texelFetch(normals, texel, 0));
    ivec3 cell = ivec3(round(inFrontOf(position, normal)));
    if (!isCell(cell)) {
        return;
    }
    for (int color = 0; color < 3; color++) {
        ivec4 light = ivec4(round(flux[color] * vec4(normal, 1.0) * FIXED_POINT));
        for (int i = 0; i < 4; i++) {
            atomicAdd(injected[indexOf(cell, color)][i], light[i]);
        }
    }
}
