#version 450
#pragma variant ALPHA_MASK
// A reflective shadow map is a small G-buffer, as the sun sees it. Each of its texels is a little lamp.

#include "camera.glsl"
#include "lpv.glsl"
#include "material.glsl"
#include "packing.glsl"

layout(location = 0) in Point point;
layout(location = 5) flat in uint axis; // not needed here, but lpv.vert sends it

layout(location = 0) out vec4 outAlbedo;
layout(location = 1) out vec4 outNormal;

void main() {
    outAlbedo = packColor(materialSurface(point, camera.position.w).diffuse);
    vec3 normal = unitOrZero(point.normal);
    outNormal = packNormal(dot(normal, gi.toSun.xyz) < 0.0 ? -normal : normal); // the lit side
}
