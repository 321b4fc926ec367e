#version 450
// Fades a particle out as it nears the surface behind it, so that no hard line shows where the two cross.

#include "camera.glsl"

layout(set = 1, binding = 1) uniform sampler2D diffuseMap;
layout(set = 2, binding = 4) uniform sampler2D gDepth;

layout(location = 0) in vec2 uv;
layout(location = 1) flat in vec4 color;
layout(location = 2) flat in vec2 depthAndSoftness;

layout(location = 0) out vec4 outColor;

void main() {
    float surfaceDepth = texelFetch(gDepth, ivec2(gl_FragCoord.xy), 0).r;
    float surfaceMetres = camera.projection[3][2] / (surfaceDepth + camera.projection[2][2]); // This is the inverse of depthOf.
    if (camera.projection[3][3] == 1.0) { // The editor's orthographic views have linear depth.
        surfaceMetres = (camera.projection[3][2] - surfaceDepth) / camera.projection[2][2];
    }
    float fade = clamp((surfaceMetres - depthAndSoftness.x) / depthAndSoftness.y, 0.0, 1.0);
    vec4 texel = texture(diffuseMap, uv);
    outColor = color * vec4(texel.rgb, 1.0) * texel.a * fade;
}
