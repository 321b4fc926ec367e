#version 450
// Gives birth to one emitter's new particles, moves the others, and writes the command that draws them.

#define PARTICLE_ACCESS
#include "particles.glsl"

layout(local_size_x = 256) in;

layout(push_constant) uniform Dispatch { uint emitterIndex; };

const uint BALL = 0, BOX = 1, RING = 2;

// Returns a random point of a shape that reaches from -1 to 1. The points are spread evenly.
vec3 randomPointIn(uint shape, inout uint rng) {
    float a = random(rng), b = random(rng), c = random(rng);
    vec3 around = vec3(cos(TURN * a), 0.0, sin(TURN * a));
    float height = 2.0 * b - 1.0; // Bands of equal height have equal areas on a sphere.
    vec3 inBall = (around * sqrt(1.0 - height * height) + vec3(0.0, height, 0.0)) * pow(c, 1.0 / 3.0);
    return shape == BALL ? inBall : shape == RING ? around : 2.0 * vec3(a, b, c) - 1.0;
}

// Returns a new particle, in world space.
Particle birth(Emitter e, uint rng) {
    float life = mix(e.life.x, e.life.y, random(rng));
    vec3 position = randomPointIn(e.shape, rng) * e.extent, velocity = e.velocity + randomPointIn(BALL, rng) * e.spread;
    return Particle((e.toWorld * vec4(position, 1.0)).xyz, 0.0, mat3(e.toWorld) * velocity, life);
}

// Moves a particle on by t seconds. This is the exact solution of dv/dt = gravity - drag * v,
// so one long step ends where many short steps would.
void fly(inout Particle p, vec3 gravity, float drag, float t) {
    float x = drag * t; // For a small x the exact formula loses its precision, so use its Taylor series.
    float fall = t * t * (x < 0.1 ? 0.5 - x / 6.0 + x * x / 24.0 : (x - 1.0 + exp(-x)) / (x * x));
    float coast = t - drag * fall;
    p.position += p.velocity * coast + gravity * fall;
    p.velocity = p.velocity * exp(-x) + gravity * coast;
    p.age += t;
}

// The work group's count of live particles, and one more than the highest rank among them.
shared uint groupAlive, groupEnd;

void main() {
    if (gl_LocalInvocationIndex == 0) {
        groupAlive = groupEnd = 0;
    }
    barrier();
    Emitter e = emitters[emitterIndex];
    uint rank = gl_GlobalInvocationID.x;
    if (rank < e.used) {
        uint slot = slotOf(e, rank);
        Particle p = particles[slot];
        float seconds = e.deltaTime;
        if (rank < e.newborn) { // The particle was due at some moment since the last frame, and flies from that moment.
            p = birth(e, seedOf(e, rank));
            seconds = e.sinceBurst + float(rank / e.burst) * e.interval;
        }
        fly(p, e.gravity, e.drag, seconds);
        particles[slot] = p;
        if (p.age < p.life) {
            atomicAdd(groupAlive, 1);
            atomicMax(groupEnd, rank + 1);
        }
    }
    barrier();
    if (gl_LocalInvocationIndex == 0) { // One invocation reports for the group, since atomics on one address run one at a time.
        atomicAdd(emitters[emitterIndex].alive, groupAlive);
        atomicMax(emitters[emitterIndex].vertexCount, 6 * groupEnd);
    }
}
