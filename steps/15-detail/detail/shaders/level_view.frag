#version 450
#pragma variant ALPHA_MASK
// Shows the full mesh in grey, and the coarser levels in red, orange, yellow, green, cyan, blue and violet.

#include "camera.glsl"
#include "material.glsl"

layout(set = 2, binding = 4) uniform sampler2D sceneDepth;

layout(location = 0) in Point point;
layout(location = 5) flat in uint level;

layout(location = 0) out vec4 outColor;

const vec3 COLORS[] = {
    vec3(0.7), vec3(0.9, 0.05, 0.05), vec3(1.0, 0.3, 0.02), vec3(0.9, 0.8, 0.05),
    vec3(0.05, 0.7, 0.05), vec3(0.05, 0.7, 0.8), vec3(0.05, 0.15, 1.0), vec3(0.5, 0.05, 0.9),
};

void main() {
    // The triangle's own normal gives each triangle one shade, so that the triangles can be counted.
    vec3 normal = unitOrZero(cross(dFdx(point.position), dFdy(point.position)));
    materialSurface(point, camera.position.w); // This cuts out the holes of a masked material.
    if (gl_FragCoord.z < 0.999 * texelFetch(sceneDepth, ivec2(gl_FragCoord.xy), 0).r) {
        discard; // Something that is not a mesh, such as the landscape, is in front.
    }
    float facing = abs(dot(normal, normalize(camera.position.xyz - point.position)));
    outColor = vec4(COLORS[min(level, COLORS.length() - 1)] * (0.15 + 0.85 * facing * facing), 1.0);
}
