// The shove and the boulder, and the keys that cause more of the same.
#include "director.h"

#define SHOVE_SPEED 1.35f // metres a second
#define BOULDER_SPEED 4.2f
#define BOULDER_MASS 160.0f
#define BOULDER_PICKUP 4.0f // metres a second, in each second
#define LONGEST_ROLL 3.5f   // seconds, by which it has missed
#define BOUND 0.1f          // after the blow
#define BOUND_SPEED 2.6f
#define CLEARING 1.5f // after the blow, for which it still touches the hiker
#define LAST_SEEN 9.0f

static void enter(director *d, boulder_phase phase) {
    d->boulder = (int32_t)phase;
    d->boulder_time = 0;
}

// It is nudged towards where the hiker will be, so that every hike has its fall.
static void aim_boulder(const hike *h, const director *d, goral_ragdoll_state hiker) {
    goral_physics *physics = goral_scene_physics(h->scene);
    goral_body body = goral_object_body(h->scene, h->boulder);
    goral_vec3 at = goral_object_position(h->scene, h->boulder);
    float distance = goral_vec3_length(level_way(at, hiker.center));
    goral_vec3 way = goral_vec3_normalize(
        level_way(at, stepped(hiker.center, hiker.velocity, distance / BOULDER_SPEED)));
    goral_vec3 velocity =
        goral_vec3_scale(way, clamped(BOULDER_PICKUP * d->boulder_time, 0, BOULDER_SPEED));
    velocity.y = goral_body_velocity(physics, body).y;
    if (distance > 0.7f)
        goral_body_set_velocity(physics, body, velocity);
}

// It glances off down the trail, so that it neither lies on the hiker nor drives it over the edge.
static void roll_on(const hike *h, const director *d, bool is_rising, float dt) {
    goral_physics *physics = goral_scene_physics(h->scene);
    goral_body body = goral_object_body(h->scene, h->boulder);
    goral_vec3 velocity = goral_body_velocity(physics, body);
    if (d->boulder_time < BOUND)
        return;
    velocity.y = d->boulder_time - dt < BOUND ? BOUND_SPEED : velocity.y;
    const leg *l = &h->legs[d->leg];
    goral_vec3 wanted = goral_vec3_scale(stepped(l->way, l->inward, 0.35f), -BOUND_SPEED);
    wanted.y = velocity.y;
    goral_body_set_velocity(physics, body, goral_vec3_lerp(velocity, wanted, 8 * dt));
    goral_object_collider ball;
    goral_colliders_describe(h->scene, h->boulder, &ball, 1);
    if (!ball.filter.ignores && (is_rising || d->boulder_time > CLEARING)) {
        ball.filter.ignores = FLESH;
        goral_colliders_add(h->scene, h->boulder, &ball, 1);
    }
}

static void roll_boulder(const hike *h, director *d, float dt) {
    goral_ragdoll_state hiker = goral_ragdoll_get_state(goral_object_ragdoll(h->scene, h->hiker));
    goral_vec3 way = level_way(hiker.center, goral_object_position(h->scene, h->boulder));

    d->boulder_time += dt;
    if (d->boulder == POISED && h->legs[d->leg].situation == BOULDER &&
        goral_vec3_dot(way, h->legs[d->leg].way) < 1.7f &&
        (goral_vec3_length(way) < 6 || d->share > 0.6f)) {
        goral_body_add(h->scene, h->boulder, &(goral_body_desc){.mass = BOULDER_MASS});
        enter(d, ROLLING_DOWN);
    } else if (d->boulder == ROLLING_DOWN) {
        aim_boulder(h, d, hiker);
        if (hiker.down || d->boulder_time > LONGEST_ROLL)
            enter(d, PAST);
    } else if (d->boulder == PAST && d->boulder_time > LAST_SEEN) {
        goral_object_destroy(h->scene, h->boulder);
        enter(d, GONE);
    } else if (d->boulder == PAST && goral_vec3_length(way) < 2.5f) {
        roll_on(h, d, hiker.rising, dt);
    }
}

void mishaps_update(const hike *h, director *d, const goral_step *step) {
    const leg *l = &h->legs[d->leg];
    goral_ragdoll *ragdoll = goral_object_ragdoll(h->scene, h->hiker);
    goral_vec3 away =
        goral_vec3_normalize(level_way(goral_object_position(h->scene, h->camera), d->focus));
    goral_vec3 aside = goral_vec3_cross(away, UP);
    bool is_due = l->situation == SHOVE && d->share > 0.45f && !d->has_shoved && !d->is_steered;
    d->has_shoved |= is_due;
    if (is_due || goral_key_pressed(step->input, GORAL_KEY_P))
        goral_walker_shove(goral_object_walker(h->scene, h->hiker),
                           goral_vec3_scale(is_due ? l->inward : aside, SHOVE_SPEED), NULL);
    if (h->boulder.index)
        roll_boulder(h, d, step->dt);
    float mass = goral_ragdoll_get_state(ragdoll).mass;
    if (!is_on(d, RAGDOLL) || mass == 0)
        return;
    if (goral_key_pressed(step->input, GORAL_KEY_H))
        goral_ragdoll_strike(ragdoll, goral_object_find_joint(h->scene, h->hiker, "leftUpperArm"),
                             goral_vec3_scale(stepped(aside, UP, 1), 0.22f * mass), 2, NULL);
    if (goral_key_pressed(step->input, GORAL_KEY_K)) {
        goral_ragdoll_set_mode(ragdoll, GORAL_RAGDOLL_LIMP, NULL);
        goral_body_add_impulse(goral_scene_physics(h->scene),
                               goral_ragdoll_get_part(ragdoll, 1).body,
                               goral_vec3_scale(away, mass));
    }
}
