// See tumble.h.
#include "tumble.h"

#include "base/memory.h"

enum {
    SAMPLES = 81,
    WATCHED = 9,
    PATIENCE = 60 * 60
};

static const char *const watched[WATCHED] = {"leftFoot",      "rightFoot",    "leftLowerArm",
                                             "rightLowerArm", "leftLowerLeg", "rightLowerLeg",
                                             "leftUpperLeg",  "hips",         "head"};

void add_bowl(goral_scene *scene, float slope, uint64_t seed) {
    static float heights[SAMPLES * SAMPLES];
    test_random random = {seed};
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        int row = i / SAMPLES;
        float radius = v_length(VEC(i % SAMPLES - 40, 0, row - 40)) / 2;
        heights[i] = goral_tan(slope) * (radius < 4 ? radius * radius / 8 : radius - 2) +
                     random_between(&random, -0.03f, 0.03f);
    }
    goral_solid *field = goral_solid_create_height_field(
        &(goral_heights_desc){heights, {SAMPLES, SAMPLES}, .size = {40, 40}}, NULL);
    assert_true(goral_collider_create(goral_scene_physics(scene), (goral_body){0},
                                      &(goral_collider_desc){.form.solid = field})
                    .index);
    goral_solid_release(field);
}

goral_object add_person(goral_scene *scene, const goral_model *model,
                        const goral_ragdoll_desc *desc) {
    goral_humanoid *humanoid = goral_humanoid_create(&(goral_humanoid_desc){.model = model}, NULL);
    assert_non_null(humanoid);
    float scale = 0.9f / goral_humanoid_get_info(humanoid).leg_length;
    goral_humanoid_release(humanoid);
    goral_object person = goral_object_create(
        scene, &(goral_object_desc){"person", .scale = GORAL_SET(v_all(scale))});
    assert_true(goral_model_add(scene, person, &(goral_model_desc){.model = model}) &&
                goral_walker_add(scene, person, NULL) && goral_ragdoll_add(scene, person, desc));
    return person;
}

goral_vec3 joint_in_world(goral_scene *scene, goral_object object, const char *name) {
    int32_t joint = goral_object_find_joint(scene, object, name);
    assert_true(joint >= 0);
    goral_vec3 at =
        goral_mat4_transform_point(goral_object_joint_matrix(scene, object, joint), VEC(0, 0, 0));
    assert_true(isfinite(at.x + at.y + at.z));
    return at;
}

typedef struct watch {
    goral_scene *scene;
    goral_object person;
    goral_vec3 at[WATCHED], velocity[WATCHED];
    float jolt, leg;
    tumbles *found;
} watch;

static void raise_to(float *worst, float value) {
    *worst = value > *worst ? value : *worst;
}

static goral_ragdoll_state step_and_watch(watch *w) {
    run_steps(w->scene, 1);
    w->jolt = 0;
    for (int i = 0; i < WATCHED; i++) {
        goral_vec3 at = joint_in_world(w->scene, w->person, watched[i]),
                   velocity = v_scale(v_sub(at, w->at[i]), 60);
        raise_to(&w->jolt, goral_vec3_distance(velocity, w->velocity[i]));
        w->at[i] = at;
        w->velocity[i] = velocity;
    }
    float leg = goral_vec3_distance(w->at[0], w->at[4]) + goral_vec3_distance(w->at[4], w->at[6]);
    w->leg = w->leg > 0 ? w->leg : leg;
    raise_to(&w->found->stretch, fabsf(leg / w->leg - 1));
    return goral_ragdoll_get_state(goral_object_ragdoll(w->scene, w->person));
}

static float height_over_ground(const watch *w, goral_vec3 at) {
    goral_touch touches[16];
    int32_t count = goral_physics_ray_all(goral_scene_physics(w->scene), v_add(at, VEC(0, 5, 0)),
                                          VEC(0, -10, 0), NULL, touches, 16);
    for (int32_t i = 0; i < count && i < 16; i++)
        if (!touches[i].user)
            return at.y - touches[i].point.y;
    return INFINITY;
}

static void judge_rest(const watch *w) {
    const goral_physics *physics = goral_scene_physics(w->scene);
    const goral_ragdoll *ragdoll = goral_object_ragdoll(w->scene, w->person);
    for (int32_t i = 1; i < goral_ragdoll_get_state(ragdoll).part_count; i++) {
        goral_constraint id = goral_ragdoll_get_part(ragdoll, i).constraint;
        goral_constraint_state joint = goral_constraint_get_state(physics, id);
        assert_true(goral_constraint_exists(physics, id));
        raise_to(&w->found->opening, goral_vec3_distance(joint.anchor, joint.other_anchor));
        if (goral_constraint_describe(physics, id).kind == GORAL_CONSTRAINT_HINGE)
            raise_to(&w->found->backwards, -joint.value);
    }
}

static goral_vec3 any_way(test_random *random, float length) {
    float angle = random_between(random, -GORAL_PI, GORAL_PI);
    return VEC(length * goral_sin(angle), 0, length * goral_cos(angle));
}

static void knock_down(watch *w, bool wait_for_sleep, test_random *random) {
    goral_physics *physics = goral_scene_physics(w->scene);
    goral_ragdoll *ragdoll = goral_object_ragdoll(w->scene, w->person);
    assert_true(goral_ragdoll_set_mode(ragdoll, GORAL_RAGDOLL_LIMP, NULL));
    goral_ragdoll_state now = step_and_watch(w);
    raise_to(&w->found->jolt, w->jolt);
    goral_vec3 blow = any_way(random, random_between(random, 0, 4));
    for (int32_t i = 0, lowest = (int32_t)random_below(random, 4); i < now.part_count; i++) {
        goral_body body = goral_ragdoll_get_part(ragdoll, i).body;
        if (i >= lowest && random_below(random, 4))
            goral_body_add_impulse(physics, body,
                                   v_scale(blow, goral_body_mass(physics, body).mass));
    }
    int steps = 0;
    while (!now.still ||
           (wait_for_sleep &&
            !goral_body_describe(physics, goral_ragdoll_get_part(ragdoll, 0).body).asleep)) {
        now = step_and_watch(w);
        assert_true(++steps < PATIENCE);
    }
    judge_rest(w);
    w->found->face_up += now.face_up;
    assert_true(goral_ragdoll_set_mode(ragdoll, GORAL_RAGDOLL_ANIMATED, NULL));
    for (int rising = 0; now.down || now.rising; rising++) {
        now = step_and_watch(w);
        raise_to(&w->found->jolt, w->jolt);
        for (int i = 0; rising > 60 && i < 2; i++)
            raise_to(&w->found->sunk, -height_over_ground(w, w->at[i]));
        assert_true(++steps < PATIENCE);
    }
    raise_to(&w->found->left_aloft,
             GR_MAX(height_over_ground(w, w->at[0]), height_over_ground(w, w->at[1])));
    raise_to(&w->found->longest, (float)steps / 60);
    assert_true(w->at[8].y > w->at[6].y && w->at[6].y > w->at[0].y + 0.5f);
    w->found->falls++;
}

tumbles knock_about(goral_scene *scene, goral_object person, int count, bool wait_for_sleep,
                    test_random *random) {
    tumbles found = {0};
    watch w = {scene, person, .found = &found};
    for (int i = 0; i < count; i++) {
        goral_vec3 way = v_step(any_way(random, random_between(random, 0, 1.3f)),
                                goral_object_position(scene, person), -0.12f);
        goral_walker_steer(goral_object_walker(scene, person), way, VEC(0, 0, 0), NULL);
        for (uint32_t steps = 30 + random_below(random, 150); steps--;)
            step_and_watch(&w);
        knock_down(&w, wait_for_sleep, random);
    }
    return found;
}
