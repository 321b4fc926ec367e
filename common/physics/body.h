// What the C++ files of the shim share.
#ifndef CAIRN_PHYSICS_BODY_H
#define CAIRN_PHYSICS_BODY_H

#include "shim.h"

#include <btBulletDynamicsCommon.h>

#include <cstdint>
#include <memory>
#include <vector>

// Face is the plane of one side of a convex shape.
struct Face {
	btVector3 normal;
	double offset; // from the origin, along the normal
};

// A body owns its shape. Bullet's origin is the centre of mass, and ours is wherever the shape's maker put it.
struct alignas(64) PhBody {
	btVector3 center; // These first three fields are read for every move, so they share a cache line.
	uint64_t owner;
	bool unlisted;
	int motion;
	uint64_t serial;
	PhFilter filter{1, ~uint64_t(0), 0};
	double legs; // See BodyDesc.Legs.
	btVector3 trusted{0, 0, 0}; // a normal that has proved real in this step, and needs no more rays
	struct Partner { uint64_t serial, since, step; PhParting owners; };
	std::vector<Partner> partners; // those that it has pressed on, and from which step to which
	std::vector<btVector3> points; // a mesh's vertices, or the ends of a hull's edges
	std::vector<Face> faces;       // of a hull
	std::vector<int> indices;
	std::unique_ptr<btTriangleIndexVertexArray> triangles;
	std::vector<std::unique_ptr<btBoxShape>> blocks;
	std::unique_ptr<btCollisionShape> shape;
	std::unique_ptr<btRigidBody> rigid;
};

inline PhBody *bodyOf(const btCollisionObject *object) { return static_cast<PhBody *>(object->getUserPointer()); }

// Capsule corrects Bullet's, which takes any short direction for the X axis. A ray's test ends with such
// directions, so it would go through the lower end of the capsule, and hit up to metres behind it.
struct Capsule : btCapsuleShape {
	using btCapsuleShape::btCapsuleShape;

	btVector3 localGetSupportingVertex(const btVector3 &direction) const override {
		return btCapsuleShape::localGetSupportingVertex(btVector3(direction).safeNormalize());
	}
};

// Standing is a hovering capsule together with its legs.
struct Standing {
	Capsule shape;
	btTransform place;

	explicit Standing(const PhBody &body) : Standing(body, static_cast<const btCapsuleShape &>(*body.shape)) {}
	Standing(const PhBody &body, const btCapsuleShape &capsule)
		: shape(capsule.getRadius(), 2 * capsule.getHalfHeight() + body.legs), place(body.rigid->getWorldTransform()) {
		place.setOrigin(place * btVector3(0, -body.legs / 2, 0));
	}
};

// smoothSeams corrects the contacts that would catch a body where two pieces of ground meet.
void smoothSeams(btDiscreteDynamicsWorld &world);

#endif
