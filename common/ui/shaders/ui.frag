#version 450
#pragma variant LIGHT_IMAGE
#pragma variant LIGHT_SCREEN
#pragma variant LIGHT_IMAGE LIGHT_SCREEN
// ImGui's colours are sRGB values already. Encoding them again would wash them out.
//   LIGHT_IMAGE:  sampling gives linear light
//   LIGHT_SCREEN: the target takes linear light, and encodes it by itself

layout(set = 0, binding = 0) uniform sampler2D image;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 color;

layout(location = 0) out vec4 outColor;

// The transfer function of IEC 61966-2-1, and its inverse.
vec3 encodeSRGB(vec3 light) {
    return mix(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, 12.92 * light, lessThanEqual(light, vec3(0.0031308)));
}

vec3 decodeSRGB(vec3 value) {
    return mix(pow((value + 0.055) / 1.055, vec3(2.4)), value / 12.92, lessThanEqual(value, vec3(0.04045)));
}

void main() {
    vec4 texel = texture(image, uv);
#ifdef LIGHT_IMAGE
    texel.rgb = encodeSRGB(clamp(texel.rgb, 0.0, 1.0));
#endif
    outColor = color * texel;
#ifdef LIGHT_SCREEN
    outColor.rgb = decodeSRGB(outColor.rgb);
#endif
}
