#version 450
// From any amount of light to what a display can show.

#include "color.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 2, binding = 9, rgba16f) uniform image2D picture;

layout(push_constant) uniform Tonemap {
    float exposure, dither, showStops;
};

// Krzysztof Narkowicz's fit to the ACES film curve: a toe that deepens the shadows, and
// a shoulder that nears white slowly.
vec3 filmic(vec3 x) {
    return min(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1.0);
}

// On each channel by itself, the curve pales what is bright, as film does, but turns orange
// to yellow. On the brightest channel alone it keeps every hue, and nothing ever looks hot. Take half of each.
vec3 toneMap(vec3 light) {
    const float TO_CURVE = 0.7; // leaves a middling picture about as bright as it was
    vec3 x = light * TO_CURVE, paled = filmic(x);
    return mix(paled, x * peak(paled) / max(peak(x), 1e-6), 0.5);
}

// Eight bits cut a slow gradient into bands. Noise of half a step either way lets the eye average the
// steps again. The noise is Jorge Jimenez's interleaved gradient; the factor is the slope of the sRGB curve.
vec3 dithered(vec3 linear, ivec2 pixel) {
    float noise = fract(52.9829189 * fract(dot(vec2(pixel), vec2(0.06711056, 0.00583715)))) - 0.5;
    vec3 oneStep = max(2.4 / 1.055 * pow(linear, vec3(1.4 / 2.4)), 1.0 / 12.92) / 255.0;
    return linear + noise * oneStep;
}

// Green for middle grey, a band for each stop, blue for what is lost in black, and red for what is lost in white.
vec3 stops(vec3 light) {
    float stop = round(log2(max(luminance(light), 1e-6) / 0.18));
    return clamp(vec3(stop / 3.0, 1.0 - abs(stop) / 4.0, -stop / 3.0), 0.0, 1.0) * 0.7;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, imageSize(picture)))) {
        vec3 light = finite(finite(imageLoad(picture, pixel).rgb) * exposure);
        vec3 shown = dither > 0.0 ? dithered(toneMap(light), pixel) : toneMap(light);
        imageStore(picture, pixel, vec4(showStops > 0.0 ? stops(light) : shown, 1.0));
    }
}
