// The physics workloads that have no joints, on Bullet with its default solver.
#include "yard.h"

#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

namespace {

struct world {
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld dynamics{&dispatcher, &broad_phase, &solver, &configuration};
};

btCollisionShape *shape_of(const yard_body &body, float *volume) {
    const goral_vec3 half = body.half;
    if (body.shape == YARD_BOX) {
        *volume = 8 * half.x * half.y * half.z;
        return new btBoxShape({half.x, half.y, half.z});
    }
    *volume = GORAL_PI * half.x * half.x * (4 * half.x / 3 + 2 * half.y);
    if (body.shape == YARD_SPHERE)
        return new btSphereShape(half.x);
    return new btCapsuleShape(half.x, 2 * half.y);
}

void *create(const yard *y) {
    auto *w = new world;
    w->dynamics.setGravity({0, -YARD_GRAVITY, 0});
    for (const yard_body *b = y->bodies; b < y->bodies + y->body_count; b++) {
        float volume = 0;
        btCollisionShape *shape = w->shapes.emplace_back(shape_of(*b, &volume)).get();
        const float mass = b->is_static ? 0 : YARD_DENSITY * volume;
        btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape);
        shape->calculateLocalInertia(mass, info.m_localInertia);
        info.m_startWorldTransform =
            btTransform(btQuaternion(b->rotation.x, b->rotation.y, b->rotation.z, b->rotation.w),
                        {b->position.x, b->position.y, b->position.z});
        info.m_friction = sqrtf(YARD_FRICTION); // a pair has the product
        btRigidBody *body = w->bodies.emplace_back(new btRigidBody(info)).get();
        if (!b->is_static)
            body->setActivationState(DISABLE_DEACTIVATION);
        w->dynamics.addRigidBody(body);
    }
    return w;
}

void step(void *w) {
    static_cast<world *>(w)->dynamics.stepSimulation(YARD_STEP, 0);
}

goral_transform place(void *w, int32_t body) {
    const btTransform &t = static_cast<world *>(w)->bodies[size_t(body)]->getWorldTransform();
    const btVector3 &p = t.getOrigin();
    const btQuaternion q = t.getRotation();
    return {{p.x(), p.y(), p.z()}, {q.x(), q.y(), q.z(), q.w()}, {1, 1, 1}};
}

void destroy(void *w) {
    delete static_cast<world *>(w);
}

} // namespace

const yard_engine yard_bullet = {"bullet", create, step, place, destroy};
