// A ball joint is Bullet's cone-twist constraint. The others are its general constraint, with all six
// degrees of freedom locked, bar the one along or about the frames' X axis.

#include "world.h"

namespace {

using General = btGeneric6DofSpring2Constraint;

const int alongX = 0, aboutX = 3;
const int jointIterations = 50; // A chain with a heavy end stretches with fewer.

btTypedConstraint *constraintOf(PhJoint *joint) { return reinterpret_cast<btTypedConstraint *>(joint); }

} // namespace

PhJoint *phJoin(PhWorld *world, int type, PhBody *body, PhPose frame, PhBody *other, PhPose otherFrame, int collide) {
	btRigidBody &a = other ? *other->rigid : world->anchor, &b = *body->rigid;
	btTransform inA = shift(other ? -other->center : btVector3(0, 0, 0)) * in(otherFrame), inB = shift(-body->center) * in(frame);
	btTypedConstraint *joint;
	if (type == PhBall) {
		joint = new btConeTwistConstraint(a, b, inA, inB);
	} else {
		auto general = new General(a, b, inA, inB);
		for (int axis = 0; axis < 6; axis++) {
			general->setLimit(axis, 0, 0);
		}
		joint = general;
	}
	joint->setOverrideNumSolverIterations(jointIterations);
	world->dynamics.addConstraint(joint, other && !collide);
	if (other && !collide) {
		world->broadphase.getOverlappingPairCache()->cleanProxyFromPairs(b.getBroadphaseHandle(), &world->dispatcher);
	}
	return reinterpret_cast<PhJoint *>(joint);
}

void phUnjoin(PhWorld *world, PhJoint *joint) {
	world->dynamics.removeConstraint(constraintOf(joint));
	delete constraintOf(joint);
}

void phDrive(PhJoint *joint, int type, PhDrive drive) {
	if (type == PhBall) {
		const double narrowest = 0.06; // Bullet ignores a cone of less than 0.05 radians.
		double swing = drive.limited ? btMax(drive.max, narrowest) : BT_LARGE_FLOAT;
		static_cast<btConeTwistConstraint *>(constraintOf(joint))->setLimit(swing, swing, BT_LARGE_FLOAT);
	} else if (type != PhFixed) {
		auto general = static_cast<General *>(constraintOf(joint));
		int axis = type == PhHinge ? aboutX : alongX;
		if (!drive.limited) {
			general->setLimit(axis, 1, -1);
		} else if (type == PhHinge) { // Bullet measures angles clockwise.
			general->setLimit(axis, -drive.max, -drive.min);
		} else {
			general->setLimit(axis, drive.min, drive.max);
		}
		general->enableMotor(axis, drive.force > 0);
		general->setTargetVelocity(axis, type == PhHinge ? -drive.speed : drive.speed);
		general->setMaxMotorForce(axis, drive.force);
	}
}

double phJointPosition(PhJoint *joint, int type) {
	if (type != PhHinge && type != PhSlider) {
		return 0;
	}
	auto general = static_cast<General *>(constraintOf(joint));
	general->calculateTransforms();
	return type == PhHinge ? -general->getAngle(0) : general->getRelativePivotPosition(0);
}
