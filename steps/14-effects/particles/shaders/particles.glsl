// Particles and their emitters. gpuEmitter in passes.go is this file's other half.

#ifndef PARTICLE_ACCESS
#define PARTICLE_ACCESS readonly
#endif

struct Particle {
    vec3 position; float age; // it is dead once its age has reached its life
    vec3 velocity; float life;
};

struct Emitter {
    uint vertexCount, instanceCount, firstVertex, firstInstance; // a VkDrawIndirectCommand

    mat4 toWorld;
    mat4 colors; vec4 size; // four keys of each, from birth to death
    vec3 extent;   uint shape;
    vec3 velocity; float spread;
    vec3 gravity;  float drag;
    vec2 life;
    float additive, softness;

    float interval, ago, step;   // seconds between bursts, since the latest, and since the last frame
    uint first, ring;            // its slots
    uint used, newborn;          // how many of them have had a particle, and how many get one now
    uint youngest, number, seed; // the youngest's place in the ring, how many came before it, and the emitter's seed
    uint burst, alive;
};

layout(std430, set = 2, binding = 16) PARTICLE_ACCESS buffer Emitters { Emitter emitters[]; };
layout(std430, set = 2, binding = 17) PARTICLE_ACCESS buffer Particles { Particle particles[]; };

// A particle's rank is how many are younger than it.
uint slotOf(Emitter e, uint rank) { return e.first + (e.youngest + e.ring - rank) % e.ring; }

// A number from 0 to 1, by the PCG hash. The same state always gives the same numbers.
float random(inout uint state) {
    state = state * 747796405u + 2891336453u;
    uint word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return float(((word >> 22u) ^ word) >> 8u) / 16777216.0;
}

uint seedOf(Emitter e, uint rank) { return (e.number - rank) * 2654435761u + e.seed * 2246822519u; }

const float TURN = 6.2831853;
