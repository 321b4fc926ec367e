// This file declares the outputs of mesh.vert as inputs, and builds a Surface from them.

#include "camera.glsl"
#include "half.glsl"
#include "material.glsl"

layout(location = 0) in Point point;
layout(location = 5) flat in uvec2 glow;

Surface instanceSurface() {
    Surface s = materialSurface(point, camera.position.w);
    vec4 own = unpackHalf4(glow);
    s.emission = s.emission * mix(1.0, camera.pulse, own.w) + own.rgb;
    return s;
}
