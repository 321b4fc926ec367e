// The vertex shader's half of a material: a mesh's attributes, carried into the world.

#include "point.glsl"

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inNormal;
layout(location = 2) in vec2 inUV;
layout(location = 3) in vec4 inColor;
layout(location = 4) in vec2 inUV2;
layout(location = 5) in vec4 inTangent;

// For a vertex that has been given another position and normal than its mesh's.
Point placeVertex(mat4 model, vec4 tint, vec3 meshPosition, vec3 meshNormal) {
    // The cofactors are the inverse transpose times the determinant. They need
    // no division, so they cope with an object that is scaled flat.
    mat3 m = mat3(model);
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    float mirror = dot(m[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vec3 normal = cofactors * meshNormal;
    vec3 tangent = m * inTangent.xyz;

    Point p;
    p.position = (model * vec4(meshPosition, 1.0)).xyz;
    p.normal = normal * mirror / max(length(normal), 1e-30);
    p.tangent = vec4(tangent / max(length(tangent), 1e-30), inTangent.w * mirror);
    p.uv = vec4(inUV, inUV2);
    p.color = inColor * tint;
    return p;
}

Point placeVertex(mat4 model, vec4 tint) { return placeVertex(model, tint, inPosition, inNormal); }
