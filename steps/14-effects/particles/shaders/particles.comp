#version 450
// Gives birth to one emitter's new particles, moves the rest on, and writes the command that draws them.

#define PARTICLE_ACCESS
#include "particles.glsl"

layout(local_size_x = 256) in;

layout(push_constant) uniform Which { uint which; };

const uint BALL = 0, BOX = 1, RING = 2;

vec3 inShape(uint shape, inout uint rng) {
    float a = random(rng), b = random(rng), c = random(rng);
    vec3 around = vec3(cos(TURN * a), 0.0, sin(TURN * a));
    float height = 2.0 * b - 1.0; // even in height is even over a sphere
    vec3 inBall = (around * sqrt(1.0 - height * height) + vec3(0.0, height, 0.0)) * pow(c, 1.0 / 3.0);
    return shape == BALL ? inBall : shape == RING ? around : 2.0 * vec3(a, b, c) - 1.0;
}

Particle birth(Emitter e, uint rng) {
    float life = mix(e.life.x, e.life.y, random(rng));
    vec3 place = inShape(e.shape, rng) * e.extent, velocity = e.velocity + inShape(BALL, rng) * e.spread;
    return Particle((e.toWorld * vec4(place, 1.0)).xyz, 0.0, mat3(e.toWorld) * velocity, life);
}

// The exact solution of v' = gravity - drag v, so one long step ends where many short ones do.
void fly(inout Particle p, vec3 gravity, float drag, float t) {
    float x = drag * t; // for a small one the formulas are 0/0, so their series stand in
    float fall = t * t * (x < 0.1 ? 0.5 - x / 6.0 + x * x / 24.0 : (x - 1.0 + exp(-x)) / (x * x));
    float coast = t - drag * fall;
    p.position += p.velocity * coast + gravity * fall;
    p.velocity = p.velocity * exp(-x) + gravity * coast;
    p.age += t;
}

shared uint alive, ranks;

void main() {
    if (gl_LocalInvocationIndex == 0) {
        alive = ranks = 0;
    }
    barrier();
    Emitter e = emitters[which];
    uint rank = gl_GlobalInvocationID.x;
    if (rank < e.used) {
        uint slot = slotOf(e, rank);
        Particle p = particles[slot];
        float seconds = e.step;
        if (rank < e.newborn) { // it was due at some moment since the last frame, and flies from then
            p = birth(e, seedOf(e, rank));
            seconds = e.ago + float(rank / e.burst) * e.interval;
        }
        fly(p, e.gravity, e.drag, seconds);
        particles[slot] = p;
        if (p.age < p.life) {
            atomicAdd(alive, 1);
            atomicMax(ranks, rank + 1);
        }
    }
    barrier();
    if (gl_LocalInvocationIndex == 0) { // once for the group, as all would queue for these two words
        atomicAdd(emitters[which].alive, alive);
        atomicMax(emitters[which].vertexCount, 6 * ranks);
    }
}
