#version 450
#pragma variant COPY
#pragma variant DOWN
// Makes one mip level of what lies behind the glass. Alpha holds the depth.

#include "color.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 16) uniform sampler2D source;
layout(set = 2, binding = 9, rgba16f) writeonly uniform image2D target;
#ifdef COPY
layout(set = 2, binding = 4) uniform sampler2D depths;
#endif

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(target);
    if (any(greaterThanEqual(texel, size))) {
        return;
    }
    vec2 uv = (vec2(texel) + 0.5) / vec2(size);
#ifdef COPY
    imageStore(target, texel, vec4(finite(textureLod(source, uv, 0.0).rgb), textureLod(depths, uv, 0.0).r));
#else
    // Four bilinear taps that reach into the neighbouring texels give a round blur. One tap would leave squares.
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        sum += textureLod(source, uv + (vec2(i & 1, i >> 1) - 0.5) / vec2(size), 0.0);
    }
    imageStore(target, texel, sum / 4.0);
#endif
}
