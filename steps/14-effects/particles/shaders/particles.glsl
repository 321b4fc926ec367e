// Particles and their emitters. Emitter must match gpuEmitter in passes.go.

// Only the compute shader writes to the buffers. It defines PARTICLE_ACCESS as nothing.
#ifndef PARTICLE_ACCESS
#define PARTICLE_ACCESS readonly
#endif

struct Particle {
    vec3 position; float age; // A particle is dead once its age has reached its life.
    vec3 velocity; float life;
};

struct Emitter {
    uint vertexCount, instanceCount, firstVertex, firstInstance; // These four are a VkDrawIndirectCommand.

    // The emitter's transform, and a copy of its effect.
    mat4 toWorld;
    mat4 colors; vec4 size; // Each has four keys, from birth to death.
    vec3 extent;   uint shape;
    vec3 velocity; float spread;
    vec3 gravity;  float drag;
    vec2 life;
    float additive, softness;

    float interval;       // The seconds between two bursts.
    float sinceBurst;     // The seconds since the latest burst.
    float deltaTime;      // The seconds since the last frame.
    uint first, ringSize; // The emitter's range of the particle buffer.
    uint used;            // This many slots have ever held a particle.
    uint newborn;         // This many particles are born in this frame.
    uint youngestSlot;    // The youngest particle's place in the ring.
    uint youngestNumber;  // This many particles were born before the youngest.
    uint seed;
    uint burst;           // This many particles are born together.
    uint alive;           // The compute shader counts the live particles here.
};

layout(std430, set = 2, binding = 16) PARTICLE_ACCESS buffer Emitters { Emitter emitters[]; };
layout(std430, set = 2, binding = 17) PARTICLE_ACCESS buffer Particles { Particle particles[]; };

// Returns a particle's index in the buffer. Its rank is the number of particles that are younger than it.
uint slotOf(Emitter e, uint rank) { return e.first + (e.youngestSlot + e.ringSize - rank) % e.ringSize; }

// Returns a number from 0 to 1, by the PCG generator. The same state always gives the same numbers.
float random(inout uint state) {
    state = state * 747796405u + 2891336453u;
    uint word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return float(((word >> 22u) ^ word) >> 8u) / 16777216.0;
}

// Returns a state for random that stays the same all through a particle's life.
uint seedOf(Emitter e, uint rank) { return (e.youngestNumber - rank) * 2654435761u + e.seed * 2246822519u; }

const float TURN = 6.2831853; // A full turn, in radians.
