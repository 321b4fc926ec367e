// The Fog slot, with no feature in it: the air is clear.

// The fraction of light that comes through so many metres to the eye.
float transmittance(vec3 direction, float distance) { return 1.0; }

// The colour of endless fog along a direction. The second argument runs from 0 in shadow to 1 in full sun.
vec3 daylightInFog(vec3 direction, float sun) { return vec3(0.0); }

// What the eye gets of a colour that starts from a position.
vec3 fogged(vec3 color, vec3 position) { return color; }
