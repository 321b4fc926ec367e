#version 450
#pragma variant START
// Moves the light on by one cell, and adds it to the total of all that has passed through.
// One invocation takes one colour of one cell.

#include "lpv_walls.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 9, rgba16f) writeonly uniform image3D outMoving;
layout(set = 2, binding = 41, rgba16f) uniform image3D total;

#ifdef START
layout(std430, set = 2, binding = 16) readonly buffer Injected { ivec4 injected[]; };
#else
layout(set = 2, binding = 16) uniform sampler3D moving;

// The light's relative intensity along each axis: w + 2 xyz·d is the two bands' best fit to a cosine lobe.
// That fit blurs a beam each time that it is stored, until a floor lights itself. Squaring sharpens it again.
vec3 intensities(vec4 light) {
    vec3 lobe = max(light.w + 2.0 * light.xyz, 0.0);
    return lobe * lobe;
}

// How much of a cell's light leaves by one face. The six fractions add up to all of it.
float leaving(vec4 light, vec3 face) {
    vec3 forwards = intensities(light), backwards = intensities(vec4(-light.xyz, light.w));
    float fraction = dot(forwards, max(face, 0.0)) + dot(backwards, max(-face, 0.0));
    return light.w * fraction / max(dot(forwards + backwards, vec3(1.0)), 1e-20);
}
#endif

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID), cell = texel % CELLS;
#ifdef START
    vec4 light = vec4(injected[indexOf(cell, texel.x / CELLS.x)]) / FIXED_POINT, before = vec4(0.0);
#else
    vec4 light = vec4(0.0), before = imageLoad(total, texel);
    for (int side = 0; side < 6; side++) {
        ivec3 way = ivec3(0); // the direction in which light travels from this neighbour to here
        way[side / 2] = side % 2 * 2 - 1;
        if (isCell(cell - way) && crossings(min(cell, cell - way), side / 2) == 0) {
            light += leaving(texelFetch(moving, texel - way, 0), vec3(way)) * vec4(way, 1.0);
        }
    }
#endif
    imageStore(outMoving, texel, light);
    imageStore(total, texel, before + light);
}
