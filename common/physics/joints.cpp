// A ball joint is Bullet's cone-twist constraint. The others are its general constraint, with all six
// degrees of freedom locked, bar the one along or about the frames' X axis.

#include "world.h"

namespace {

using General = btGeneric6DofSpring2Constraint;

const int alongX = 0, aboutX = 3;
const int jointIterations = 50; // A chain with a heavy end stretches with fewer.

// The solver satisfies one row at a time, and converges slowly if two rows pull in nearly the same way. With rows along the world's
// axes they do, once a small body has swung on a long arm. So the rows that hold the anchor are turned with the body, as General's are.
struct Ball : btConeTwistConstraint {
	using btConeTwistConstraint::btConeTwistConstraint;

	void getInfo2(btConstraintInfo2 *info) override {
		btConeTwistConstraint::getInfo2(info);
		btVector3 arm = getRigidBodyA().getWorldTransform().getBasis() * getAFrame().getOrigin(), u, v;
		btPlaneSpace1(arm.safeNormalize(), u, v);
		auto turn = [&](btScalar *column) {
			btVector3 old(column[0], column[info->rowskip], column[2 * info->rowskip]);
			column[0] = arm.dot(old), column[info->rowskip] = u.dot(old), column[2 * info->rowskip] = v.dot(old);
		};
		for (btScalar *rows : {info->m_J1linearAxis, info->m_J1angularAxis, info->m_J2linearAxis, info->m_J2angularAxis}) {
			turn(rows), turn(rows + 1), turn(rows + 2);
		}
		turn(info->m_constraintError);
	}
};

btTypedConstraint *constraintOf(PhJoint *joint) { return reinterpret_cast<btTypedConstraint *>(joint); }

} // namespace

PhJoint *phJoin(PhWorld *world, int type, PhBody *body, PhPose frame, PhBody *other, PhPose otherFrame, int collide) {
	btRigidBody &a = *body->rigid, &b = other ? *other->rigid : world->anchor;
	btTransform inA = shift(-body->center) * in(frame), inB = shift(other ? -other->center : btVector3(0, 0, 0)) * in(otherFrame);
	btTypedConstraint *joint;
	if (type == PhBall) {
		joint = new Ball(a, b, inA, inB);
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
		} else if (type == PhSlider) { // Bullet measures how far the other body has slid.
			general->setLimit(axis, -drive.max, -drive.min);
		} else {
			general->setLimit(axis, drive.min, drive.max);
		}
		general->enableMotor(axis, drive.force > 0);
		general->setTargetVelocity(axis, drive.speed);
		general->setMaxMotorForce(axis, drive.force);
	}
}

double phJointPosition(PhJoint *joint, int type) {
	if (type != PhHinge && type != PhSlider) {
		return 0;
	}
	auto general = static_cast<General *>(constraintOf(joint));
	general->calculateTransforms();
	return type == PhHinge ? general->getAngle(0) : -general->getRelativePivotPosition(0);
}
