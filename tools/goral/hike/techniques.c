// The switches, each of which takes one technique away or draws how it works.
#include "director.h"

enum {
    MOST_OUTLINE = 512
};

// Metres a second.
static const float speeds[SITUATIONS] = {
    [GENTLE_TRAIL] = 1.25f, [STEEP_SLOPE] = 1.0f, [TRAVERSE] = 1.0f,        [SHOVE] = 1.1f,
    [ROCK_STAIRS] = 0.9f,   [HIGH_STEP] = 0.9f,   [STEPPING_STONES] = 0.9f, [LEDGE] = 0.55f,
    [SCRAMBLE] = 0.8f,      [BRIDGE] = 0.8f,      [BOULDER] = 1.1f,         [DESCENT] = 1.0f,
    [SUMMIT] = 1.1f,
};

static const goral_color ink = {0.1f, 0.9f, 1, 1}, flame = {1, 0.35f, 0.1f, 1};

void techniques_apply(const hike *h, const director *d) {
    goral_ragdoll_desc ragdoll = {
        goral_ragdoll_get_state(goral_object_ragdoll(h->scene, h->hiker)).mode,
        .friction = GORAL_SET(1), .filter = {FLESH, is_on(d, RAGDOLL) ? 0 : ROLLING},
        is_on(d, RAGDOLL) ? 0.8f : 0, GORAL_SET(0.2f)};
    goral_ragdoll_add(h->scene, h->hiker, &ragdoll);
    goral_animator *animator = goral_object_animator(h->scene, h->hiker);
    goral_animator_play(animator,
                        &(goral_play){.clip = is_on(d, STEP_PLANNING) ? NULL : "hike walk"}, NULL);
    goral_animator_set_weight(animator, "upper body", is_on(d, LAYERS), 0.3f, NULL);
    goral_scene_settings settings = goral_scene_get_settings(h->scene);
    settings.show_motion = d->drawn >> STEP_PLANNING & 1;
    goral_scene_set_settings(h->scene, &settings);
}

static float approach(float value, bool rises, float most) {
    return clamped(value + (rises ? most : -most), 0, 1);
}

// At the boulder as it comes, at the view from the ledge, and at the player from the top.
static void look_about(const hike *h, director *d, float dt) {
    bool is_watching = d->boulder == ROLLING_DOWN;
    bool is_looking =
        is_watching || d->summit_time > 1 ||
        (h->legs[d->leg].situation == GENTLE_TRAIL && d->share > 0.2f && d->share < 0.6f);
    d->gaze = approach(d->gaze, is_looking && is_on(d, GAZE), 2.5f * dt);
    goral_vec3 at = is_watching      ? goral_object_position(h->scene, h->boulder)
                    : d->has_arrived ? goral_object_position(h->scene, h->camera)
                                     : h->points[h->point_count - 1];
    if (is_looking)
        goral_object_set_position(
            h->scene, h->gaze,
            d->gaze <= 2.5f * dt
                ? at
                : goral_vec3_lerp(goral_object_position(h->scene, h->gaze), at, 12 * dt));
    goral_ik_set_weight(h->scene, h->gaze, smooth(d->gaze, 0, 1));
}

void techniques_update(const hike *h, director *d, const goral_step *step) {
    bool is_shifted = goral_key_down(step->input, GORAL_KEY_LEFT_SHIFT) ||
                      goral_key_down(step->input, GORAL_KEY_RIGHT_SHIFT);
    for (int i = 0; i <= TECHNIQUES; i++) {
        if (!goral_key_pressed(step->input, (goral_key)(GORAL_KEY_1 + i)))
            continue;
        *(is_shifted || i == TECHNIQUES ? &d->drawn : &d->off) ^= 1u << i;
        techniques_apply(h, d);
    }
    goral_walker *walker = goral_object_walker(h->scene, h->hiker);
    goral_walker_desc desc = goral_walker_describe(walker);
    goral_optional_float share = GORAL_SET(is_on(d, BODY_MOTION));
    d->planning = approach(d->planning, is_on(d, STEP_PLANNING), 4 * step->dt);
    desc.weight = (goral_optional_float)GORAL_SET(d->planning);
    desc.speed = (goral_optional_float)GORAL_SET(speeds[h->legs[d->leg].situation]);
    desc.style = (goral_walk_style){.bounce = share, share, share};
    desc.scrambles = desc.touches_walls = is_on(d, HANDS);
    goral_walker_set(walker, &desc, NULL);
    look_about(h, d, step->dt);
}

// ---- Drawing

static goral_vec3 joint_at(const hike *h, const char *role) {
    goral_mat4 matrix = goral_object_joint_matrix(
        h->scene, h->hiker, goral_object_find_joint(h->scene, h->hiker, role));
    return goral_mat4_transform_point(matrix, VEC(0, 0, 0));
}

static void draw_ragdoll(const hike *h) {
    const goral_physics *physics = goral_scene_physics(h->scene);
    const goral_ragdoll *ragdoll = goral_object_ragdoll(h->scene, h->hiker);
    for (int32_t i = 0; i < goral_ragdoll_get_state(ragdoll).part_count; i++) {
        goral_ragdoll_link part = goral_ragdoll_get_part(ragdoll, i);
        goral_collider collider = {0};
        goral_vec3 points[MOST_OUTLINE];
        goral_body_colliders(physics, part.body, &collider, 1);
        int32_t count = goral_collider_outline(physics, collider, points, MOST_OUTLINE);
        for (int32_t k = 0; k + 1 < count && k + 1 < MOST_OUTLINE; k += 2)
            goral_scene_draw_segment(h->scene, points[k], points[k + 1],
                                     part.constraint.index ? flame : ink);
    }
}

void techniques_draw(const hike *h, const director *d) {
    goral_scene *scene = h->scene;
    goral_walker_state walker = goral_walker_get_state(goral_object_walker(scene, h->hiker));
    if (d->drawn >> BODY_MOTION & 1) {
        goral_vec3 hips = joint_at(h, "hips"),
                   center = goral_ragdoll_get_state(goral_object_ragdoll(scene, h->hiker)).center;
        goral_scene_draw_arrow(scene, hips, goral_vec3_lerp(hips, joint_at(h, "head"), 1.9f), ink);
        goral_scene_draw_arrow(scene, center, VEC(center.x, walker.transform.position.y, center.z),
                               flame);
    }
    for (int side = 0; d->drawn >> HANDS & 1 && side < 2; side++)
        if (walker.hands[side].collider.index)
            goral_scene_draw_sphere(scene, (goral_sphere){walker.hands[side].position, 0.11f},
                                    walker.hands[side].planted ? ink : flame);
    if (d->drawn >> RAGDOLL & 1)
        draw_ragdoll(h);
    if (d->drawn >> GAZE & 1 && d->gaze > 0)
        goral_scene_draw_segment(scene, joint_at(h, "head"), goral_object_position(scene, h->gaze),
                                 ink);
    // What the layer has: all above the spine.
    if (d->drawn >> LAYERS & 1) {
        goral_vec3 spine = joint_at(h, "spine"), head = joint_at(h, "head");
        goral_scene_draw_sphere(
            scene,
            (goral_sphere){goral_vec3_lerp(spine, head, 0.7f), h->build.span + h->build.arm / 2},
            d->summit_time > 1.5f && is_on(d, LAYERS) ? flame : ink);
    }
    for (int32_t i = 1; d->drawn >> TECHNIQUES & 1 && i < h->point_count; i++)
        goral_scene_draw_segment(scene, stepped(h->points[i - 1], UP, 0.25f),
                                 stepped(h->points[i], UP, 0.25f), flame);
}
