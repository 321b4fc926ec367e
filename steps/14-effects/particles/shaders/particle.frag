#version 450
// Fades a particle out as it nears what is behind it, so that it cuts no line across the ground.

#include "camera.glsl"

layout(set = 1, binding = 1) uniform sampler2D diffuseMap;
layout(set = 2, binding = 4) uniform sampler2D gDepth;

layout(location = 0) in vec2 uv;
layout(location = 1) flat in vec4 color;
layout(location = 2) flat in vec2 depthAndSoftness;

layout(location = 0) out vec4 outColor;

void main() {
    float stored = texelFetch(gDepth, ivec2(gl_FragCoord.xy), 0).r;
    float behind = camera.projection[3][2] / (stored + camera.projection[2][2]); // in metres again
    float fade = clamp((behind - depthAndSoftness.x) / depthAndSoftness.y, 0.0, 1.0);
    vec4 texel = texture(diffuseMap, uv);
    outColor = color * vec4(texel.rgb, 1.0) * texel.a * fade;
}
