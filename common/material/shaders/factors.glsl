// The numbers of glTF's material extensions. Factors in model/extended.go explains each.
struct Factors {
    vec3 attenuationColor;
    float attenuationDistance;
    vec3 specularColor;
    float specularWeight;
    vec3 sheenColor;
    float sheenRoughness;
    float clearcoat, clearcoatRoughness, clearcoatNormalScale;
    float transmission, thickness, ior;
    float occlusionStrength;
};
