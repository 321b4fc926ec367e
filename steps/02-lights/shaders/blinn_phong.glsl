// The Blinn-Phong model computes the effect of one light on one point.
// It is cheap and looks plausible, but does not conserve energy.

struct Surface {
    vec3 position;
    vec3 normal; // The normal has unit length.
    vec3 diffuse;
    vec3 specular;
    float shininess;
};

// Returns the light that leaves a surface towards the eye.
// color.w is the light's intensity, and strengths scales the ambient, diffuse and specular terms.
vec3 blinnPhong(Surface s, vec3 toLight, vec3 toEye, vec4 color, vec3 strengths) {
    // Lambert's law: on a tilted surface the same beam spreads over more area, so the brightness
    // is proportional to the cosine of the angle between the normal and the light.
    float lambert = max(dot(s.normal, toLight), 0.0);

    // A mirror whose normal is the halfway vector would reflect the light straight into the eye.
    // The closer the surface's normal is to the halfway vector, the brighter the highlight.
    vec3 halfway = (toLight + toEye) / max(length(toLight + toEye), 1e-6);
    float highlight = pow(max(dot(s.normal, halfway), 0.0), s.shininess);

    vec3 ambient = strengths.x * s.diffuse;
    vec3 diffuse = strengths.y * s.diffuse * lambert;
    vec3 specular = strengths.z * s.specular * highlight * lambert; // A surface that faces away gets no highlight.
    return color.rgb * color.w * (ambient + diffuse + specular);
}

// Returns the fraction of a light that arrives at distance d. The classic falloff 1 / (c + l d +
// q d²) never reaches zero, so a window function fades it smoothly to zero at the light's range.
float attenuate(float d, float range, vec3 terms) {
    float window = clamp(1.0 - pow(d / range, 4.0), 0.0, 1.0);
    return window * window / max(terms.x + terms.y * d + terms.z * d * d, 1e-4);
}

// Returns 1 inside the inner cone, 0 outside the outer cone, and a smoothstep between them.
float cone(float cosine, float cosInner, float cosOuter) {
    float t = clamp((cosine - cosOuter) / max(cosInner - cosOuter, 1e-4), 0.0, 1.0);
    return t * t * (3.0 - 2.0 * t);
}
