#version 450
// Paints the surroundings onto a cube. The sun is left out, because the directional light stands for it.

#include "color.glsl"
#include "cube.glsl"
#include "panorama.glsl"
#include "sky_color.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 9, rgba16f) writeonly uniform imageCube outRadiance;

const uint FLAT_COLOR = 0, SKY = 1, PANORAMA = 2;

// This block must match the type capture in environment.go.
layout(push_constant) uniform Capture {
    vec4 zenith, horizon, sunColor, toSun;
    uint source;
} capture;

const float SUN_RADIUS = radians(6.0);

// Within SUN_RADIUS of the directional light, this dims the panorama to its colour at the edge of that circle.
vec3 panoramaWithoutSun(vec3 direction) {
    vec3 color = readPanorama(direction), toSun = capture.toSun.xyz;
    if (dot(direction, toSun) > cos(SUN_RADIUS)) {
        vec3 outwards = normalize(direction - toSun * dot(direction, toSun) + 1e-6);
        color = min(color, readPanorama(toSun * cos(SUN_RADIUS) + outwards * sin(SUN_RADIUS)));
    }
    return color;
}

// A texel of the cube may cover many of the panorama. One sample could miss a small, bright lamp.
vec3 averagePanorama(ivec3 texel, int size) {
    int side = 1 + textureSize(panorama, 0).x / (3 * size);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < side * side; i++) {
        vec2 offset = (vec2(i % side, i / side) + 0.5) / float(side);
        sum += panoramaWithoutSun(cubeDirection(vec2(texel.xy) + offset, texel.z, size));
    }
    return sum / float(side * side);
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    int size = imageSize(outRadiance).x;
    vec3 color = capture.horizon.rgb;
    if (capture.source == SKY) {
        color = paintSky(cubeDirection(texel, size), capture.zenith, capture.horizon.rgb, capture.sunColor.rgb, capture.toSun.xyz, 0.0);
    } else if (capture.source == PANORAMA) {
        color = averagePanorama(texel, size);
    }
    imageStore(outRadiance, texel, vec4(finite(color), 1.0));
}
