// All that differs between the objects of one draw. Instance in instance.go is this file's other half.

#include "half.glsl"

struct Instance {
    mat3x4 model; // transposed: three rows, and no need for the fourth
    uvec2 tint;   // four 16-bit floats
    uvec2 glow;   // the same; w is 1 if its material's emission pulses
};

layout(std430, set = 2, binding = 2) readonly buffer Instances {
    Instance instances[];
};

#ifdef CULLED
// The draw's instances are a list of those that cull.comp has let through.
layout(std430, set = 2, binding = 10) readonly buffer VisibleIndices { uint visibleIndices[]; };
#define THIS_INDEX visibleIndices[gl_InstanceIndex]
#else
#define THIS_INDEX gl_InstanceIndex
#endif
#define THIS_INSTANCE instances[THIS_INDEX]

mat4 modelOf(Instance instance) { return mat4(transpose(instance.model)); }
