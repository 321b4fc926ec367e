// The C face of Bullet. The Go side checks every value before it comes here.
#ifndef CAIRN_PHYSICS_SHIM_H
#define CAIRN_PHYSICS_SHIM_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct PhWorld PhWorld;
typedef struct PhBody PhBody;

// These six are laid out as the Go types that they become.
typedef struct { double x, y, z; } PhVec;
typedef struct { PhVec position; double w; PhVec v; } PhPose;
typedef struct { uint64_t owner; PhPose pose; } PhMove;
typedef struct { uint64_t a, b; PhVec position, normal; double impulse; } PhContact;
typedef struct { uint64_t owner; PhVec position, normal; double fraction; } PhHit;
typedef struct { float from[3], to[3], color[3]; } PhEdge;

enum { PhBox = 1, PhSphere, PhCapsule, PhHull, PhMesh, PhBlocks };
enum { PhStatic, PhKinematic, PhDynamic };
enum { PhPlace, PhSetVelocity, PhPush };

typedef struct {
	int form, motion, upright;
	PhVec center, half; // of the shape's bounds
	uint64_t owner;
	PhPose pose;
	PhVec velocity, spin;
	double mass, friction, bounce;
} PhDesc;

typedef struct { PhBody *body; int verb; PhPose pose; PhVec vector; } PhCommand;
typedef struct { const PhMove *moves; size_t moveCount; const PhContact *contacts; size_t contactCount; int64_t nanoseconds; } PhResult;
typedef struct { const PhEdge *edges; size_t count; } PhEdges;

PhWorld *phNewWorld(PhVec gravity);
void phCloseWorld(PhWorld *world);
PhBody *phAdd(PhWorld *world, PhDesc desc, const float *points, int pointCount, const uint32_t *indices, int indexCount);
void phRemove(PhWorld *world, PhBody *body);
PhVec phVelocity(PhBody *body);
PhResult phStep(PhWorld *world, double seconds, const PhCommand *commands, size_t count);
PhHit phCast(PhWorld *world, PhVec from, PhVec to, double radius, PhBody *ignored); // a miss has a negative fraction
PhEdges phOutline(PhWorld *world, PhVec center, double reach);

#ifdef __cplusplus
}
#endif
#endif
