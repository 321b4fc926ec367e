// How bright a linear colour looks, by the weights of ITU-R BT.709.
float luminance(vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }

float peak(vec3 c) { return max(c.r, max(c.g, c.b)); }

// Anything that is averaged with a NaN is one too, so a single bad pixel would blot out all
// that a blur reaches. No comparison with NaN is true, and this mix only chooses.
vec3 finite(vec3 c) { return mix(vec3(0.0), min(c, 65504.0), greaterThan(c, vec3(0.0))); }

// Roughly cancels the later sRGB encoding, so that a value reaches the screen unchanged.
vec3 asIs(vec3 value) { return pow(max(value, 0.0), vec3(2.2)); }
