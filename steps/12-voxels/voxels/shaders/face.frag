#version 450
#pragma variant BLEND
// Stores an opaque face in the G-buffer. With BLEND, it lights a transparent face instead.

#include "block.glsl"

layout(location = 0) in vec3 offset;
layout(location = 1) in vec4 local;
layout(location = 2) flat in uvec2 face;

#ifndef BLEND
#include "store.glsl"

void main() { store(blockSurface(face.x, face.y, offset, local.xyz, local.w, vec3(1.0, 0.35, 0.3))); }
#else
#include "lights.glsl"
#include "sunlight.glsl"

layout(location = 0) out vec4 outColor;

void main() {
    Surface s = blockSurface(face.x, face.y, offset, local.xyz, local.w, vec3(1.0));
    s.normal *= gl_FrontFacing ? 1.0 : -1.0;
    s.specular = vec3(2.0);
    s.shininess = 400.0;
    vec3 color = shade(s, camera.position.xyz, sunlight(s.position, s.normal), 1.0) + s.emission;

    // At a glancing angle, water and glass are mirrors. This is Schlick's approximation of the Fresnel equations.
    vec3 reflected = reflect(normalize(offset), s.normal);
    float fresnel = pow(1.0 - min(dot(reflected, s.normal), 1.0), 5.0) * (1.0 - hazeAt(offset));
    float alpha = mix(s.alpha, 1.0, fresnel);
    vec3 mirrored = mirrorImage(s, reflected, skyColor(abs(reflected.y) + 0.15));
    color = mix(color * s.alpha, mirrored, fresnel) / max(alpha, 1e-4);
    outColor = vec4(fogged(color, s.position), alpha);
}
#endif
