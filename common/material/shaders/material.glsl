// The fragment shader's half of a material: from a Point to a Surface.
// The struct uniform in material.go mirrors the block.

#include "factors.glsl"
#include "point.glsl"
#include "surface_type.glsl"

layout(std140, set = 1, binding = 0) uniform Material {
    vec4 diffuse;
    vec4 specular; // w: shininess
    vec4 emission;
    vec4 uv[28];   // for each map, two rows of a matrix; the first one's w picks the UV set
    float metallic;
    float roughness;
    float normalScale;
    float cutoff;
    uint flags;
    uint alphaMode; // as the file gives it
    Factors factors;
} material;

layout(set = 1, binding = 1) uniform sampler2D diffuseMap;
layout(set = 1, binding = 2) uniform sampler2D specularMap;
layout(set = 1, binding = 3) uniform sampler2D emissionMap;
layout(set = 1, binding = 4) uniform sampler2D normalMap;

// Bits of flags. The first four say which maps there are.
const uint DIFFUSE_MAP = 0, SPECULAR_MAP = 1, EMISSION_MAP = 2, NORMAL_MAP = 3, METAL_ROUGH = 4, UNLIT = 5, OCCLUDED = 6, TRANSMITS = 7;

const uint OPAQUE_MODE = 0, MASK_MODE = 1, BLEND_MODE = 2;

// The flags that may be set. A pipeline that is told can leave out the code for the rest.
layout(constant_id = 0) const uint POSSIBLE_FLAGS = 0xffu;

// A blended mesh is drawn twice: first only where it is solid, with depth, and then blended. Rounding may take an alpha of 1 down to SOLID_ALPHA.
layout(constant_id = 1) const bool ONLY_SOLID_PARTS = false;
const float SOLID_ALPHA = 0.998;

// A pipeline is usually built for cut-outs or for other materials. A shader that draws both defines CUT_OUT itself.
#if defined(ALPHA_MASK)
#define CUT_OUT true
#elif !defined(CUT_OUT)
#define CUT_OUT false
#endif

bool materialHas(uint bit) { return (material.flags & POSSIBLE_FLAGS & (1u << bit)) != 0; }

vec2 mapCoordinates(uint slot, Point p) {
    vec4 u = material.uv[2 * slot], v = material.uv[2 * slot + 1];
    vec3 uv = vec3(u.w == 0.0 ? p.uv.xy : p.uv.zw, 1.0);
    return vec2(dot(u.xyz, uv), dot(v.xyz, uv));
}

vec4 readMap(sampler2D map, uint slot, Point p) {
    return materialHas(slot) ? texture(map, mapCoordinates(slot, p)) : vec4(1.0);
}

#include "extended.glsl"

// Two numbers from 0 to 1 that look random, and are always the same for one cell.
vec2 hashCell(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell)) * uvec2(0x9e3779b1u, 0x85ebca6bu);
    uint hash = bits.x ^ bits.y;
    hash = (hash ^ (hash >> 16)) * 0x7feb352du;
    hash = (hash ^ (hash >> 15)) * 0x846ca68bu;
    hash ^= hash >> 16;
    return vec2(hash & 0xffffu, hash >> 16) / 65536.0;
}

// Reads the colour map of a cut-out. A mipmap would average a fence that is a third solid to an
// alpha of a third, which fails the test everywhere. So read the full-size picture at one random
// point under the pixel: a third of those points pass, whatever the cutoff and the distance.
vec4 readCutOut(vec2 uv) {
    vec2 size = vec2(textureSize(diffuseMap, 0)), texel = uv * size;
    vec2 dx = dFdx(texel), dy = dFdy(texel);
    // Seen at a slant, a pixel covers a long strip of texels. A cell as long would show as a block.
    vec2 footprint = min(max(abs(dx), abs(dy)), 2.0 * min(length(dx), length(dy)));
    // The points lie in a grid of pixel-sized cells that is fixed to the picture, so they hold still as the camera moves.
    vec2 cellSize = exp2(round(log2(max(footprint, 1.0))));
    vec2 cell = floor(texel / cellSize);
    texel = mix(texel, (cell + hashCell(cell)) * cellSize, greaterThan(cellSize, vec2(1.0)));
    return textureLod(diffuseMap, texel / size, 0.0);
}

vec3 unitOrZero(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-37)); }

// Tilts the normal by the texel of a normal map at some coordinates. Its x runs along +U, and its y runs up the image.
vec3 bumpedNormal(Point p, vec2 uv, vec3 texel, float depth) {
    vec3 bump = (texel * 2.0 - 1.0) * vec3(depth, depth, 1.0);

    // With no tangents, see how position and UV change from pixel to pixel.
    vec3 dx = dFdx(p.position), dy = dFdy(p.position);
    vec2 uvDx = dFdx(uv), uvDy = dFdy(uv);
    float handedness = sign(uvDx.x * uvDy.y - uvDx.y * uvDy.x);
    vec3 right = (dx * uvDy.y - dy * uvDx.y) * handedness;
    vec3 up = (dx * uvDy.x - dy * uvDx.x) * handedness;
    if (abs(p.tangent.w) > 0.5) {
        right = p.tangent.xyz;
        up = cross(p.normal, right) * sign(p.tangent.w);
    }
    right = unitOrZero(right - p.normal * dot(right, p.normal));
    up = unitOrZero(up - p.normal * dot(up, p.normal));
    return unitOrZero(mat3(right, up, p.normal) * bump);
}

vec3 bumpedNormal(Point p) {
    vec2 uv = mapCoordinates(NORMAL_MAP, p);
    return bumpedNormal(p, uv, texture(normalMap, uv).xyz, material.normalScale);
}

// The surface as the model file describes it.
Surface standardSurface(Point p) {
    vec4 base = readMap(diffuseMap, DIFFUSE_MAP, p);
    if (CUT_OUT && materialHas(DIFFUSE_MAP)) {
        // Near a hole, the mipmaps have taken on the hole's colour, which is often black.
        vec4 exact = readCutOut(mapCoordinates(DIFFUSE_MAP, p));
        base = vec4(mix(exact.rgb, base.rgb, smoothstep(0.8, 1.0, base.a)), exact.a);
    }
    base = base * material.diffuse * p.color;
    vec3 gloss = readMap(specularMap, SPECULAR_MAP, p).rgb;
    vec3 emission = readMap(emissionMap, EMISSION_MAP, p).rgb * material.emission.rgb;
    Surface s = Surface(p.position, p.normal, base.rgb, gloss * material.specular.rgb, material.specular.w, emission, base.a);
    s.occlusion = materialOcclusion(p);
    if (materialHas(NORMAL_MAP)) {
        s.normal = bumpedNormal(p);
    }
    if (materialHas(UNLIT)) {
        s = Surface(s.position, s.normal, vec3(0.0), vec3(0.0), s.shininess, base.rgb, base.a);
    } else if (materialHas(METAL_ROUGH)) {
        applyMetalRough(s, material.metallic * gloss.b, material.roughness * gloss.g);
    }
    return s;
}

#include "surface.glsl"

// A custom surface() may change either description of a surface. This makes that one the original, and fits the other to it again.
// It selects with mix, because Mesa 22's software driver can crash on branches that compare many of a material's uniforms.
Surface reconcileModels(Surface s) {
    Surface was = lastDescribed;
    bool filledByHand = s.model != BLINN_PHONG_MODEL && s.model != METAL_ROUGH_MODEL; // Only its first seven fields are set.
    bool newDiffuse = s.diffuse != was.diffuse, newBase = s.baseColor != was.baseColor;
    bool newHighlight = vec4(s.specular, s.shininess) != vec4(was.specular, was.shininess);
    bool newFinish = vec2(s.metallic, s.roughness) != vec2(was.metallic, was.roughness);
    bool blinnPhong = filledByHand || newHighlight, refit = !blinnPhong && (newBase || newFinish);

    // Beside a new metalness or roughness, a new diffuse colour is the base colour. By itself, it is a fitted colour.
    Surface fitted = s;
    fitted.diffuse = mix(s.baseColor, s.diffuse, bvec3(newDiffuse && !newBase));
    applyMetalRough(fitted, s.metallic, s.roughness);
    s.baseColor = mix(s.diffuse / fittedDiffuseFraction(was), fitted.baseColor, bvec3(refit));
    s.diffuse = mix(s.diffuse, fitted.diffuse, bvec3(refit));
    s.specular = mix(s.specular, fitted.specular, bvec3(refit));
    s.shininess = mix(s.shininess, fitted.shininess, refit);
    s.metallic = mix(fitted.metallic, 0.0, blinnPhong);
    s.roughness = mix(fitted.roughness, roughnessOfShininess(s.shininess), blinnPhong);
    s.model = mix(mix(s.model, METAL_ROUGH_MODEL, refit), BLINN_PHONG_MODEL, blinnPhong);
    s.occlusion = mix(s.occlusion, 1.0, filledByHand);
    return s;
}

// What a pass calls: the material's own surface(), cut out if it is masked.
Surface materialSurface(Point p, float time) {
    p.normal = unitOrZero(p.normal); // interpolation shortens it
    Surface s = surface(p, time);
#ifdef CUSTOM_SURFACE
    s = reconcileModels(s);
#endif
    vec3 dx = dFdx(s.normal), dy = dFdy(s.normal); // Derivatives need the neighbouring pixels, so they come before any discard.
    s.normalSpread = s.model == METAL_ROUGH_MODEL ? min(sqrt(dot(dx, dx) + dot(dy, dy)), 1.0) : 0.0;
    if (!gl_FrontFacing) {           // the back of a double-sided surface
        s.normal = -s.normal;
    }
    bool hole = CUT_OUT && s.alpha < material.cutoff && material.alphaMode != OPAQUE_MODE;
#ifdef ALPHA_MASK
    hole = hole || materialHas(TRANSMITS) && isClear(s, p); // Only the shadow passes draw glass as a cut-out.
#endif
    if (hole || ONLY_SOLID_PARTS && material.alphaMode == BLEND_MODE && s.alpha < SOLID_ALPHA) {
        discard;
    }
    return s;
}
