// The microfacet model. A rough surface is a great many tiny mirrors, and only those that
// face along the halfway vector h send light from l to the eye at v. The surface's normal is n.
// Throughout, alpha is the square of the roughness, which makes the roughness look linear.

const float PI = 3.14159265;

// D: how densely the mirrors' normals crowd round h. This is the GGX, or Trowbridge-Reitz, distribution.
float distribution(float nh, float alpha) {
    float a2 = alpha * alpha, d = nh * nh * (a2 - 1.0) + 1.0;
    return a2 / (PI * d * d);
}

// V: the fraction of those mirrors that both the light and the eye can see, divided by 4 (n·l) (n·v).
// This is Smith's height-correlated masking and shadowing.
float visibility(float nl, float nv, float alpha) {
    float a2 = alpha * alpha;
    return 0.5 / (nl * sqrt(nv * nv * (1.0 - a2) + a2) + nv * sqrt(nl * nl * (1.0 - a2) + a2));
}

// F: a mirror reflects the fraction f0 head on, and everything at a grazing angle.
// In Schlick's approximation F = mix(f0, 1, weight), and this returns the weight.
float fresnelWeight(float vh) { return pow(clamp(1.0 - vh, 0.0, 1.0), 5.0); }

// Returns point i of the Hammersley set, which covers the unit square more evenly than random points do.
vec2 hammersley(uint i, uint count) { return vec2(float(bitfieldReverse(i)) / 4294967296.0, (float(i) + 0.5) / float(count)); }

// Importance sampling: turns a point of the unit square into a halfway vector about +Z, with the density D (n·h).
vec3 sampleHalfway(vec2 point, float alpha) {
    float angle = 2.0 * PI * point.x, tangent = alpha * sqrt(point.y / (1.0 - point.y));
    return normalize(vec3(tangent * cos(angle), tangent * sin(angle), 1.0));
}
