// Makes the characters workloads' data, and checks their results.
#include "troupe.h"

#include <math.h>
#include <stdlib.h>

// Of a matrix's numbers. A finger's is twelve rotations deep, and each was kept in 16 bits a part.
#define TOLERANCE 5e-4f

static float between(troupe *t, float low, float high) {
    return low + (high - low) * bench_random(&t->random);
}

// Returns the last of them.
static int32_t add_chain(troupe *t, int32_t *count, int32_t parent, int length, goral_vec3 bone) {
    for (int i = 0; i < length; i++) {
        t->joints[*count] = (goral_joint){.parent = GORAL_SET(parent), .position = bone};
        parent = (*count)++;
    }
    return parent;
}

static void make_rig(troupe *t) {
    int32_t count = 1;
    t->joints[0] = (goral_joint){.position = {0, 1, 0}};
    int32_t chest = add_chain(t, &count, 0, 4, (goral_vec3){0, 0.12f, 0});
    add_chain(t, &count, chest, 3, (goral_vec3){0, 0.08f, 0});
    for (int side = -1; side <= 1; side += 2) {
        int32_t hand = add_chain(t, &count, chest, 4, (goral_vec3){0.17f * (float)side, 0, 0});
        for (int finger = -2; finger <= 2; finger++)
            add_chain(t, &count, hand, 4,
                      (goral_vec3){0.03f * (float)side, 0, 0.01f * (float)finger});
    }
    for (int side = -1; side <= 1; side += 2)
        add_chain(t, &count, 0, 4, (goral_vec3){0.03f * (float)side, -0.25f, 0});
}

static void make_clip(troupe *t, troupe_clip *clip) {
    for (int32_t joint = 0; joint < TROUPE_JOINTS; joint++) {
        goral_vec3 axis;
        axis.x = between(t, -1, 1);
        axis.y = between(t, -1, 1);
        axis.z = between(t, -1, 1);
        float reach = between(t, 0.2f, 0.8f), hertz = between(t, 0.5f, 1.5f);
        float phase = between(t, 0, 1);
        for (int key = 0; key < TROUPE_KEYS; key++)
            clip->rotations[joint][key] = goral_quat_from_axis_angle(
                goral_vec3_normalize(axis),
                reach * goral_sin(2 * GORAL_PI * (hertz * t->times[key] + phase)));
        clip->channels[joint] =
            (goral_channel){joint, GORAL_CHANNEL_ROTATION, .times = t->times,
                            .key_count = TROUPE_KEYS, .values = (float *)clip->rotations[joint]};
    }
    float speed = between(t, 0.5f, 1.5f);
    for (int key = 0; key < TROUPE_KEYS; key++) {
        float swing = goral_sin(2 * GORAL_PI * t->times[key]);
        clip->root[key] = (goral_vec3){0.03f * swing, 1 + 0.05f * swing, speed * t->times[key]};
    }
    clip->channels[TROUPE_JOINTS] =
        (goral_channel){0, GORAL_CHANNEL_POSITION, .times = t->times, .key_count = TROUPE_KEYS,
                        .values = (float *)clip->root};
}

void troupe_make(troupe *t) {
    t->random = BENCH_SEED;
    make_rig(t);
    for (int key = 0; key < TROUPE_KEYS; key++)
        t->times[key] = (float)(TROUPE_SECONDS * key) / (TROUPE_KEYS - 1);
    for (int i = 0; i < TROUPE_CLIPS; i++)
        make_clip(t, &t->clips[i]);
}

troupe_member troupe_next_member(troupe *t) {
    troupe_member member;
    for (int i = 0; i < TROUPE_CLIPS; i++)
        member.seconds[i] = between(t, 0, TROUPE_SECONDS);
    member.weight = between(t, 0, 1);
    member.random = ~t->random;
    return member;
}

const char *troupe_use_simd(const char *name) {
    const char *last = goral_simd_name();
    setenv("GORAL_SIMD", name, true);
    return last;
}

void troupe_advance(troupe_member *member, bool at_random) {
    for (int i = 0; i < TROUPE_CLIPS; i++) {
        float seconds = at_random ? TROUPE_SECONDS * bench_random(&member->random)
                                  : member->seconds[i] + 1.0f / TROUPE_FRAME_RATE;
        member->seconds[i] = seconds < TROUPE_SECONDS ? seconds : seconds - TROUPE_SECONDS;
    }
}

static goral_transform joint_at(const troupe *t, int clip, int32_t joint, float seconds) {
    const troupe_clip *keys = &t->clips[clip];
    float place = seconds * (TROUPE_KEYS - 1) / TROUPE_SECONDS;
    int key = (int)fminf(place, TROUPE_KEYS - 2);
    float share = place - (float)key;
    return (goral_transform){
        joint ? t->joints[joint].position
              : goral_vec3_lerp(keys->root[key], keys->root[key + 1], share),
        goral_quat_slerp(keys->rotations[joint][key], keys->rotations[joint][key + 1], share),
        {1, 1, 1},
    };
}

bool troupe_check(const troupe *t, const troupe_member *member, const goral_mat4 *matrices,
                  goral_error *error) {
    goral_mat4 wanted[TROUPE_JOINTS];
    for (int32_t joint = 0; joint < TROUPE_JOINTS; joint++) {
        goral_transform a = joint_at(t, 0, joint, member->seconds[0]);
        goral_transform b = joint_at(t, 1, joint, member->seconds[1]);
        a.position = goral_vec3_lerp(a.position, b.position, member->weight);
        a.rotation = goral_quat_slerp(a.rotation, b.rotation, member->weight);
        wanted[joint] = goral_mat4_from_transform(a);
        if (joint)
            wanted[joint] = goral_mat4_mul(wanted[t->joints[joint].parent.value], wanted[joint]);
        for (int i = 0; i < 16; i++)
            if (!(fabsf(matrices[joint].m[i] - wanted[joint].m[i]) <= TOLERANCE))
                return bench_fail(error, "joint %d has %g where its keys give %g", joint,
                                  matrices[joint].m[i], wanted[joint].m[i]);
    }
    return true;
}
