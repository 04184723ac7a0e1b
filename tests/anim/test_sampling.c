// Clips against appendix C of the glTF 2.0 specification, worked in doubles.
#include "dancer.h"

enum {
    MOST_KEYS = 12,
    CHANNELS = 4 * DANCER_JOINTS,
};

typedef struct keys {
    float times[MOST_KEYS], values[MOST_KEYS * 3 * 4];
} keys;

static int width_of(const goral_channel *c) {
    return c->path == GORAL_CHANNEL_ROTATION ? 4 : 3;
}

static void normalize(double *q) {
    double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    for (int i = 0; i < 4; i++)
        q[i] /= length;
}

static void slerp(const float *a, const float *b, double t, double *out) {
    double dot = 0;
    for (int i = 0; i < 4; i++)
        dot += (double)a[i] * b[i];
    double angle = fmax(acos(fmin(fabs(dot), 1)), 1e-9);
    for (int i = 0; i < 4; i++)
        out[i] = sin((1 - t) * angle) * a[i] + copysign(sin(t * angle), dot) * b[i];
}

static void evaluate(const goral_channel *c, double time, double *out) {
    int width = width_of(c), cubic = c->interpolation == GORAL_INTERPOLATE_CUBIC, key = 0;
    while (key + 1 < c->key_count && c->times[key + 1] <= time)
        key++;
    int next = key + (key + 1 < c->key_count && time > c->times[key]);
    double gap = (double)c->times[next] - c->times[key];
    double t = next > key ? (time - c->times[key]) / gap : 0, u = 1 - t;
    const float *a = &c->values[(ptrdiff_t)(cubic ? 3 * key + 1 : key) * width];
    const float *b = &c->values[(ptrdiff_t)(cubic ? 3 * next + 1 : next) * width];
    for (int i = 0; i < width; i++)
        out[i] = cubic ? u * u * (1 + 2 * t) * a[i] + gap * t * u * u * a[i + width] +
                             t * t * (3 - 2 * t) * b[i] - gap * t * t * u * b[i - width]
                 : c->interpolation == GORAL_INTERPOLATE_STEP ? a[i]
                                                              : u * a[i] + t * b[i];
    if (width == 4 && c->interpolation == GORAL_INTERPOLATE_LINEAR)
        slerp(a, b, t, out);
    if (width == 4)
        normalize(out);
}

// Channels often share their times, as exporters write them, and now and then repeat one.
static goral_channel random_channel(test_random *random, int32_t joint, goral_channel_path path,
                                    keys *store) {
    goral_channel c = {joint,
                       path,
                       (goral_interpolation)random_below(random, 3),
                       store->times,
                       1 + (int32_t)random_below(random, MOST_KEYS),
                       store->values};
    bool even = random_below(random, 2), cubic = c.interpolation == GORAL_INTERPOLATE_CUBIC;
    for (int key = 0; key < c.key_count; key++)
        store->times[key] =
            even ? (float)key / 8
                 : (key ? store->times[key - 1] : 0) +
                       (random_below(random, 9) ? random_between(random, 0.01f, 0.3f) : 0);
    for (size_t i = 0; i < (size_t)c.key_count * (cubic ? 3 : 1); i++) {
        goral_quat q = random_rotation(random);
        if (cubic && i % 3 == 1) // clear of the origin, where a rotation means nothing
            q = goral_quat_from_euler(random_vector(random, 1));
        memcpy(store->values + i * (size_t)width_of(&c), &q, (size_t)width_of(&c) * sizeof(float));
    }
    return c;
}

static void expect(goral_pose *pose, const goral_channel *c, double time) {
    double v[4] = {0};
    evaluate(c, time, v);
    goral_transform t = goral_pose_joint(pose, c->joint);
    goral_vec3 vector = {(float)v[0], (float)v[1], (float)v[2]};
    if (c->path == GORAL_CHANNEL_POSITION)
        t.position = vector;
    else if (c->path == GORAL_CHANNEL_SCALE)
        t.scale = vector;
    else if (c->path == GORAL_CHANNEL_ROTATION)
        t.rotation = (goral_quat){vector.x, vector.y, vector.z, (float)v[3]};
    for (int k = 0; c->path == GORAL_CHANNEL_WEIGHTS && k < DANCER_MORPHS; k++)
        goral_pose_set_weight(pose, c->joint, k, (float)v[k]);
    goral_pose_set_joint(pose, c->joint, t);
}

TEST(any_mix_of_channels_is_sampled_as_the_specification_says) {
    static keys store[CHANNELS];
    for (uint64_t seed = 1; seed <= 60; seed++) {
        test_random random = {seed};
        goral_skeleton *skeleton = new_dancer(&random, (goral_allocator){0});
        goral_channel channels[CHANNELS];
        int32_t count = 0;
        for (int32_t i = 0; i < CHANNELS; i++)
            if (random_below(&random, 4) && (i % 4 != GORAL_CHANNEL_WEIGHTS || i / 4 % 4 == 0))
                channels[count++] =
                    random_channel(&random, i / 4, (goral_channel_path)(i % 4), &store[i]);
        goral_clip *clip = goral_clip_create(
            skeleton, &(goral_clip_desc){.channels = channels, .channel_count = count}, NULL);
        goral_pose *got = new_random_pose(&random, skeleton), *want = new_pose(skeleton);
        for (int i = 0; i < 60; i++) {
            const goral_channel *some = &channels[random_below(&random, (uint32_t)count)];
            float time = i % 2 ? random_between(&random, -0.2f, 3)
                               : some->times[random_below(&random, (uint32_t)some->key_count)];
            assert_true(goral_pose_sample(got, clip, time));
            for (int32_t k = 0; k < count; k++)
                expect(want, &channels[k], fmaxf(time, 0));
            assert_near(pose_gap(got, want), 0, 1.5e-4);
        }
        goral_pose_destroy(got);
        goral_pose_destroy(want);
        goral_clip_release(clip);
        goral_skeleton_release(skeleton);
    }
}

TEST(a_wrong_clip_is_refused_with_the_cause) {
    goral_skeleton *skeleton = new_dancer(&(test_random){1}, (goral_allocator){0});
    const float times[] = {0, 1}, values[] = {0, 0, 0, 1, 1, 1};
    const struct {
        goral_channel channel;
        const char *cause;
    } cases[] = {
        {{DANCER_JOINTS, .times = times, 2, values}, "joint"},
        {{0, .times = (float[]){1, 0}, 2, values}, "times"},
        {{0, .times = (float[]){-1, 0}, 2, values}, "times"},
        {{0, .times = times, 2, (float[]){0, 0, 0, NAN, 0, 0}}, "values"},
        {{0, .times = times, 2}, "values"},
        {{0, .values = values}, "needs times"},
        {{0, (goral_channel_path)9, .times = times, 2, values}, "path"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        goral_error error;
        assert_null(goral_clip_create(
            skeleton, &(goral_clip_desc){.channels = &cases[i].channel, .channel_count = 1},
            &error));
        assert_contains(error.message, "channels[0]");
        assert_contains(error.message, cases[i].cause);
    }
    goral_skeleton_release(skeleton);
}

static goral_skeleton *new_leg(const char *const *names, float size, bool backwards) {
    goral_joint joints[3];
    for (int32_t i = 0; i < 3; i++)
        joints[backwards ? 2 - i : i] = (goral_joint){
            names[i], {i > 0, backwards ? 3 - i : i - 1}, .position.y = i ? -size / 2 : size};
    return goral_skeleton_create(&(goral_skeleton_desc){joints, .joint_count = 3}, NULL);
}

TEST(a_clip_moves_to_a_namesake_rig_which_keeps_its_bones_lengths) {
    goral_skeleton *from = new_leg((const char *[]){"rig:hips", "rig:knee", "rig:foot"}, 1, false);
    goral_skeleton *to = new_leg((const char *[]){"hips", "knee", "foot"}, 2, true);
    goral_skeleton *other = new_leg((const char *[]){"stem", "twig", "leaf"}, 1, false);
    const float times[] = {0, 1};
    const goral_channel channels[] = {
        {0, GORAL_CHANNEL_POSITION, .times = times, 2, (float[]){0, 1, 0, 0, 1, 3}},
        {1, GORAL_CHANNEL_POSITION, .times = times, 2, (float[]){0, -0.5f, 0, 0, -0.5f, 0}},
        {1, GORAL_CHANNEL_ROTATION, .times = times, 2, (float[]){0, 0, 0, 1, 0.6f, 0, 0, 0.8f}},
    };
    goral_clip *clip = goral_clip_create(
        from, &(goral_clip_desc){"kick", channels, 3, 0, &(goral_clip_event){"thud", 1}, 1}, NULL);
    goral_clip *moved = goral_clip_transfer(clip, to, NULL);
    goral_pose *pose = new_pose(to);
    assert_true(goral_pose_sample(pose, moved, 1));
    assert_vec3(goral_pose_joint(pose, 2).position, 0, 2, 6, 1e-5);
    assert_vec3(goral_pose_joint(pose, 1).position, 0, -1, 0, 1e-5);
    assert_near(angle_between(goral_pose_joint(pose, 1).rotation, (goral_quat){0.6f, 0, 0, 0.8f}),
                0, 1e-4);
    assert_string_equal(goral_clip_get_info(moved).events[0].name, "thud");
    assert_false(goral_pose_sample(pose, clip, 0));

    goral_error error;
    assert_null(goral_clip_transfer(clip, other, &error));
    assert_contains(error.message, "knee");
    assert_contains(error.message, "twig");
    goral_pose_destroy(pose);
    goral_clip_release(clip);
    goral_clip_release(moved);
    goral_skeleton_release(from);
    goral_skeleton_release(to);
    goral_skeleton_release(other);
}

static bool make_and_transfer(goral_allocator allocator) {
    test_random random = {1};
    goral_skeleton *from = new_dancer(&random, allocator), *to = new_dancer(&random, allocator);
    goral_clip *clip = from && to ? new_dance(&random, from, "a", 1) : NULL;
    goral_clip *moved = clip ? goral_clip_transfer(clip, to, NULL) : NULL;
    goral_clip_release(clip);
    goral_clip_release(moved);
    goral_skeleton_release(from);
    goral_skeleton_release(to);
    return moved;
}

TEST(running_out_of_memory_leaks_nothing) {
    refuse_each_allocation(make_and_transfer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_mix_of_channels_is_sampled_as_the_specification_says),
        cmocka_unit_test(a_wrong_clip_is_refused_with_the_cause),
        cmocka_unit_test(a_clip_moves_to_a_namesake_rig_which_keeps_its_bones_lengths),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
