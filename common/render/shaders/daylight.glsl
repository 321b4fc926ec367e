// A summary of the light outdoors, for what is too thin to be lit as a surface: air and dust.
// daylightUniform in uniforms.go is this file's other half.

layout(std140, set = 0, binding = 3) uniform Daylight {
    vec4 sky;   // the average colour of the whole sky
    vec4 sun;   // the light of the brightest directional light
    vec4 toSun;
} daylight;
