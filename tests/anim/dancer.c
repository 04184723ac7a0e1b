// Seeded skeletons and clips.
#include "dancer.h"

#include <stdio.h>

enum {
    KEYS = 25
};

goral_vec3 random_vector(test_random *random, float reach) {
    goral_vec3 v;
    v.x = random_between(random, -reach, reach);
    v.y = random_between(random, -reach, reach);
    v.z = random_between(random, -reach, reach);
    return v;
}

goral_quat random_rotation(test_random *random) {
    return goral_quat_from_euler(random_vector(random, GORAL_PI));
}

static goral_transform random_transform(test_random *random) {
    goral_transform t;
    t.position = random_vector(random, 0.5f);
    t.rotation = random_rotation(random);
    t.scale = goral_vec3_add((goral_vec3){1, 1, 1}, random_vector(random, 0.2f));
    return t;
}

goral_skeleton *new_dancer(test_random *random, goral_allocator allocator) {
    goral_joint joints[DANCER_JOINTS];
    char names[DANCER_JOINTS][8];
    for (uint32_t i = 0; i < DANCER_JOINTS; i++) {
        uint32_t joint = i * 8 % DANCER_JOINTS;
        goral_transform rest = random_transform(random);
        (void)snprintf(names[joint], sizeof names[joint], "j%u", joint);
        joints[joint] =
            (goral_joint){names[joint],       {0},
                          rest.position,      rest.rotation,
                          {true, rest.scale}, .weight_count = joint % 4 ? 0 : DANCER_MORPHS};
        if (i)
            joints[joint].parent = (goral_optional_int)GORAL_SET(
                (int32_t)(random_below(random, i) * 8 % DANCER_JOINTS));
    }
    return goral_skeleton_create(&(goral_skeleton_desc){joints, DANCER_JOINTS, allocator}, NULL);
}

// Cubic keys of one period of a sine, about `middle`.
static void sway(test_random *random, const float *middle, int width, float reach, float seconds,
                 float *values) {
    for (int part = 0; part < width; part++) {
        float size = random_between(random, -reach, reach), phase = random_between(random, 0, 6);
        for (int key = 0; key < KEYS; key++) {
            float angle = 2 * GORAL_PI * (float)(key % (KEYS - 1)) / (KEYS - 1) + phase;
            int at = 3 * key * width + part;
            values[at] = values[at + 2 * width] = size * cosf(angle) * 2 * GORAL_PI / seconds;
            values[at + width] = middle[part] + size * sinf(angle);
        }
    }
}

goral_clip *new_dance(test_random *random, const goral_skeleton *skeleton, const char *name,
                      float seconds) {
    static float values[4 * DANCER_JOINTS][KEYS * 3 * 4];
    goral_channel channels[4 * DANCER_JOINTS];
    float times[KEYS];
    for (int key = 0; key < KEYS; key++)
        times[key] = seconds * (float)key / (KEYS - 1);
    int32_t count = 0;
    for (int32_t i = 0; i < DANCER_JOINTS; i++) {
        const goral_joint *joint = goral_skeleton_joint(skeleton, i);
        goral_quat turn =
            goral_quat_mul(joint->rotation, goral_quat_from_euler(random_vector(random, 0.5f)));
        const float *middles[] = {(float *)&joint->position, (float *)&turn,
                                  (float *)&joint->scale.value, joint->weights};
        const int widths[] = {3, 4, 3, joint->weight_count};
        for (goral_channel_path path = 0; path <= GORAL_CHANNEL_WEIGHTS && widths[path]; path++) {
            sway(random, middles[path], widths[path], 0.15f, seconds, values[count]);
            channels[count] =
                (goral_channel){i, path, GORAL_INTERPOLATE_CUBIC, times, KEYS, values[count]};
            count++;
        }
    }
    return goral_clip_create(skeleton, &(goral_clip_desc){name, channels, .channel_count = count},
                             NULL);
}

goral_pose *new_pose(const goral_skeleton *skeleton) {
    goral_pose *pose = goral_pose_create(skeleton, NULL, NULL);
    assert_non_null(pose);
    return pose;
}

goral_pose *new_random_pose(test_random *random, const goral_skeleton *skeleton) {
    goral_pose *pose = new_pose(skeleton);
    for (int32_t joint = 0; joint < goral_skeleton_joint_count(skeleton); joint++) {
        assert_true(goral_pose_set_joint(pose, joint, random_transform(random)));
        for (int32_t k = 0; k < goral_skeleton_joint(skeleton, joint)->weight_count; k++)
            assert_true(goral_pose_set_weight(pose, joint, k, random_between(random, 0, 1)));
    }
    return pose;
}

float angle_between(goral_quat a, goral_quat b) {
    goral_quat turn = goral_quat_mul(a, goral_quat_conjugate(b));
    return 2 * atan2f(goral_vec3_length((goral_vec3){turn.x, turn.y, turn.z}), fabsf(turn.w));
}

float pose_gap(const goral_pose *a, const goral_pose *b) {
    float most = 0;
    for (int32_t joint = 0; joint < goral_skeleton_joint_count(goral_pose_skeleton(a)); joint++) {
        goral_transform s = goral_pose_joint(a, joint), t = goral_pose_joint(b, joint);
        float gaps[3 + DANCER_MORPHS] = {goral_vec3_distance(s.position, t.position),
                                         angle_between(s.rotation, t.rotation),
                                         goral_vec3_distance(s.scale, t.scale)};
        for (int32_t k = 0; k < DANCER_MORPHS; k++)
            gaps[3 + k] = fabsf(goral_pose_weight(a, joint, k) - goral_pose_weight(b, joint, k));
        for (size_t i = 0; i < COUNT_OF(gaps); i++)
            most = isnan(gaps[i]) ? INFINITY : fmaxf(most, gaps[i]);
    }
    return most;
}

static goral_animator *animate(const goral_graph_desc *desc) {
    goral_error error;
    goral_graph *graph = goral_graph_create(desc, &error);
    if (!graph)
        fail_msg("%s", error.message);
    goral_animator *animator = goral_animator_create(graph, NULL, NULL);
    goral_graph_release(graph);
    assert_non_null(animator);
    return animator;
}

goral_animator *animate_dancer(uint64_t seed, goral_graph_desc desc) {
    test_random random = {seed};
    goral_skeleton *skeleton = new_dancer(&random, (goral_allocator){0});
    goral_named_clip clips[DANCER_CLIPS];
    for (int i = 0; i < DANCER_CLIPS; i++)
        clips[i] =
            (goral_named_clip){.clip = new_dance(&random, skeleton, (char[]){(char)('a' + i), 0},
                                                 1 + 0.25f * (float)i)};
    desc.skeleton = skeleton;
    desc.clips = clips;
    desc.clip_count = DANCER_CLIPS;
    goral_animator *animator = animate(&desc);
    for (int i = 0; i < DANCER_CLIPS; i++)
        goral_clip_release((goral_clip *)clips[i].clip);
    goral_skeleton_release(skeleton);
    return animator;
}

goral_animator *animate_crane(goral_graph_desc desc) {
    goral_model *model = new_crane();
    const goral_model_data *data = goral_model_contents(model);
    const goral_channel curve[] = {
        {CRANE_ROOT, GORAL_CHANNEL_POSITION, .times = (float[]){0, 0.5f, 1}, 3,
         (float[]){0, 0, 0, 0.3f, 0.5f, 1, 1, 0.25f, 1.5f}},
        data->clips[4].channels[0],
    };
    desc.skeleton = goral_model_skeleton(model);
    goral_clip *veer = goral_clip_create(
        desc.skeleton, &(goral_clip_desc){"veer", curve, .channel_count = COUNT_OF(curve)}, NULL);
    goral_named_clip clips[8] = {{.clip = veer}};
    memcpy(clips + 1, goral_model_clips(model), (size_t)data->clip_count * sizeof *clips);
    desc.clips = clips;
    desc.clip_count = data->clip_count + 1;
    goral_animator *animator = animate(&desc);
    goral_clip_release(veer);
    goral_model_release(model);
    return animator;
}

void start(goral_animator *animator, goral_play play) {
    goral_error error;
    if (!goral_animator_play(animator, &play, &error))
        fail_msg("%s", error.message);
}

void set(goral_animator *animator, const char *parameter, float value) {
    assert_true(goral_animator_set(animator, parameter, value, NULL));
}

void update(goral_animator *animator, double seconds, int times) {
    for (int i = 0; i < times; i++)
        assert_true(goral_animator_update(animator, seconds, NULL));
}

const char *events_of(goral_animator *animator, double seconds, int times) {
    static const char *const types[] = {"", "loop", "finish", "enter ", "exit "};
    static char text[4096];
    text[0] = '\0';
    for (int step = 1; step <= times; step++) {
        update(animator, seconds, 1);
        goral_animator_events events = goral_animator_get_events(animator);
        for (int32_t i = 0; i < events.count; i++) {
            size_t used = strlen(text);
            const goral_animator_event *event = &events.items[i];
            (void)snprintf(text + used, sizeof text - used, "%s%d:%s%s", used ? " " : "", step,
                           types[event->type], event->name ? event->name : "");
        }
    }
    return text;
}

goral_vec3 position_of(goral_animator *animator, int32_t joint) {
    goral_mat4 m = goral_pose_joint_matrix(goral_animator_pose(animator), joint);
    return (goral_vec3){m.m[12], m.m[13], m.m[14]};
}
