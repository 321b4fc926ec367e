layout(push_constant) uniform Sky {
    mat4 clipToWorld;  // for a camera at the origin
    vec4 zenith;       // w is the cloud cover
    vec4 horizon;
    vec4 sunColor;
    vec4 sunDirection; // towards the sun
} sky;
