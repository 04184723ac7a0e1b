#include "lab.h"

goral_physics *empty_space(void) {
    return goral_physics_create(&(goral_physics_desc){.settings.gravity.set = true}, NULL);
}

goral_physics *empty_world(void) {
    return goral_physics_create(NULL, NULL);
}

goral_physics *world_with_floor(void) {
    goral_physics *physics = empty_world();
    add_block(physics, BOX(200, 2, 200), VEC(0, -1, 0));
    return physics;
}

goral_collider add_block(goral_physics *physics, goral_form form, goral_vec3 position) {
    goral_collider collider =
        goral_collider_create(physics, (goral_body){0}, &(goral_collider_desc){form, position});
    assert_true(collider.index);
    return collider;
}

goral_body add_body(goral_physics *physics, goral_form form, goral_body_desc desc) {
    goral_body body = goral_body_create(physics, &desc);
    assert_true(body.index);
    assert_true(goral_collider_create(physics, body, &(goral_collider_desc){form}).index);
    return body;
}

goral_body drop(goral_physics *physics, goral_form form, goral_vec3 position) {
    return add_body(physics, form, (goral_body_desc){.position = position});
}

goral_collider collider_of(const goral_physics *physics, goral_body body) {
    goral_collider collider = {0};
    goral_body_colliders(physics, body, &collider, 1);
    return collider;
}

goral_vec3 place_of(const goral_physics *physics, goral_body body) {
    return goral_body_transform(physics, body).position;
}

goral_vec3 up_of(const goral_physics *physics, goral_body body) {
    return goral_quat_rotate(goral_body_transform(physics, body).rotation, VEC(0, 1, 0));
}

bool sleeps(const goral_physics *physics, goral_body body) {
    return goral_body_describe(physics, body).asleep;
}

goral_quat turn_about(float x, float y, float z, float degrees) {
    return goral_quat_from_axis_angle(goral_vec3_normalize(VEC(x, y, z)), degrees * GORAL_PI / 180);
}

void simulate(goral_physics *physics, int steps) {
    for (int i = 0; i < steps; i++)
        assert_true(goral_physics_step(physics, STEP));
}

const char *events_in(goral_physics *physics, int steps) {
    static char letters[256];
    size_t count = 0;
    for (int i = 0; i < steps; i++) {
        simulate(physics, 1);
        goral_physics_events events = goral_physics_get_events(physics);
        for (int32_t k = 0; k < events.count && count + 1 < sizeof letters; k++)
            letters[count++] = "iobehxl"[events.items[k].type];
    }
    letters[count] = 0;
    return letters;
}

goral_vec3 random_vector(test_random *random, float reach) {
    float x = random_between(random, -reach, reach), y = random_between(random, -reach, reach);
    return (goral_vec3){x, y, random_between(random, -reach, reach)};
}

goral_quat random_turn(test_random *random) {
    return goral_quat_from_euler(random_vector(random, GORAL_PI));
}

goral_form random_form(test_random *random, uint32_t kind) {
    goral_vec3 size = goral_vec3_add(random_vector(random, 0.4f), VEC(0.8, 0.8, 0.8));
    if (kind < 4)
        return (goral_form){(goral_form_shape)kind, size, size.x / 2, size.y + size.x};
    goral_vec3 points[20];
    for (size_t i = 0; i < COUNT_OF(points); i++)
        points[i] = random_vector(random, 0.5f);
    goral_solid *hull = goral_solid_create_hull(&(goral_hull_desc){points, 20}, NULL);
    assert_non_null(hull);
    return (goral_form){.solid = hull};
}

goral_solid *flat_surface(bool is_mesh) {
    static const float heights[65 * 65];
    static goral_vec3 corners[64 * 64 * 6];
    if (!is_mesh)
        return goral_solid_create_height_field(&(goral_heights_desc){heights, {65, 65}, {32, 32}},
                                               NULL);
    for (int i = 0; i < 64 * 64 * 6; i++) {
        int x = i / 6 % 64 + (0x34 >> i % 6 & 1), z = i / 6 / 64 + (0x1a >> i % 6 & 1);
        corners[i] = VEC(x / 2.0 - 16, 0, z / 2.0 - 16);
    }
    return goral_solid_create_mesh(&(goral_triangles_desc){corners, 64 * 64 * 6}, NULL);
}
