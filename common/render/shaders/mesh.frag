#version 450
#pragma variant ALPHA_MASK
// Finds the colour of the surface at this pixel, and lights it.

#include "bounce_hook.glsl"
#include "fog_hook.glsl"
#include "fragment.glsl"
#include "lights.glsl"
#include "sunlight.glsl"

layout(location = 0) out vec4 outColor;

void main() {
    Surface surface = instanceSurface();
    float sun = sunlight(point.position, unitOrZero(gl_FrontFacing ? point.normal : -point.normal));
    vec3 color = shade(surface, camera.position.xyz, sun, 1.0, bounce(surface.position, surface.normal)) + surface.emission;
    outColor = vec4(fogged(color * cascadeTint(point.position), point.position), surface.alpha);
}
