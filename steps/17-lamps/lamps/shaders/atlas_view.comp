#version 450
// Shows the tiles of the lamps in view, with near casters brighter. A face is red if it was drawn
// in this frame, and blue if the camera has yet to need it. Its edge is green at full strength.

#include "lamp_shadows.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 9, rgba16f) writeonly uniform image2D outColor;
layout(set = 2, binding = 16) uniform sampler2D depths;

vec3 paintFace(uint lamp, uint face, vec2 uv) {
    if (lamps.shadows[lamp].faces[face].ready == 0) {
        return vec3(0.01, 0.03, 0.12);
    }
    float depth = textureLod(depths, uv, 0.0).r;
    // In perspective, depth is about 0.02 over the distance. A directional face has its scene at the far end of a long box.
    mat4 toClip = lamps.shadows[lamp].faces[face].toClip;
    float halfWidths = depth * length(transpose(toClip)[0].xyz) / length(transpose(toClip)[2].xyz);
    float grey = lamps.shadows[lamp].faceCount == 3 ? halfWidths / 2.0 : depth / (depth + 0.004);
    return vec3(grey * grey + 0.01) * (lamps.shadows[lamp].faces[face].drawn != 0 ? vec3(1.0, 0.3, 0.25) : vec3(1.0));
}

vec3 paint(vec2 uv, float pixel) {
    for (uint lamp = 0; lamp < lamps.count; lamp++) {
        for (uint face = 0; face < lamps.shadows[lamp].faceCount; face++) {
            vec2 inTile = uv - lamps.shadows[lamp].faces[face].corner;
            if (min(inTile.x, inTile.y) >= 0.0 && max(inTile.x, inTile.y) < lamps.shadows[lamp].tileSize) {
                return min(inTile.x, inTile.y) < pixel ? vec3(0.0, 0.4 * lamps.shadows[lamp].strength, 0.0) : paintFace(lamp, face, uv);
            }
        }
    }
    return vec3(max(uv.x, uv.y) < 1.0 ? 0.004 : 0.0);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(outColor);
    if (all(lessThan(pixel, size))) {
        float side = float(min(size.x, size.y));
        imageStore(outColor, pixel, vec4(paint((vec2(pixel) + 0.5) / side, 1.0 / side), 1.0));
    }
}
