#version 450
// Finds where this pixel's ray meets a plane through the origin, and draws the grid's lines there.

#include "camera.glsl"

layout(push_constant) uniform Grid {
    uint across;    // The plane is at right angles to this axis.
    float spacing;  // The finest lines are this many metres apart.
    float zoomed;   // From 0 to 1, each set of lines takes on the strength of the next finer set.
    float fadeEnd;  // The grid ends this many metres from the camera.
} grid;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outColor;

const float DARK = 0.08, LIGHT = 0.25; // Lines are dark against the sky, and lighter in an orthographic view, which has none.
const vec3 AXIS_COLORS[3] = vec3[](vec3(0.9, 0.04, 0.04), vec3(0.1, 0.65, 0.04), vec3(0.04, 0.2, 1.0));
const float FINE = 0.45, STRONG = 0.95; // These are the opacities of the lines.

vec3 offsetAt(float depth) {
    vec4 offset = camera.clipToOffset * vec4(clip, depth, 1.0);
    return offset.xyz / offset.w;
}

// Returns how much of this pixel is covered by lines that are one pixel wide. Lines that crowd together fade out, so that they make no moiré.
float lines(vec2 point, vec2 metresPerPixel, float spacing) {
    vec2 pixelsAway = abs(fract(point / spacing + 0.5) - 0.5) * spacing / metresPerPixel;
    vec2 covered = max(1.0 - pixelsAway, 0.0) * smoothstep(2.0, 8.0, spacing / metresPerPixel);
    return max(covered.x, covered.y);
}

void main() {
    bool orthographic = camera.projection[3][3] == 1.0;
    vec3 start = orthographic ? offsetAt(1.0) : vec3(0.0);
    vec3 ray = orthographic ? -transpose(mat3(camera.view))[2] : normalize(offsetAt(1.0));
    float t = -(camera.position[grid.across] + start[grid.across]) / ray[grid.across];
    vec3 offset = start + t * ray, position = camera.position.xyz + offset;

    uvec2 axes = (grid.across + uvec2(1, 2)) % 3;
    vec2 point = vec2(position[axes.x], position[axes.y]);
    vec2 metresPerPixel = max(sqrt(dFdx(point) * dFdx(point) + dFdy(point) * dFdy(point)), 1e-9);
    float alpha = FINE * (1.0 - grid.zoomed) * lines(point, metresPerPixel, grid.spacing);
    alpha = max(alpha, mix(STRONG, FINE, grid.zoomed) * lines(point, metresPerPixel, 10.0 * grid.spacing));
    alpha = max(alpha, STRONG * grid.zoomed * lines(point, metresPerPixel, 100.0 * grid.spacing));

    // Where one coordinate is 0, the other coordinate's axis runs.
    vec2 onAxis = clamp(1.25 - abs(point) / metresPerPixel, 0.0, 1.0);
    vec3 color = mix(mix(vec3(orthographic ? LIGHT : DARK), AXIS_COLORS[axes.y], onAxis.x), AXIS_COLORS[axes.x], onAxis.y);
    alpha = max(alpha, max(onAxis.x, onAxis.y));

    // A floor in the grid's plane has the same depth, but for rounding. The grid wins by a bias that grows with the slope.
    vec4 projected = camera.projection * vec4(mat3(camera.view) * offset, 1.0);
    float depth = projected.z / projected.w;
    depth += 0.25 * fwidth(depth) + (orthographic ? 1e-6 : 5e-4 * depth);
    if (orthographic) {
        depth = t < 0.0 ? 0.0 : depth; // A plane that is behind the camera shows as a backdrop.
    } else {
        alpha = t > 0.0 && t < grid.fadeEnd ? alpha * (1.0 - smoothstep(0.2, 1.0, t / grid.fadeEnd)) : 0.0;
    }
    if (!(alpha > 0.0)) { // This also leaves out NaN, at the horizon.
        discard;
    }
    gl_FragDepth = clamp(depth, 0.0, 1.0);
    outColor = vec4(color, alpha);
}
