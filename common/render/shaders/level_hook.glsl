// The Level slot, with no feature in it: everything is drawn in full.

#include "batches.glsl"

// Returns the level of detail at which a view draws an instance, below batch.levels, or NOT_DRAWN.
uint chooseLevel(Lens lens, Batch batch, mat3x4 model) { return 0; }
