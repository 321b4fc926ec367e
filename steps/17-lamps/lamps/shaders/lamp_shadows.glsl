// This file says where each lamp's shadow is in the atlas. The layouts must match passes.go.

struct Face {
    mat4 toClip;
    vec2 corner; // Its tile starts here. The atlas runs from 0 to 1.
    uint ready;  // This is 0 if the tile holds nothing of use.
    uint drawn;  // This is 1 if the face was drawn in this frame.
};

struct LampShadow {
    vec3 position;
    float strength; // The shadow fades in from 0 to 1.
    uint faceCount; // A narrow spot light has 1, a directional light 3, and a cube 6.
    float texel;    // A texel of the first face is this many metres wide. In perspective, that holds at one metre from the lamp.
    float tileSize; // A tile is this fraction of the atlas's width.
    Face faces[6];
};

layout(std430, set = 2, binding = 80) readonly buffer Lamps {
    vec3 eye;
    uint count;
    float atlasTexel; // A texel is this fraction of the atlas's width.
    float normalBias; // texels
    float pixel;      // A pixel is this many metres wide at one metre from the eye.
    float distance;   // A directional light's shadows end this many metres from the eye.
    LampShadow shadows[];
} lamps;
