// What one light does to one point. It is a model that looks right and costs
// little, rather than one that conserves energy.

#include "surface_type.glsl"

// The light that leaves a surface towards the eye. color holds the intensity in
// w; strengths are the ambient, diffuse and specular strengths.
vec3 blinnPhong(Surface s, vec3 toLight, vec3 toEye, vec4 color, vec3 strengths) {
    // Lambert's law: a surface that is tilted away from a light spreads the same
    // beam over more area, and gets less by the cosine of the angle.
    float lambert = max(dot(s.normal, toLight), 0.0);

    // A mirror facing along halfway would send the light straight into the eye.
    // The nearer the normal is to that, the brighter the highlight.
    vec3 halfway = (toLight + toEye) / max(length(toLight + toEye), 1e-6);
    float highlight = pow(max(dot(s.normal, halfway), 0.0), s.shininess);

    vec3 ambient = strengths.x * s.diffuse;
    vec3 diffuse = strengths.y * s.diffuse * lambert;
    vec3 specular = strengths.z * s.specular * highlight * lambert; // none on the side facing away
    return color.rgb * color.w * (ambient + diffuse + specular);
}

// The fraction of a light that arrives over a distance d. 1 / (c + l d + q d²) never
// reaches zero, so a window takes it there smoothly at the range.
float attenuate(float d, float range, vec3 terms) {
    float window = clamp(1.0 - pow(d / range, 4.0), 0.0, 1.0);
    return window * window / max(terms.x + terms.y * d + terms.z * d * d, 1e-4);
}

// 1 inside the inner cone, 0 outside the outer one, and an S curve between.
float cone(float cosine, float cosInner, float cosOuter) {
    float t = clamp((cosine - cosOuter) / max(cosInner - cosOuter, 1e-4), 0.0, 1.0);
    return t * t * (3.0 - 2.0 * t);
}
