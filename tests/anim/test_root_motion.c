// The travel that is taken out of a pose, put back together with it.
#include "dancer.h"

#define STEP (1.0 / 60)

static goral_mat4 travel(goral_animator *animator, goral_mat4 place, double seconds, int times) {
    for (int i = 0; i < times; i++) {
        update(animator, seconds, 1);
        place =
            goral_mat4_mul(place, goral_mat4_from_transform(goral_animator_root_motion(animator)));
    }
    return place;
}

static goral_vec3 origin_of(goral_mat4 place) {
    return (goral_vec3){place.m[12], place.m[13], place.m[14]};
}

static goral_vec3 moved(goral_animator *animator, double seconds, int times) {
    return origin_of(travel(animator, goral_mat4_identity(), seconds, times));
}

TEST(the_travel_and_the_pose_together_put_each_joint_where_the_clip_does) {
    for (goral_root_motion kind = 1; kind <= GORAL_ROOT_MOTION_FULL; kind++) {
        goral_animator *plain = animate_crane((goral_graph_desc){0});
        goral_animator *crane = animate_crane((goral_graph_desc){.root_motion = kind});
        start(plain, (goral_play){"veer", .loop = GORAL_SET(false)});
        start(crane, (goral_play){"veer", .loop = GORAL_SET(false)});
        goral_mat4 place = goral_mat4_identity();
        for (int step = 0; step < 20; step++) {
            update(plain, 0.07, 1);
            place = travel(crane, place, 0.07, 1);
            goral_vec3 want = position_of(plain, CRANE_HAND), root = position_of(crane, CRANE_ROOT);
            assert_vec3(goral_mat4_transform_point(place, position_of(crane, CRANE_HAND)), want.x,
                        want.y, want.z, 2e-4);
            assert_vec3(root, 0,
                        kind == GORAL_ROOT_MOTION_FULL ? 0 : position_of(plain, CRANE_ROOT).y, 0,
                        2e-4);
        }
        assert_near(place.m[0], kind == GORAL_ROOT_MOTION_TRAVEL, 2e-4);
        goral_animator_destroy(plain);
        goral_animator_destroy(crane);
    }
}

TEST(four_loops_of_a_quarter_turn_come_round_however_long_the_steps_and_go_back_in_reverse) {
    const struct {
        double seconds;
        int times;
    } paces[] = {{STEP, 240}, {0.8, 5}, {4, 1}, {404, 1}};
    for (size_t i = 0; i < COUNT_OF(paces); i++) {
        goral_animator *crane =
            animate_crane((goral_graph_desc){.root_motion = GORAL_ROOT_MOTION_FULL});
        start(crane, (goral_play){.clip = "veer"});
        goral_mat4 place = travel(crane, goral_mat4_identity(), paces[i].seconds, paces[i].times);
        double loops = paces[i].seconds * paces[i].times;
        assert_vec3(origin_of(place), 0, loops / 4, 0, 1e-4 * loops);
        assert_vec3(moved(crane, 0.5, 2), 1, 0.25, 1.5, 1e-4);
        goral_animator_set_speed(crane, NULL, -2, NULL);
        assert_vec3(moved(crane, 0.25, 2), 1.5, -0.25, -1, 1e-3);
        goral_animator_destroy(crane);
    }
}

TEST(a_seek_or_a_restart_adds_no_displacement) {
    goral_animator *crane =
        animate_crane((goral_graph_desc){.root_motion = GORAL_ROOT_MOTION_TRAVEL});
    start(crane, (goral_play){"stroll", .time = GORAL_SET(0.7)});
    assert_vec3(moved(crane, 0.1, 1), 0, 0, 0.2, 1e-5);
    goral_animator_seek(crane, NULL, 0.1, NULL);
    assert_vec3(moved(crane, 0.1, 1), 0, 0, 0.2, 1e-5);
    start(crane, (goral_play){"stroll", .restart = true});
    assert_vec3(moved(crane, 0.1, 5), 0, 0, 1, 1e-4);
    goral_animator_destroy(crane);
}

TEST(the_speed_passes_smoothly_through_a_fade_and_one_long_step_goes_as_far) {
    for (goral_fade_kind kind = 0; kind <= GORAL_FADE_CROSS; kind++) {
        double distances[2] = {0};
        for (int at_once = 0; at_once < 2; at_once++) {
            goral_animator *crane =
                animate_crane((goral_graph_desc){.root_motion = GORAL_ROOT_MOTION_TRAVEL});
            start(crane, (goral_play){.clip = "stroll"});
            update(crane, 0.9, 1);
            start(crane, (goral_play){"lift", .fade = GORAL_SET(0.5f), .fade_kind = kind});
            double speed = 2;
            for (int step = 0; step < (at_once ? 1 : 60); step++) {
                double gone = moved(crane, at_once ? 1 : STEP, 1).z;
                assert_true(at_once || (gone / STEP <= speed + 1e-4 && gone / STEP > speed - 0.13));
                speed = gone / STEP;
                distances[at_once] += gone;
            }
            goral_animator_destroy(crane);
        }
        assert_near(distances[0], kind == GORAL_FADE_CROSS ? 0.5 : 0.4, 1e-3);
        assert_near(distances[1], distances[0], 1e-5);
    }
}

TEST(travel_is_blended_as_the_root_is_by_spaces_and_by_layers) {
    goral_animator *crane = animate_crane((goral_graph_desc){
        .blend_spaces =
            LIST_OF(goral_blend_space,
                    {"move", "pace",
                     .points = LIST_OF(goral_blend_point, {"lift", .idle = GORAL_SET(true)},
                                       {"stroll", .x = 2})}),
        .layers = LIST_OF(goral_animation_layer, {"arm", .from = "arm"},
                          {"all", .weight = GORAL_SET(0.25f)}),
        .root_motion = GORAL_ROOT_MOTION_TRAVEL});
    set(crane, "pace", 0.5f);
    start(crane, (goral_play){.clip = "move"});
    start(crane, (goral_play){"stroll", .layer = "arm"});
    assert_vec3(moved(crane, 0.3, 10), 0, 0, 1.5, 1e-4);
    start(crane,
          (goral_play){"stroll", .layer = "all", .speed = GORAL_SET(-1), .fade = GORAL_SET(0)});
    assert_vec3(moved(crane, 1, 1), 0, 0, 0.75 * 0.5 - 0.25 * 2, 1e-4);
    goral_animator_destroy(crane);
}

// Its foot hangs from the root, and comes before the hips, as an IK control may.
enum {
    ROOT,
    FOOT,
    HIPS,
    NECK,
    HEAD,
    SHADOW
};

#define SLIDE(joint, ...)                                                              \
    {                                                                                  \
        joint, GORAL_CHANNEL_POSITION, .times = (float[]){0, 0.5f, 1}, .key_count = 3, \
                                       .values = (float[]) {                           \
            __VA_ARGS__                                                                \
        }                                                                              \
    }

// It plays the first of two clips once.
static goral_animator *animate_puppet(goral_clip_desc first, goral_clip_desc second) {
    const goral_joint joints[] = {
        {.name = "root"},
        {"foot", .parent = GORAL_SET(ROOT)},
        {"hips", .parent = GORAL_SET(ROOT), .position = {0, 1, 0}},
        {"neck", .parent = GORAL_SET(HIPS), .position = {0, 0.5f, 0}},
        {"head", .parent = GORAL_SET(NECK), .position = {0, 0.5f, 0}},
        {"shadow", .parent = GORAL_SET(ROOT)},
    };
    goral_skeleton *skeleton = goral_skeleton_create(
        &(goral_skeleton_desc){joints, .joint_count = COUNT_OF(joints)}, NULL);
    goral_clip *a = goral_clip_create(skeleton, &first, NULL);
    goral_clip *b = goral_clip_create(skeleton, &second, NULL);
    goral_graph *graph = goral_graph_create(
        &(goral_graph_desc){skeleton, LIST_OF(goral_named_clip, {.clip = a}, {.clip = b}),
                            .root_motion = GORAL_ROOT_MOTION_GROUND},
        NULL);
    goral_animator *puppet = goral_animator_create(graph, NULL, NULL);
    start(puppet, (goral_play){"#0", .loop = GORAL_SET(false)});
    goral_graph_release(graph);
    goral_clip_release(a);
    goral_clip_release(b);
    goral_skeleton_release(skeleton);
    return puppet;
}

TEST(the_root_is_the_body_and_a_foot_that_hangs_beside_it_stays_where_the_clip_puts_it) {
    for (int stride = 0; stride <= 3; stride += 3) {
        const goral_channel channels[] = {SLIDE(HIPS, 0, 1, 0, 0, 1, 1, 0, 1, 2),
                                          SLIDE(FOOT, 0, 0, 0, 0, 0, 0, 0, 0, (float)stride)};
        const goral_channel fidget[] = {SLIDE(FOOT, 0, 0, 0, 0, 1, 0, 0, 0, 0)};
        goral_animator *puppet =
            animate_puppet((goral_clip_desc){"step", channels, .channel_count = stride ? 2 : 1},
                           (goral_clip_desc){"fidget", fidget, .channel_count = 1});
        assert_vec3(moved(puppet, 0.5, 2), 0, 0, 2, 1e-4);
        assert_vec3(position_of(puppet, HIPS), 0, 1, 0, 1e-4);
        assert_vec3(position_of(puppet, FOOT), 0, 0, stride - 2, 1e-4);
        assert_vec3(position_of(puppet, SHADOW), 0, 0, 0, 0);
        goral_animator_destroy(puppet);
    }
}

TEST(a_clip_whose_keys_hold_the_other_clips_root_at_rest_stays_in_place) {
    const struct {
        int32_t channel_count;
        float root_height, travel;
    } cases[] = {{2, 0, 0}, {1, 0, -0.4f}, {2, 0.1f, -0.4f}};
    const goral_channel roll[] = {SLIDE(ROOT, 0, 0, 0, 0, 0, 1, 0, 0, 2)};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        float y = cases[i].root_height;
        const goral_channel sit[] = {SLIDE(HIPS, 0, 1, 0, 0, 1, 0, 0, 0.5f, -0.4f),
                                     SLIDE(ROOT, 0, y, 0, 0, y, 0, 0, y, 0)};
        goral_animator *puppet =
            animate_puppet((goral_clip_desc){"sit", sit, .channel_count = cases[i].channel_count},
                           (goral_clip_desc){"roll", roll, .channel_count = 1});
        assert_vec3(moved(puppet, 1, 1), 0, 0, cases[i].travel, 1e-4);
        assert_vec3(position_of(puppet, HIPS), 0, 0.5 + y, -0.4 - cases[i].travel, 1e-4);
        goral_animator_destroy(puppet);
    }
}

TEST(hips_that_swing_and_come_back_do_not_turn_the_character) {
    const goral_channel run[] = {
        SLIDE(HIPS, 0, 1, 0, 0, 1, 1, 0, 1, 2),
        {HIPS, GORAL_CHANNEL_ROTATION, .times = (float[]){0, 0.5f, 1}, 3,
         (float[]){0, -0.32f, 0, 0.9474f, 0, 0.32f, 0, 0.9474f, 0, -0.32f, 0, 0.9474f}}};
    goral_clip_desc clip = {"run", run, .channel_count = 2};
    goral_animator *puppet = animate_puppet(clip, clip);
    goral_mat4 place = travel(puppet, goral_mat4_identity(), 0.5, 1);
    assert_vec3(goral_mat4_transform_point(place, (goral_vec3){0, 0, 1}), 0, 0, 2, 1e-4);
    goral_animator_destroy(puppet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_travel_and_the_pose_together_put_each_joint_where_the_clip_does),
        cmocka_unit_test(
            four_loops_of_a_quarter_turn_come_round_however_long_the_steps_and_go_back_in_reverse),
        cmocka_unit_test(a_seek_or_a_restart_adds_no_displacement),
        cmocka_unit_test(the_speed_passes_smoothly_through_a_fade_and_one_long_step_goes_as_far),
        cmocka_unit_test(travel_is_blended_as_the_root_is_by_spaces_and_by_layers),
        cmocka_unit_test(
            the_root_is_the_body_and_a_foot_that_hangs_beside_it_stays_where_the_clip_puts_it),
        cmocka_unit_test(a_clip_whose_keys_hold_the_other_clips_root_at_rest_stays_in_place),
        cmocka_unit_test(hips_that_swing_and_come_back_do_not_turn_the_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
