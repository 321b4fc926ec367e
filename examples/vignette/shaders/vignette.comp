#version 450

// Darkens the picture towards its corners, in place.

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 2, binding = 9, rgba16f) uniform image2D picture;
layout(push_constant) uniform Vignette { float strength; };

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(picture);
    if (all(lessThan(pixel, size))) {
        vec2 offset = (vec2(pixel) + 0.5) / vec2(size) * 2.0 - 1.0; // from the centre, which makes a corner (1, 1)
        imageStore(picture, pixel, imageLoad(picture, pixel) * (1.0 - strength * dot(offset, offset) / 2.0));
    }
}
