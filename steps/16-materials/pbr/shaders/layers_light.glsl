// Lights a layered material. Both of the fragment shaders for layers include this.

#include "bounce_hook.glsl"
#include "fragment.glsl"
#include "layers.glsl"

// These two names make shade() run its loop over the lights with our layers, in place of a plain Shading.
Layers layers;
#define Shading Layers
#define shadingOf(surface, toEye) layers
#include "lights.glsl"
#include "sunlight.glsl"

// Fills in the layers for this fragment, and returns its factors.
Factors readLayers() {
    Factors factors = factorsAt(point); // Maps need derivatives, so they are read before instanceSurface can discard.
    Surface coat = coatAt(point, factors), base = instanceSurface();
    layers = layersOf(base, coat, factors, normalize(camera.position.xyz - base.position));
    return factors;
}

// Returns the light that the layers reflect and emit towards the eye.
vec3 lightLayers(float ambientOcclusion) {
    Surface s = layers.base.surface;
    float sun = sunlight(point.position, unitOrZero(gl_FrontFacing ? point.normal : -point.normal));
    vec3 color = shade(s, camera.position.xyz, sun, ambientOcclusion, bounce(s.position, s.normal));
    return (color + layers.underCoat * s.emission) * cascadeTint(point.position);
}
