#version 450
// Makes one mip level of the cube from the level before. A sample at the corner of four texels is their average.

#include "cube.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 9, rgba16f) writeonly uniform imageCube smaller;
layout(set = 2, binding = 16) uniform samplerCube larger;

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    imageStore(smaller, texel, textureLod(larger, cubeDirection(texel, imageSize(smaller).x), 0.0));
}
