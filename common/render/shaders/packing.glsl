// These functions pack a Surface into four texels of 32 bits, and unpack it.
// Colours go into sRGB images, which give most of their 256 levels to dark values, where the eye is most sensitive.

const float MAX_SPECULAR = 16.0;        // A polished metal's specular colour reaches 12.
const float SHININESS_DOUBLINGS = 12.0; // Shininess ranges from 1 to 2^12 = 4096.

// Packs a colour whose channels may reach 255, so that the colour equals rgb / a.
// The scale is rounded to 8 bits before it is applied, so storing it in alpha adds no error.
vec4 packColor(vec3 c) {
    float scale = max(floor(255.0 / max(max(c.r, c.g), max(c.b, 1.0))), 1.0) / 255.0;
    return vec4(c * scale, scale);
}

vec3 unpackColor(vec4 texel) { return texel.rgb / texel.a; }

// Packs a colour and its occlusion. From 128 up, alpha is 7 bits of occlusion. Below that the colour
// exceeds 1, which is rare: 3 bits then say how often it was halved, and occlusion has the other 4.
vec4 packAlbedo(vec3 c, float occlusion) {
    float halvings = min(ceil(log2(max(max(c.r, c.g), max(c.b, 1.0)))), 8.0), fraction = clamp(occlusion, 0.0, 1.0);
    float code = halvings == 0.0 ? 128.0 + round(127.0 * fraction) : 16.0 * (halvings - 1.0) + round(15.0 * fraction);
    return vec4(c * exp2(-halvings), code / 255.0);
}

// Returns the colour, with the occlusion in w.
vec4 unpackAlbedo(vec4 texel) {
    uint code = uint(round(texel.a * 255.0));
    return code >= 128 ? vec4(texel.rgb, float(code - 128) / 127.0) : vec4(texel.rgb * float(2 << (code >> 4)), float(code & 15) / 15.0);
}

vec4 packNormal(vec3 normal) { return vec4(normal * 0.5 + 0.5, 0.0); }

vec3 unpackNormal(vec4 texel) { return normalize(texel.xyz * 2.0 - 1.0); }

vec4 packGloss(vec3 specular, float shininess) {
    return vec4(specular / MAX_SPECULAR, log2(max(shininess, 1.0)) / SHININESS_DOUBLINGS);
}

// Returns the specular colour, with the shininess in w.
vec4 unpackGloss(vec4 texel) { return vec4(texel.rgb * MAX_SPECULAR, exp2(texel.a * SHININESS_DOUBLINGS)); }
