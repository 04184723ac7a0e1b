// The physics workloads on Jolt, with its default solver and one thread.
#include "yard.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <vector>

using namespace JPH;

namespace {

// Layer 0 is static, and layer 1 is not.
struct layers final : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override {
        return 2;
    }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override {
        return BroadPhaseLayer(uint8(layer));
    }
#ifdef JPH_PROFILE_ENABLED
    const char *GetBroadPhaseLayerName(BroadPhaseLayer) const override {
        return "";
    }
#endif
};

// A body's group is its own number, and its subgroup that of its parent.
struct unless_joined final : GroupFilter {
    bool CanCollide(const CollisionGroup &a, const CollisionGroup &b) const override {
        return a.GetGroupID() != b.GetSubGroupID() && b.GetGroupID() != a.GetSubGroupID();
    }
};

struct world {
    explicit world(uint count) : scratch(size_t(count) * 8192 + (16 << 20)) {
    }
    layers broad_phase;
    ObjectVsBroadPhaseLayerFilter any_tree;
    ObjectLayerPairFilter any_pair;
    TempAllocatorImpl scratch;
    JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
    PhysicsSystem system;
    std::vector<Body *> bodies;
};

Vec3 vec(goral_vec3 v) {
    return {v.x, v.y, v.z};
}

Shape *shape_of(const yard_body &body) {
    if (body.shape == YARD_BOX)
        return new BoxShape(vec(body.half));
    if (body.shape == YARD_SPHERE)
        return new SphereShape(body.half.x);
    return new CapsuleShape(body.half.y, body.half.x);
}

Constraint *constraint_of(const yard_joint &j, Body &parent, Body &child) {
    const Vec3 axis = vec(j.axis).Normalized(), across = axis.GetNormalizedPerpendicular();
    if (j.cone == 0) {
        HingeConstraintSettings hinge;
        hinge.mPoint1 = hinge.mPoint2 = vec(j.anchor);
        hinge.mHingeAxis1 = hinge.mHingeAxis2 = axis;
        hinge.mNormalAxis1 = hinge.mNormalAxis2 = across;
        hinge.mLimitsMin = j.lower;
        hinge.mLimitsMax = j.upper;
        return hinge.Create(parent, child);
    }
    SwingTwistConstraintSettings ball;
    ball.mPosition1 = ball.mPosition2 = vec(j.anchor);
    ball.mTwistAxis1 = ball.mTwistAxis2 = axis;
    ball.mPlaneAxis1 = ball.mPlaneAxis2 = across;
    ball.mNormalHalfConeAngle = ball.mPlaneHalfConeAngle = j.cone;
    ball.mTwistMinAngle = j.lower;
    ball.mTwistMaxAngle = j.upper;
    return ball.Create(parent, child);
}

void *create(const yard *y) {
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory;
    RegisterTypes();
    const auto count = uint(y->body_count);
    auto *w = new world(count);
    w->system.Init(count, 0, 16 * count, 8 * count, w->broad_phase, w->any_tree, w->any_pair);
    w->system.SetGravity({0, -YARD_GRAVITY, 0});
    BodyInterface &bodies = w->system.GetBodyInterfaceNoLock();
    for (const yard_body *b = y->bodies; b < y->bodies + y->body_count; b++) {
        BodyCreationSettings settings(
            shape_of(*b), vec(b->position),
            Quat(b->rotation.x, b->rotation.y, b->rotation.z, b->rotation.w),
            b->is_static ? EMotionType::Static : EMotionType::Dynamic, !b->is_static);
        settings.mFriction = YARD_FRICTION;
        settings.mLinearDamping = settings.mAngularDamping = 0;
        settings.mAllowSleeping = false;
        settings.mCollisionGroup.SetGroupID(uint32(w->bodies.size()));
        bodies.AddBody(w->bodies.emplace_back(bodies.CreateBody(settings))->GetID(),
                       EActivation::Activate);
    }
    const Ref<GroupFilter> filter = new unless_joined;
    for (const yard_joint *j = y->joints; j < y->joints + y->joint_count; j++) {
        Body &child = *w->bodies[size_t(j->child)];
        child.GetCollisionGroup().SetSubGroupID(uint32(j->parent));
        child.GetCollisionGroup().SetGroupFilter(filter);
        w->system.AddConstraint(constraint_of(*j, *w->bodies[size_t(j->parent)], child));
    }
    w->system.OptimizeBroadPhase();
    return w;
}

void step(void *given) {
    auto *w = static_cast<world *>(given);
    w->system.Update(YARD_STEP, 1, &w->scratch, &w->jobs);
}

goral_transform place(void *w, int32_t index) {
    const Body *body = static_cast<world *>(w)->bodies[size_t(index)];
    const Vec3 p = body->GetPosition();
    const Quat q = body->GetRotation();
    return {{p.GetX(), p.GetY(), p.GetZ()}, {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}, {1, 1, 1}};
}

void destroy(void *w) {
    delete static_cast<world *>(w);
    UnregisterTypes();
    delete Factory::sInstance;
    Factory::sInstance = nullptr;
}

} // namespace

const yard_engine yard_jolt = {"jolt", create, step, place, destroy};
