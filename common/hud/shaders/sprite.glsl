// spriteConstants in pass.go is this block's other half. Lengths are in pixels.
layout(push_constant) uniform Sprite {
    vec4 color;
    vec2 corner, size, screen;
    float radius;
} sprite;
