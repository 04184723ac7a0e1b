// The hike, with rigs that are built in code.
#include "character/tumble.h"
#include "hike/hike.h"

enum {
    LONGEST = 200 * 60
};

typedef struct outing {
    goral_scene *scene;
    hike *hike;
    rig *r;
    goral_input input;
} outing;

static test_log messages;

static outing set_out(uint64_t rig_seed, hike_desc desc) {
    messages = (test_log){0};
    outing o = {goral_scene_create(&(goral_scene_desc){.log = test_log_sink(&messages)}, NULL),
                .r = rig_create(walking_plan(rig_seed))};
    goral_error error;
    desc.model = o.r->model;
    o.hike = hike_create(o.scene, &desc, &error);
    assert_string_equal(error.message, "");
    return o;
}

static void come_home(outing o) {
    assert_string_equal(messages.text, "");
    goral_scene_destroy(o.scene);
    hike_destroy(o.hike);
    rig_destroy(o.r);
}

static hike_progress step(outing *o) {
    assert_true(goral_scene_step(o->scene, &o->input) && goral_scene_steps(o->scene) < LONGEST);
    goral_input_consume(&o->input);
    return hike_get_progress(o->hike);
}

static void tap(outing *o, goral_key key) {
    goral_key_set(&o->input, key, true);
    goral_key_set(&o->input, key, false);
}

static hike_progress go_to(outing *o, situation wanted, float share) {
    hike_progress p = step(o);
    while (p.situation != wanted || p.share < share)
        p = step(o);
    return p;
}

TEST(it_meets_every_situation_and_reaches_the_summit_with_no_help) {
    for (uint32_t seed = 1; seed <= 2; seed++) {
        outing o = set_out(seed - 1, (hike_desc){.seed = seed});
        uint32_t met = 0, held = 0, staggered = 0, fell = 0;
        float sway = 0;
        hike_progress p = step(&o);
        for (; !p.has_arrived; p = step(&o)) {
            goral_walker_state walker =
                goral_walker_get_state(goral_object_walker(o.scene, p.hiker));
            goral_physics *physics = goral_scene_physics(o.scene);
            met |= 1u << p.situation;
            held |= (uint32_t)(walker.hands[0].planted || walker.hands[1].planted) << p.situation;
            staggered |= (uint32_t)walker.staggering << p.situation;
            fell |= (uint32_t)goral_ragdoll_get_state(goral_object_ragdoll(o.scene, p.hiker)).down
                    << p.situation;
            sway =
                fmaxf(sway, v_length(v_level(goral_body_velocity(
                                physics, goral_collider_body(physics, walker.feet[0].collider)))));
        }
        const uint32_t with_hands = 1u << LEDGE | 1u << SCRAMBLE;
        assert_int_equal(met, (1u << SITUATIONS) - 1);
        assert_int_equal(held & with_hands, with_hands);
        assert_int_equal(staggered, 1u << SHOVE);
        assert_int_equal(fell, 1u << BOULDER);
        assert_true(sway > 0.05f && p.rescues == 0);
        assert_vec3(v_level(goral_object_position(o.scene, p.hiker)), 0, 0, 0, 0.5);
        run_steps(o.scene, 180);
        assert_true(joint_in_world(o.scene, p.hiker, "rightLowerArm").y >
                    joint_in_world(o.scene, p.hiker, "leftLowerArm").y + 0.2f);
        come_home(o);
    }
}

// Each stretch is run twice, with something else in between.
TEST(restoring_at_random_steps_finds_the_same_hashes) {
    outing o = set_out(2, (hike_desc){.seed = 3});
    goral_scene_snapshot *snapshot = goral_scene_snapshot_create(NULL, NULL);
    test_random random = {1};
    int rounds = 0, floored = 0;
    for (hike_progress p = step(&o); !p.has_arrived; p = step(&o)) {
        goral_ragdoll_state ragdoll =
            goral_ragdoll_get_state(goral_object_ragdoll(o.scene, p.hiker));
        if (random_below(&random, p.situation == BOULDER ? 60 : 300))
            continue;
        uint64_t hashes[3];
        int stretch = 1 + (int)random_below(&random, 15);
        assert_true(goral_scene_capture(o.scene, snapshot));
        for (int pass = 0; pass < 2; pass++) {
            for (size_t i = 0; i < COUNT_OF(hashes); i++) {
                run_steps(o.scene, stretch);
                assert_true(!pass || hashes[i] == goral_scene_hash(o.scene));
                hashes[i] = goral_scene_hash(o.scene);
            }
            if (pass)
                break;
            tap(&o, GORAL_KEY_K);
            step(&o);
            assert_true(goral_scene_restore(o.scene, snapshot));
        }
        rounds++;
        floored += ragdoll.down || ragdoll.rising;
    }
    assert_true(rounds > 20 && floored > 1);
    goral_scene_snapshot_destroy(snapshot);
    come_home(o);
}

TEST(the_player_takes_over_and_it_finds_the_way_again) {
    outing o = set_out(0, (hike_desc){.seed = 1});
    hike_progress p = go_to(&o, GENTLE_TRAIL, 0.2f);
    goral_vec3 camera = goral_object_position(o.scene, goral_scene_camera(o.scene));
    goral_vec3 from = goral_object_position(o.scene, p.hiker),
               toward = v_unit(v_level(v_sub(camera, from)));
    goral_key_set(&o.input, GORAL_KEY_DOWN, true);
    for (int i = 0; i < 200; i++)
        step(&o);
    goral_key_set(&o.input, GORAL_KEY_DOWN, false);
    assert_true(v_dot(v_sub(goral_object_position(o.scene, p.hiker), from), toward) > 1);
    tap(&o, GORAL_KEY_ENTER);
    while (p.leg == 0)
        p = step(&o);
    assert_int_equal(p.rescues, 0);
    come_home(o);
}

TEST(each_key_takes_its_technique_away) {
    outing o = set_out(0, (hike_desc){.seed = 1});
    for (int i = 0; i <= TECHNIQUES; i++) {
        goral_key_set(&o.input, GORAL_KEY_LEFT_SHIFT, true);
        tap(&o, (goral_key)(GORAL_KEY_1 + i));
        step(&o);
        goral_key_set(&o.input, GORAL_KEY_LEFT_SHIFT, false);
    }
    assert_true(goral_scene_get_settings(o.scene).show_motion);
    for (int i = 0; i < TECHNIQUES; i++)
        tap(&o, (goral_key)(GORAL_KEY_1 + i));
    hike_progress p = go_to(&o, BRIDGE, 0);
    goral_walker_desc walker = goral_walker_describe(goral_object_walker(o.scene, p.hiker));
    assert_true(walker.weight.value == 0 && walker.style.sway.value == 0 && !walker.scrambles);
    assert_string_equal(goral_object_playing(o.scene, p.hiker, NULL).clip, "hike walk");
    assert_near(goral_object_playing(o.scene, p.hiker, "upper body").weight, 0, 0);
    assert_int_equal(p.falls, 0); // the boulder comes before the bridge on this mountain
    come_home(o);
}

TEST(it_climbs_a_height_map_to_its_top) {
    enum {
        SIDE = 48
    };
    static uint8_t pixels[SIDE * SIDE][4];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        pixels[i][0] = (uint8_t)(150 / (1 + v_square(VEC(i % SIDE - 30, 0, row - 20)) / 120));
    }
    goral_image *map =
        goral_image_create(&(goral_image_desc){{SIDE, SIDE}, .pixels = *pixels}, NULL);
    outing o = set_out(0, (hike_desc){.seed = 1, .height_map = map});
    goral_image_release(map);
    hike_progress p = step(&o);
    while (!p.has_arrived)
        p = step(&o);
    assert_near(goral_object_position(o.scene, p.hiker).y, 16 * 150 / 255.0, 0.2);
    assert_true(p.falls >= 1 && p.rescues == 0);
    come_home(o);
}

// An argument is a pattern for the names of the tests to run.
int main(int argc, char **argv) {
    cmocka_set_test_filter(argc > 1 ? argv[1] : NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_meets_every_situation_and_reaches_the_summit_with_no_help),
        cmocka_unit_test(restoring_at_random_steps_finds_the_same_hashes),
        cmocka_unit_test(the_player_takes_over_and_it_finds_the_way_again),
        cmocka_unit_test(each_key_takes_its_technique_away),
        cmocka_unit_test(it_climbs_a_height_map_to_its_top),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
