// How a Surface fits into four texels of 32 bits, and comes out again. The colours go
// into sRGB images, which spend most of their 256 steps on the dark end, as the eye does.

const float MAX_SPECULAR = 16.0;       // a polished metal's highlight is 12
const float SHININESS_DOUBLINGS = 12.0; // so from 1 to 4096

// A colour that may be brighter than 1, up to 255, as rgb / a. Rounding a first keeps that exact.
vec4 packColor(vec3 c) {
    float scale = max(floor(255.0 / max(max(c.r, c.g), max(c.b, 1.0))), 1.0) / 255.0;
    return vec4(c * scale, scale);
}

vec3 unpackColor(vec4 texel) { return texel.rgb / texel.a; }

vec4 packNormal(vec3 normal) { return vec4(normal * 0.5 + 0.5, 0.0); }

vec3 unpackNormal(vec4 texel) { return normalize(texel.xyz * 2.0 - 1.0); }

vec4 packGloss(vec3 specular, float shininess) {
    return vec4(specular / MAX_SPECULAR, log2(max(shininess, 1.0)) / SHININESS_DOUBLINGS);
}

// The specular colour, with the shininess in w.
vec4 unpackGloss(vec4 texel) { return vec4(texel.rgb * MAX_SPECULAR, exp2(texel.a * SHININESS_DOUBLINGS)); }
