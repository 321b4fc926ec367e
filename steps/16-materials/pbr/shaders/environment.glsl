// What the passes that filter the environment share with those that read it.

// This block must match the type uniform in pbr.go, which explains the fields.
layout(std140, set = 0, binding = 9) readonly buffer Environment {
    float on, scale, rotation, keepsAmbient;
} environment;

// Each mip level of the prefiltered cube is for one roughness, from 0 at the first to 1 at the last.
// The levels lie closer together at low roughness, where a reflection changes most.
const float LAST_LEVEL_OF_CUBE = 5.0;

float roughnessOfLevel(float level) { return pow(level / LAST_LEVEL_OF_CUBE, 1.5); }
float levelOfRoughness(float roughness) { return pow(roughness, 1.0 / 1.5) * LAST_LEVEL_OF_CUBE; }
