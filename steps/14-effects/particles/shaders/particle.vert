#version 450
// Draws each particle as a billboard: a square of six vertices that faces the camera.

#include "camera.glsl"
#include "daylight.glsl"
#include "fog_hook.glsl"
#include "particles.glsl"

layout(location = 0) out vec2 uv;
layout(location = 1) flat out vec4 color; // The colour is premultiplied by its alpha.
layout(location = 2) flat out vec2 depthAndSoftness; // Both are in metres.

const vec2 CORNERS[6] = vec2[](vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1));

void main() {
    Emitter e = emitters[gl_InstanceIndex];
    uint rank = gl_VertexIndex / 6, rng = ~seedOf(e, rank);
    Particle p = particles[slotOf(e, rank)];

    // At any age, the two nearest keys have weights that add up to 1, and the others have 0.
    vec4 weights = max(1.0 - abs(3.0 * p.age / p.life - vec4(0, 1, 2, 3)), 0.0);
    float size = p.age < p.life ? dot(e.size, weights) : 0.0, angle = TURN * random(rng);
    vec4 keyed = e.colors * weights;

    uv = CORNERS[gl_VertexIndex % 6];
    vec4 center = camera.view * vec4(p.position, 1.0);
    vec2 corner = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * vec2(uv.x - 0.5, 0.5 - uv.y) * size;
    gl_Position = camera.projection * (center + vec4(corner, 0.0, 0.0));
    depthAndSoftness = vec2(-center.z, max(e.softness, 1e-4));

    // Fog only dims a spark. Dust is lit by the sky and the sun, and takes on the fog's colour as a surface does.
    vec3 offset = p.position - camera.position.xyz;
    vec4 spark = vec4(keyed.rgb * transmittance(normalize(offset), length(offset)), 0.0);
    vec4 dust = vec4(fogged(keyed.rgb * (0.5 * daylight.sky.rgb + 0.4 * daylight.sun.rgb), p.position), 1.0);
    color = mix(dust, spark, e.additive) * keyed.a;
}
