#version 450

// A glyph, or a rectangle with round corners that is plain or shows a picture.

layout(set = 1, binding = 0) uniform sampler2D atlas;
layout(set = 1, binding = 1) uniform sampler2D picture;

layout(location = 0) in vec2 fraction;
layout(location = 1) flat in vec2 size;
layout(location = 2) flat in vec4 texels;
layout(location = 3) flat in vec4 color;
layout(location = 4) flat in vec4 shape;
layout(location = 0) out vec4 outColor;

const float PICTURE = 1.0, GLYPH = 2.0;

float glyphCoverage() {
    vec2 texel = texels.xy + clamp(fraction * texels.zw, vec2(0.5), texels.zw - 0.5);
    float coverage = textureLod(atlas, texel / vec2(textureSize(atlas, 0)), 0.0).r;
    // Near an edge, coverage is a distance in texels. Steepening it keeps a magnified edge one pixel wide.
    coverage = clamp((coverage - 0.5) * max(size.x / texels.z, 1.0) + 0.5, 0.0, 1.0);
    // Blending in linear light makes dark text look thin, so its edges are given more weight.
    return mix(coverage * (2.0 - coverage), coverage, min(2.0 * max(color.r, max(color.g, color.b)), 1.0));
}

float boxCoverage(float radius, float border, float blur) {
    vec2 beyond = (abs(fraction - 0.5) - 0.5) * size + radius + blur; // from the nearest centre of a corner
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
    if (blur > 0.0) {
        return 1.0 - smoothstep(-blur, blur, outside);
    }
    float hole = border > 0.0 ? clamp(0.5 - outside - border, 0.0, 1.0) : 0.0;
    return clamp(0.5 - outside, 0.0, 1.0) - hole;
}

void main() {
    outColor = color;
    if (shape.w == PICTURE) { // A whole triangle takes the same branch, so the derivatives are defined.
        outColor *= texture(picture, fraction);
    }
    outColor.a *= shape.w == GLYPH ? glyphCoverage() : boxCoverage(shape.x, shape.y, shape.z);
}
