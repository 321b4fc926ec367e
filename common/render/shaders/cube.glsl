// The geometry of a cube image, whose six layers face +X, -X, +Y, -Y, +Z and -Z.

// Returns the direction of a point on a face. The point is in texels, and a face is size texels wide.
vec3 cubeDirection(vec2 point, int face, int size) {
    vec2 p = point / float(size) * 2.0 - 1.0;
    const vec3 forward[] = { vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 1, 0), vec3(0, -1, 0), vec3(0, 0, 1), vec3(0, 0, -1) };
    const vec3 right[] = { vec3(0, 0, -1), vec3(0, 0, 1), vec3(1, 0, 0), vec3(1, 0, 0), vec3(1, 0, 0), vec3(-1, 0, 0) };
    return normalize(forward[face] + p.x * right[face] + p.y * cross(right[face], forward[face]));
}

// Returns the direction of a texel's centre. The texel's z is its face.
vec3 cubeDirection(ivec3 texel, int size) { return cubeDirection(vec2(texel.xy) + 0.5, texel.z, size); }

// Returns the solid angle of the texel in a direction. At a face's corner it is a fifth of that at the centre.
float cubeTexelSolidAngle(vec3 direction, int size) {
    float cosine = max(abs(direction.x), max(abs(direction.y), abs(direction.z)));
    return 4.0 / float(size * size) * cosine * cosine * cosine;
}
