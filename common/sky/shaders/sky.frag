#version 450

#include "sky_color.glsl"
#include "sky_settings.glsl"

layout(location = 0) in vec3 ray;
layout(location = 0) out vec4 outColor;

void main() {
    outColor = vec4(paintSky(normalize(ray), sky.zenith, sky.horizon.rgb, sky.sunColor.rgb, sky.sunDirection.xyz, 1.0), 1.0);
}
