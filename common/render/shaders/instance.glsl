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

// An entry in the visible indices has the instance's index in its low bits, and the level of detail above them.
const uint LEVEL_SHIFT = 28;

#ifdef CULLED
// After culling, gl_InstanceIndex indexes the list of visible instances that cull.comp wrote.
layout(std430, set = 2, binding = 10) readonly buffer VisibleIndices { uint visibleIndices[]; };
#define THIS_INDEX (visibleIndices[gl_InstanceIndex] & ((1u << LEVEL_SHIFT) - 1u))
#define THIS_LEVEL (visibleIndices[gl_InstanceIndex] >> LEVEL_SHIFT)
#else
#define THIS_INDEX gl_InstanceIndex
#endif
#define THIS_INSTANCE instances[THIS_INDEX]

mat4 modelOf(Instance instance) { return mat4(transpose(instance.model)); }
