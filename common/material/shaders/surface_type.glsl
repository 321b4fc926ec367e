// All that lighting needs to know.

// The two ways to describe how a surface reflects light.
const uint BLINN_PHONG_MODEL = 1, METAL_ROUGH_MODEL = 2;

// A surface has both descriptions. Its model says which is the original, and the other is fitted to that.
struct Surface {
    vec3 position;
    vec3 normal; // of unit length
    vec3 diffuse;
    vec3 specular;
    float shininess;
    vec3 emission;
    float alpha;

    vec3 baseColor;
    float metallic, roughness;
    float occlusion;    // the fraction of ambient light that reaches the point
    float normalSpread; // how far the normal turns from one pixel to the next, in radians
    uint model;
};

// The roughness whose highlight is as wide as that of a Blinn-Phong exponent.
float roughnessOfShininess(float shininess) { return sqrt(sqrt(2.0 / (max(shininess, 0.0) + 2.0))); }

// A true metal has no diffuse term, but with no surroundings to reflect it would be black. So it keeps this fraction.
float fittedDiffuseFraction(Surface s) { return 1.0 - s.metallic * mix(0.6, 0.25, s.roughness); }

// The surface as one of the two functions below last made it. material.glsl compares with it to see what surface() changed.
Surface lastDescribed;

// Describes a surface by Blinn-Phong's terms, and fits metal and roughness to them.
Surface blinnPhongSurface(vec3 position, vec3 normal, vec3 diffuse, vec3 specular, float shininess, vec3 emission, float alpha) {
    lastDescribed = Surface(position, normal, diffuse, specular, shininess, emission, alpha,
        diffuse, 0.0, roughnessOfShininess(shininess), 1.0, 0.0, BLINN_PHONG_MODEL);
    return lastDescribed;
}

// Describes a surface by glTF's metal and roughness, with its diffuse colour as the base colour, and fits Blinn-Phong to them.
void applyMetalRough(inout Surface s, float metallic, float roughness) {
    s.model = METAL_ROUGH_MODEL;
    s.baseColor = s.diffuse;
    s.metallic = clamp(metallic, 0.0, 1.0);
    s.roughness = clamp(roughness, 0.0, 1.0);

    // The exponent whose lobe is as wide as a Beckmann lobe of slope roughness².
    // A perfect mirror would shrink a lamp to less than a pixel, hence the floor.
    float slope = max(s.roughness * s.roughness, 0.045);
    s.shininess = max(2.0 / (slope * slope) - 2.0, 1.0);
    // A narrower highlight holds the same energy, so it is brighter; the cap keeps it from burning out.
    s.specular = mix(vec3(0.04), s.baseColor, s.metallic) * min((s.shininess + 2.0) / 8.0, 12.0);
    s.diffuse *= fittedDiffuseFraction(s);
    lastDescribed = s;
}

// A shader builds a Surface from its first seven fields, and the others follow from those.
#define Surface(position, normal, diffuse, specular, shininess, emission, alpha) blinnPhongSurface(position, normal, diffuse, specular, shininess, emission, alpha)
