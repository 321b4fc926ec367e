// shadowUniform in shadows.go is this file's other half.

const uint MAX_CASCADES = 4;

layout(std140, set = 0, binding = 2) uniform Shadows {
    mat4 matrices[MAX_CASCADES];
    vec4 ends;          // of each cascade, as a depth
    vec4 texels;        // the size of each cascade's, in metres
    vec4 depthPlane;    // its dot product with a point is that point's depth
    uint count;         // 0 if there are no shadows
    uint sun;           // which directional light casts them
    uint filterSize;
    uint tint;
    float normalOffset; // in texels
    float blendFraction;
} shadows;
