// The hiker, with two clips that are made for its rig: a wave, and a walk on level ground that
// shows what it would do with no step planning.
#include "plan.h"

#include <stdlib.h>

enum {
    KEYS = 48,
    CHANNELS = 2 * (GORAL_ROLE_RIGHT_TOES + 1) // a position and a rotation for each role
};

#define WAVE_SECONDS 1.6f

typedef struct studio {
    const goral_humanoid *humanoid;
    goral_humanoid_info info;
    goral_physics *floor;
    goral_walker *walker;
    goral_pose *pose;
    float values[CHANNELS][4 * (KEYS + 1)];
} studio;

static goral_vec3 role_at(const studio *s, goral_role role) {
    return goral_mat4_transform_point(
        goral_pose_joint_matrix(s->pose, goral_humanoid_joint(s->humanoid, role)), VEC(0, 0, 0));
}

static void walk(studio *s, float seconds) {
    goral_walker_update(s->walker, &(goral_ground){.physics = s->floor}, seconds, NULL);
    goral_walker_pose(s->walker, s->pose);
}

static void take_key(studio *s, size_t key) {
    for (size_t role = 0; role < CHANNELS / 2; role++) {
        goral_transform t =
            goral_pose_joint(s->pose, goral_humanoid_joint(s->humanoid, (goral_role)role));
        *(goral_vec3 *)&s->values[2 * role][3 * key] = t.position;
        *(goral_quat *)&s->values[2 * role + 1][4 * key] = t.rotation;
    }
}

static goral_clip *make_clip(const studio *s, const char *name, float seconds, goral_error *error) {
    float times[KEYS + 1];
    goral_channel channels[CHANNELS];
    int32_t count = 0;
    for (int i = 0; i <= KEYS; i++)
        times[i] = seconds * (float)i / KEYS;
    for (int i = 0; i < CHANNELS; i++) {
        int32_t joint = goral_humanoid_joint(s->humanoid, (goral_role)(i / 2));
        if (joint >= 0)
            channels[count++] =
                (goral_channel){joint, i % 2 ? GORAL_CHANNEL_ROTATION : GORAL_CHANNEL_POSITION,
                                .times = times, KEYS + 1, s->values[i]};
    }
    return goral_clip_create(s->info.skeleton,
                             &(goral_clip_desc){name, channels, .channel_count = count}, error);
}

static goral_clip *record_wave(studio *s, float arm, goral_error *error) {
    goral_vec3 up = s->info.up, ahead = s->info.facing, right = goral_vec3_cross(ahead, up);
    for (size_t key = 0; key <= KEYS; key++) {
        float swing = goral_sin(4 * GORAL_PI * (float)key / KEYS);
        walk(s, 0);
        goral_vec3 shoulder = role_at(s, GORAL_ROLE_RIGHT_UPPER_ARM);
        goral_vec3 hand = stepped(stepped(stepped(shoulder, up, (0.68f - 0.06f * swing) * arm),
                                          right, (0.52f + 0.19f * swing) * arm),
                                  ahead, 0.2f * arm);
        // From the T-pose, the palm turns to the front and the fingers go up.
        goral_quat turn = goral_quat_mul(goral_quat_from_axis_angle(ahead, -1.45f + 0.45f * swing),
                                         goral_quat_from_axis_angle(right, GORAL_PI / 2));
        goral_body_target target = {
            GORAL_ROLE_RIGHT_HAND,
            {hand, .rotation = turn},
            .pole = GORAL_SET(stepped(stepped(shoulder, right, arm), up, -arm))};
        goral_humanoid_reach(s->humanoid, s->pose, &target, NULL, NULL);
        take_key(s, key);
    }
    return make_clip(s, "hike wave", WAVE_SECONDS, error);
}

static goral_clip *record_walk(studio *s, goral_error *error) {
    const float tick = 1.0f / 240;
    float cycle = 0;
    goral_walker_steer(s->walker, VEC(0, 0, 1), VEC(0, 0, 0), NULL);
    for (int landings = 0, ticks = 0; landings < 4 && ticks < 4000; ticks++) {
        walk(s, tick);
        cycle += landings == 3 ? tick : 0;
        landings += goral_walker_get_state(s->walker).feet[0].landed;
    }
    for (size_t key = 0; key <= KEYS; key++) {
        take_key(s, key);
        walk(s, cycle / KEYS);
    }
    return make_clip(s, "hike walk", cycle, error);
}

// In the T-pose or out of it, an arm is as long.
static build measure(const studio *s, float scale) {
    goral_vec3 shoulder = role_at(s, GORAL_ROLE_LEFT_UPPER_ARM),
               elbow = role_at(s, GORAL_ROLE_LEFT_LOWER_ARM);
    float upper = goral_vec3_distance(shoulder, elbow);
    float lower = goral_humanoid_joint(s->humanoid, GORAL_ROLE_LEFT_HAND) < 0
                      ? upper
                      : goral_vec3_distance(elbow, role_at(s, GORAL_ROLE_LEFT_HAND));
    return (build){scale * s->info.height,
                   scale *
                       goral_vec3_distance(role_at(s, GORAL_ROLE_LEFT_FOOT),
                                           role_at(s, GORAL_ROLE_RIGHT_FOOT)) /
                       2,
                   scale * goral_vec3_distance(shoulder, role_at(s, GORAL_ROLE_RIGHT_UPPER_ARM)) /
                       2,
                   scale * (upper + lower)};
}

static bool furnish(studio *s, goral_transform stand, goral_error *error) {
    goral_collider_desc floor = {.form = {GORAL_FORM_PLANE, .size = {100, 1, 100}}};
    if (!(s->floor = goral_physics_create(NULL, error)) ||
        !(s->walker = goral_walker_create(s->humanoid, NULL, error)) ||
        !(s->pose = goral_pose_create(s->info.skeleton, NULL, error)) ||
        !goral_walker_place(s->walker, stand, error))
        return false;
    goral_collider_create(s->floor, (goral_body){0}, &floor);
    walk(s, 0);
    return true;
}

static bool dress(hike *h, const goral_model *model, studio *s, goral_error *error) {
    float scale = LEG_LENGTH / s->info.leg_length;
    if (!furnish(s, (goral_transform){.rotation.w = 1, .scale = {scale, scale, scale}}, error))
        return false;
    h->build = measure(s, scale);
    goral_named_clip clips[2] = {{.clip = record_wave(s, h->build.arm / scale, error)}};
    clips[1].clip = clips[0].clip ? record_walk(s, error) : NULL;
    goral_animator_desc animator = {
        .graph = {.clips = clips,
                  2,
                  .layers = &(goral_animation_layer){"upper body", .from = "spine"},
                  1}};
    h->hiker = goral_object_create(
        h->scene, &(goral_object_desc){"hiker", .scale = GORAL_SET({scale, scale, scale})});
    bool is_dressed = clips[1].clip &&
                      goral_model_add(h->scene, h->hiker, &(goral_model_desc){.model = model}) &&
                      goral_animator_add(h->scene, h->hiker, &animator);
    for (int i = 0; i < 2; i++)
        goral_clip_release((goral_clip *)clips[i].clip);
    return is_dressed;
}

bool hiker_create(hike *h, const goral_model *model, goral_error *error) {
    goral_humanoid *humanoid = goral_humanoid_create(&(goral_humanoid_desc){.model = model}, error);
    studio *s = humanoid ? calloc(1, sizeof *s) : NULL;
    if (s) {
        s->humanoid = humanoid;
        s->info = goral_humanoid_get_info(humanoid);
    } else if (humanoid) {
        *error = (goral_error){GORAL_ERROR_MEMORY, "out of memory"};
    }
    bool is_made = s && dress(h, model, s, error);
    if (s) {
        goral_pose_destroy(s->pose);
        goral_walker_destroy(s->walker);
        goral_physics_destroy(s->floor);
    }
    free(s);
    goral_humanoid_release(humanoid);
    return is_made;
}
