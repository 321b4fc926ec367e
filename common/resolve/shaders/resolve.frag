#version 450
#pragma variant ENCODE_SRGB
#pragma variant KEEP_LIGHT

layout(set = 0, binding = 0) uniform sampler2D source;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 outColor;

// The transfer function of IEC 61966-2-1.
vec3 encodeSRGB(vec3 linear) {
    vec3 curve = 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055;
    return mix(curve, 12.92 * linear, lessThanEqual(linear, vec3(0.0031308)));
}

void main() {
    vec3 color = texelFetch(source, ivec2(uv * vec2(textureSize(source, 0))), 0).rgb;
#ifdef KEEP_LIGHT
    color = clamp(mix(color, vec3(0.0), isnan(color)), 0.0, 65504.0); // A NaN would spread through the mip levels.
#else
    color = clamp(color, 0.0, 1.0);
#endif
#ifdef ENCODE_SRGB
    color = encodeSRGB(color);
#endif
    outColor = vec4(color, 1.0);
}
