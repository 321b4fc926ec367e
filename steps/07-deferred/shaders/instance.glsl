// Instance holds everything that differs between the objects of one draw. It must match Instance in instance.go.

#include "half.glsl"

struct Instance {
    mat3x4 model; // The matrix is stored as three rows. The fourth row is always 0 0 0 1.
    uvec2 tint;   // tint packs four 16-bit floats.
    uvec2 glow;   // glow packs four 16-bit floats. Its w is 1 if the material's emission pulses.
};

layout(std430, set = 2, binding = 2) readonly buffer Instances {
    Instance instances[];
};

mat4 modelOf(Instance instance) { return mat4(transpose(instance.model)); }
