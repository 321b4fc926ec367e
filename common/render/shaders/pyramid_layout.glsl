// The depth pyramid's levels are stored one after another in a buffer. Each level is half as wide and
// half as high as the previous one, and each texel holds the farthest depth in its part of the picture.

const ivec2 PYRAMID_SIZE = ivec2(512, 256);
const int PYRAMID_LEVELS = 5;

int pyramidIndex(ivec2 texel, int level) {
    int finest = PYRAMID_SIZE.x * PYRAMID_SIZE.y;
    int start = (finest - (finest >> 2 * level)) / 3 * 4; // The earlier levels take finest * (1 + 1/4 + 1/16 + ...) texels.
    return start + texel.y * (PYRAMID_SIZE.x >> level) + texel.x;
}
