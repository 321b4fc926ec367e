// This file fills the renderer's Level slot. Culling calls it for each instance, in each view that sees the instance.

#include "batches.glsl"

layout(std140, set = 0, binding = 8) readonly buffer Detail {
    float pixelError; // A level may differ from the full mesh by this many pixels. 0 asks for full detail.
} detail;

// Returns the distance from a point to an instance's box in world space. It is 0 inside the box.
float distanceToBox(vec3 point, Batch batch, mat3x4 model) {
    vec3 center = vec4(batch.center, 1.0) * model;
    vec3 halfSize = batch.halfSize * mat3(abs(model[0].xyz), abs(model[1].xyz), abs(model[2].xyz));
    return length(max(abs(point - center) - halfSize, 0.0));
}

// Returns the most pixels that one unit of the mesh's own space can cover in a view.
float pixelsPerUnit(Lens lens, Batch batch, mat3x4 model) {
    mat3 axes = transpose(mat3(model));
    float scale = max(length(axes[0]), max(length(axes[1]), length(axes[2])));
    // In perspective, the nearest part of the instance appears the largest. A sun's view has one scale everywhere.
    float distance = lens.perspective != 0 ? max(distanceToBox(lens.eye, batch, model), 1e-6) : 1.0;
    return scale * lens.pixelsPerMetre / distance;
}

// Returns the coarsest level whose error is too small to see.
uint chooseLevel(Lens lens, Batch batch, mat3x4 model) {
    if (detail.pixelError == 0.0 || lens.pixelsPerMetre == 0.0) {
        return 0;
    }
    float allowed = detail.pixelError / pixelsPerUnit(lens, batch, model);
    if (2.0 * length(batch.halfSize) < allowed) { // The whole instance is too small to see.
        return NOT_DRAWN;
    }
    uint level = 0;
    while (level + 1 < batch.levels && draws[batch.firstDraw + level + 1].error <= allowed) {
        level++;
    }
    return level;
}
