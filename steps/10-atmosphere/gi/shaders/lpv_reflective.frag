#version 450
#pragma variant ALPHA_MASK
// This shader fills the reflective shadow map, which is a small G-buffer that is drawn from the sun.

#include "camera.glsl"
#include "lpv.glsl"
#include "material.glsl"
#include "packing.glsl"

layout(location = 0) in Point point;
layout(location = 5) flat in uint axis; // This input is unused, but lpv.vert writes it.

layout(location = 0) out vec4 outAlbedo;
layout(location = 1) out vec4 outNormal;

void main() {
    outAlbedo = packColor(materialSurface(point, camera.position.w).diffuse);
    vec3 normal = unitOrZero(point.normal);
    outNormal = packNormal(dot(normal, gi.toSun.xyz) < 0.0 ? -normal : normal); // Store the normal of the sunlit side.
}
