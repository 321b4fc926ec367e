// LocalLight is a spot light or a point light. A point light has a cone that includes every direction.
struct LocalLight {
    vec4 color;
    vec4 strengths;   // w: cosine of the inner cone
    vec4 position;    // w: range
    vec4 attenuation; // constant, linear, quadratic, cosine of the outer cone
    vec4 direction;   // w: the number of its shadow
};

// A storage buffer can be far larger than a uniform buffer, and can end with an array of any length.
layout(std430, set = 2, binding = 3) readonly buffer LocalLights {
    LocalLight localLights[];
};
