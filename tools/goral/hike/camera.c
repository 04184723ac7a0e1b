// Follows the hiker from the valley's side, and keeps out of the mountain. Dragging turns it, and
// the wheel draws it in.
#include "director.h"

#define DISTANCE 2.75f // heights of the hiker
#define EASE 3.5f      // of the way, a second
#define SWING 1.1f
#define DRAG 0.006f // radians a pixel

// Radians: round from behind the hiker towards the valley, and up.
static const struct {
    float round, up;
} angles[SITUATIONS] = {
    [GENTLE_TRAIL] = {0.8f, 0.2f},     [STEEP_SLOPE] = {1.5f, 0.14f},
    [TRAVERSE] = {2.75f, 0.2f},        [SHOVE] = {2.7f, 0.2f},
    [ROCK_STAIRS] = {1.25f, 0.22f},    [HIGH_STEP] = {1.35f, 0.18f},
    [STEPPING_STONES] = {1.9f, 0.36f}, [LEDGE] = {2.45f, 0.2f},
    [SCRAMBLE] = {1.3f, 0.2f},         [BRIDGE] = {2.35f, 0.3f},
    [BOULDER] = {0.6f, 0.26f},         [DESCENT] = {1.8f, 0.14f},
    [SUMMIT] = {1.2f, 0.17f},
};

static float within_half_a_turn(float radians) {
    return radians - 2 * GORAL_PI * floorf(radians / (2 * GORAL_PI) + 0.5f);
}

void camera_follow(const hike *h, director *d, const goral_step *step) {
    const leg *l = &h->legs[d->leg];
    goral_ragdoll_state ragdoll = goral_ragdoll_get_state(goral_object_ragdoll(h->scene, h->hiker));
    bool is_floored = ragdoll.down || ragdoll.rising;
    goral_vec3 at = is_floored ? stepped(ragdoll.center, UP, 0.12f * h->build.height)
                               : stepped(goral_object_position(h->scene, h->hiker), UP,
                                         0.55f * h->build.height);
    float round = angles[l->situation].round, dt = step ? step->dt : 0;
    goral_vec3 side =
        stepped(goral_vec3_scale(l->way, -goral_cos(round)), l->inward, -goral_sin(round));
    float turn = within_half_a_turn(goral_atan2(side.x, side.z) - d->yaw);
    d->focus = goral_vec3_lerp(d->focus, at, step ? EASE * dt : 1);
    d->yaw = within_half_a_turn(d->yaw + (!step                             ? turn
                                          : d->is_steered || d->has_arrived ? 0
                                                                            : SWING * dt * turn));
    if (step) {
        d->turned -= goral_mouse_down(step->input, GORAL_MOUSE_LEFT)
                         ? DRAG * step->input->mouse_motion.x
                         : 0;
        d->turned -= 2 * dt *
                     (goral_pad_value(step->input, 0, GORAL_PAD_RIGHT_STICK_RIGHT) -
                      goral_pad_value(step->input, 0, GORAL_PAD_RIGHT_STICK_LEFT));
        d->zoom = clamped(d->zoom * (1 - 0.1f * clamped(step->input->wheel.y, -5, 5)), 0.5f, 12);
    }
    // Where the ground is in the way, it rises to see over.
    goral_ground ground = ground_of(h);
    float yaw = d->yaw + d->turned, distance = DISTANCE * h->build.height * d->zoom, lift = 0;
    goral_vec3 level = {goral_sin(yaw), 0, goral_cos(yaw)};
    float up = angles[l->situation].up;
    while (lift < 1.2f && goral_physics_ray(ground.physics, d->focus,
                                            goral_vec3_scale(goral_vec3_normalize(stepped(
                                                                 level, UP, up + lift - 0.15f)),
                                                             1.1f * distance),
                                            &ground.filter, NULL))
        lift += 0.1f;
    d->tilt = mix(d->tilt, up + lift, step ? EASE * dt * (up + lift > d->tilt ? 1 : 0.3f) : 1);
    goral_vec3 back = goral_vec3_normalize(stepped(level, UP, d->tilt));
    goral_object_set_position(h->scene, h->camera, stepped(d->focus, back, distance));
    goral_object_set_rotation(h->scene, h->camera, goral_quat_look(goral_vec3_scale(back, -1), UP));
}
