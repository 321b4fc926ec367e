// Reads an equirectangular panorama, in which x is longitude and y is latitude.

#include "environment.glsl"
#include "ggx.glsl"

layout(set = 2, binding = 16) uniform sampler2D panorama;

// The middle of the picture lies towards -Z, until the rotation turns it to the right.
vec3 readPanorama(vec3 direction) {
    float longitude = direction.xz == vec2(0.0) ? 0.0 : atan(direction.x, -direction.z);
    vec2 uv = vec2(0.5 + (longitude - environment.rotation) / (2.0 * PI), acos(clamp(direction.y, -1.0, 1.0)) / PI);
    return textureLod(panorama, uv, 0.0).rgb;
}
