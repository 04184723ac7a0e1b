// A bridge of planks that are bodies. Each hangs from two springs and is linked to the next. The
// wind swings them, and the hiker's weight bears on those that it stands on.
#include "plan.h"

#define BANK 1.8f // from each end of the leg
#define PLANK_MASS 30.0f
#define HIKER_WEIGHT 600.0f // newtons
#define WIND 42.0f          // newtons on each plank
#define GUST_SECONDS 2.3f
#define RAIL 1.0f // above the planks
#define SAG 0.16f

static const goral_color wood = {0.55f, 0.38f, 0.22f, 1}, rope = {0.8f, 0.7f, 0.5f, 1};

// An animated limb that brushed a plank would fling it, since nothing can hold such a limb back.
static void let_through(goral_physics *physics, goral_body plank, uint64_t categories) {
    goral_collider id = {0};
    goral_body_colliders(physics, plank, &id, 1);
    goral_collider_desc desc = goral_collider_describe(physics, id);
    if (desc.filter.ignores == categories)
        return;
    desc.filter.ignores = categories;
    goral_collider_set(physics, id, &desc);
}

static void load(const goral_step *step) {
    const hike *h = step->context;
    const leg *l = &h->legs[*(const int32_t *)step->data];
    goral_physics *physics = goral_scene_physics(step->scene);
    goral_walker_state walker = goral_walker_get_state(goral_object_walker(step->scene, h->hiker));
    if (goral_vec3_distance(walker.transform.position, leg_point(l, l->length / 2, 0, 0)) >
        2 * l->length)
        return; // and it sleeps
    double gusts = goral_scene_time(step->scene) / GUST_SECONDS;
    float wind = WIND * goral_sin(2 * GORAL_PI * (float)(gusts - floor(gusts)));
    bool is_down = goral_ragdoll_get_state(goral_object_ragdoll(step->scene, h->hiker)).down;
    for (int i = 0; i < PLANKS; i++) {
        goral_body body = goral_object_body(step->scene, h->planks[i]);
        goral_body_add_force(physics, body, goral_vec3_scale(l->inward, wind));
        let_through(physics, body, is_down ? 0 : FLESH);
    }
    for (int side = 0; side < 2 && !is_down; side++)
        if (walker.feet[side].planted && goral_collider_exists(physics, walker.feet[side].collider))
            goral_body_add_force_at(
                physics, goral_collider_body(physics, walker.feet[side].collider),
                VEC(0, walker.feet[!side].planted ? -HIKER_WEIGHT / 2 : -HIKER_WEIGHT, 0),
                walker.feet[side].position);
}

static bool put_rod(hike *h, goral_object parent, goral_vec3 from, goral_vec3 to, float radius,
                    goral_color color) {
    goral_object_desc place = {.parent = parent,
                               goral_vec3_lerp(from, to, 0.5f),
                               goral_quat_between(UP, goral_vec3_sub(to, from))};
    goral_mesh_desc rod = {GORAL_PRIMITIVE_CYLINDER, .radius = radius,
                           .height = goral_vec3_distance(from, to), .segments = 5,
                           .color = GORAL_SET(color)};
    return put_thing(h, place, rod, false).index;
}

// `share` is from 0 to 1 across the bridge.
static float sag_at(float share) {
    return -4 * SAG * share * (1 - share);
}

static bool hang(hike *h, const leg *l, int i, float half_width, float pitch) {
    goral_physics *physics = goral_scene_physics(h->scene);
    goral_body body = goral_object_body(h->scene, h->planks[i]);
    goral_body before = i ? goral_object_body(h->scene, h->planks[i - 1]) : (goral_body){0};
    goral_transform at = goral_body_transform(physics, body);
    bool whole =
        goral_constraint_create(physics, body, before,
                                &(goral_constraint_desc){.anchor.z = -pitch / 2})
            .index &&
        (i + 1 < PLANKS ||
         goral_constraint_create(
             physics, body, (goral_body){0},
             &(goral_constraint_desc){GORAL_CONSTRAINT_PULL, {0, 0, pitch / 2}, .drive.hertz = 5})
             .index);
    float slope = (sag_at((float)(i + 1) / PLANKS) - sag_at((float)i / PLANKS)) / 2;
    for (int side = 0; side < 2; side++) {
        goral_vec3 edge = {side ? half_width : -half_width, 0, 0}, top = stepped(edge, UP, RAIL);
        goral_constraint_desc spring = {GORAL_CONSTRAINT_DISTANCE, edge,
                                        .other_anchor = GORAL_SET(goral_vec3_add(
                                            at.position, goral_quat_rotate(leg_rotation(l), top))),
                                        .drive = {5, GORAL_SET(0.7f), .target = RAIL - 0.01f}};
        whole &= goral_constraint_create(physics, body, (goral_body){0}, &spring).index &&
                 put_rod(h, h->planks[i], edge, top, 0.01f, rope) &&
                 put_rod(h, h->planks[i], VEC(top.x, RAIL - slope, -0.53f * pitch),
                         VEC(top.x, RAIL + slope, 0.53f * pitch), 0.018f, rope);
    }
    return whole;
}

bool bridge_build(hike *h, const leg *l) {
    const float thickness = 0.06f, pitch = (l->length - 2 * BANK) / PLANKS;
    float half_width = h->build.span + 0.45f;
    goral_object_collider plank = {.size = {2 * half_width, thickness, pitch - 0.035f},
                                   .friction = GORAL_SET(1)};
    goral_body_desc body = {.mass = PLANK_MASS, .linear_damping = 0.6f, .angular_damping = 4};
    bool whole = true;
    for (int i = 0; whole && i < PLANKS; i++) {
        float share = ((float)i + 0.5f) / PLANKS,
              shade = 1 + 0.1f * chance(h->seed, 300 + (uint32_t)i);
        goral_object_desc place = {"plank",
                                   .position = leg_point(l, BANK + pitch * PLANKS * share,
                                                         sag_at(share) - thickness / 2, 0),
                                   leg_rotation(l)};
        h->planks[i] =
            put_thing(h, place,
                      (goral_mesh_desc){
                          .size = plank.size,
                          .color = GORAL_SET({wood.r * shade, wood.g * shade, wood.b * shade, 1})},
                      false);
        whole = goral_colliders_add(h->scene, h->planks[i], &plank, 1) &&
                goral_body_add(h->scene, h->planks[i], &body) && hang(h, l, i, half_width, pitch);
    }
    for (int i = 0; whole && i < 4; i++) {
        goral_vec3 foot = leg_point(l, i / 2 ? l->length - BANK + 0.04f : BANK - 0.04f, -0.2f,
                                    i % 2 ? half_width : -half_width);
        whole = put_rod(h, (goral_object){0}, foot, stepped(foot, UP, RAIL + 0.35f), 0.05f, wood);
    }
    int32_t number = (int32_t)(l - h->legs);
    return whole && goral_behaviour_add(h->scene, h->planks[0],
                                        &(goral_behaviour_desc){.size = sizeof number,
                                                                .defaults = &number,
                                                                .update = load,
                                                                .context = h});
}
