// The Bounce slot, with no feature in it.

// The light that reaches a surface by way of others.
vec3 bounce(vec3 position, vec3 normal) { return vec3(0.0); }
