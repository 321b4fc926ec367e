// The ambient occlusion slot, with no feature in it.

// The fraction of ambient light that reaches the surface at a pixel.
float ambientOcclusionAt(ivec2 pixel) { return 1.0; }
