#version 450
#pragma variant ALPHA_MASK
// Finds the colour of the surface at this pixel, and lights it.

#include "camera.glsl"
#include "lights.glsl"
#include "object.glsl"
#include "sunlight.glsl"

layout(location = 0) in Point point;

layout(location = 0) out vec4 outColor;

void main() {
    Surface surface = materialSurface(point, camera.position.w);
    vec3 emission = surface.emission * object.emission.w + object.emission.rgb;
    float sun = sunlight(point.position, unitOrZero(gl_FrontFacing ? point.normal : -point.normal));
    vec3 color = shade(surface, camera.position.xyz, sun) + emission;
    outColor = vec4(color * cascadeTint(point.position), surface.alpha);
}
