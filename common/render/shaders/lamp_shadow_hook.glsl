// The Lamp shadow slot, with no feature in it: only the sun casts shadows.
// A light's shadow is the number that Lamp.SetShadow gave it, or 0. The lights keep it in direction.w.

// The fraction of a light that nothing blocks on its way to a surface.
float lampShadow(uint shadow, vec3 position, vec3 normal) { return 1.0; }

// The same for a point in the air.
float lampShadowInAir(uint shadow, vec3 position) { return 1.0; }
