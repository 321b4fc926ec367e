// A painted sky: every number here was chosen by eye.

// Integer hashing gives the same clouds on every GPU, which sin() would not.
float random(ivec2 cell) {
    uint h = uint(cell.x) * 0x9e3779b1u + uint(cell.y) * 0x85ebca77u;
    h = (h ^ (h >> 15)) * 0x2c1b3c6du;
    return float((h ^ (h >> 13)) & 0xffffu) / 65535.0;
}

float noise(vec2 p) {
    ivec2 cell = ivec2(floor(p));
    vec2 t = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(random(cell), random(cell + ivec2(1, 0)), t.x),
               mix(random(cell + ivec2(0, 1)), random(cell + ivec2(1, 1)), t.x), t.y);
}

// How thick the cloud is in a direction above the horizon, from 0 to 1.
float cloud(vec3 direction, float cover) {
    vec2 p = direction.xz / (direction.y + 0.12) * vec2(0.9, 2.0); // where the ray meets a flat layer
    float density = 0.5 * noise(p) + 0.27 * noise(p * 2.3 + 5.0) + 0.15 * noise(p * 5.1) + 0.08 * noise(p * 11.7);
    float threshold = 1.0 - cover;
    return smoothstep(threshold, threshold + 0.32, density) * smoothstep(0.0, 0.12, direction.y);
}

// The sky's colour in a direction. zenith.w is the cloud cover, and disc is 1 to show the sun's disc or 0 to leave it out.
vec3 paintSky(vec3 direction, vec4 zenith, vec3 horizon, vec3 sunColor, vec3 sunDirection, float disc) {
    vec3 upward = vec3(direction.x, max(direction.y, 0.0), direction.z);
    float toSun = max(dot(direction, sunDirection), 0.0);

    float haze = exp(-5.5 * upward.y);
    vec3 color = mix(zenith.rgb, horizon, haze);
    color += sunColor * (0.22 * pow(toSun, 6.0) + 0.6 * pow(toSun, 180.0));

    vec3 cloudColor = mix(horizon, zenith.rgb, 0.2) + 0.35 * sunColor * (0.3 + toSun * toSun);
    color = mix(color, cloudColor, 0.8 * cloud(upward, zenith.w));

    color += disc * 12.0 * sunColor * smoothstep(0.9996, 0.9998, toSun);
    return color * mix(0.35, 1.0, smoothstep(-0.25, 0.0, direction.y)); // darker below the horizon
}
