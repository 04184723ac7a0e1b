// Models, animators and attachments in a scene file: loading, saving and reloading.
#include "assets/scene_files.h"
#include "support/crane.h"

#include <stdio.h>

#define CRANE(keys) "{'goral':1,'objects':[{'name':'crane'," keys "}]}"
#define MACHINE                                                                              \
    "'model':{'file':'crane'},'animator':{'parameters':{'pace':{},'grab':{'trigger':true}}," \
    "'blend_spaces':{'move':{'x':'pace','points':{'lift':{},'stroll':2}}},"                  \
    "'layers':{'hand':'hand'},"                                                              \
    "'states':{'move':{},'spin':{'loop':false},'calm':{'clip':'','layer':'hand'},"           \
    "'reach':{'layer':'hand','speed':-2}},"                                                  \
    "'transitions':[{'from':'move','to':'spin','exit_time':2.5},"                            \
    "{'from':'calm','to':'reach','when':'grab'}],'root_motion':'ground'},"                   \
    "'children':[{'name':'load','attachment':{'joint':'hand','position':[0,1,0]}}]"

static void open_yard(world *w, const char *text) {
    open_world(w);
    goral_model *crane = new_crane();
    assert_true(goral_assets_add_model(w->assets, "crane", crane, NULL));
    goral_model_release(crane);
    if (text)
        load_scene(w, text);
}

static goral_object crane_of(const world *w) {
    return goral_object_find(w->scene, "crane");
}

static void set(const world *w, const char *parameter, float value) {
    assert_true(
        goral_animator_set(goral_object_animator(w->scene, crane_of(w)), parameter, value, NULL));
}

TEST(a_model_is_saved_as_it_was_given_and_then_with_its_time) {
    world w;
    open_yard(&w, CRANE("'model':{'file':'crane','clip':'reach','speed':2}"));
    assert_saves_as(&w, CRANE("'model':{'file':'crane','clip':'reach','speed':2}"));
    run_steps(w.scene, 15);
    assert_hand(w.scene, crane_of(&w), 2, 1, 0);
    assert_saves_as(&w, CRANE("'model':{'file':'crane','clip':'reach','speed':2,'time':0.5}"));
    close_world(&w);
}

TEST(a_game_saved_between_fades_goes_on_with_the_same_events_and_poses) {
    static const int moments[] = {0, 15, 45, 60, 170, 300};
    for (size_t i = 0; i < COUNT_OF(moments); i++) {
        world w, again;
        open_yard(&w, CRANE(MACHINE));
        set(&w, "pace", 2);
        set(&w, "grab", 1);
        run_steps(w.scene, moments[i]);
        open_yard(&again, saved_text(&w, "save.json"));
        for (int step = 0; step < 200; step++) {
            char events[256];
            (void)snprintf(events, sizeof events, "%s", events_during(w.scene, 1));
            assert_string_equal(events_during(again.scene, 1), events);
            goral_vec3 want =
                goral_object_world_position(w.scene, goral_object_find(w.scene, "load"));
            assert_vec3(
                goral_object_world_position(again.scene, goral_object_find(again.scene, "load")),
                want.x, want.y, want.z, 1e-4);
        }
        assert_int_equal(w.log.count + again.log.count, 0);
        close_world(&w);
        close_world(&again);
    }
}

TEST(a_sprites_machine_is_saved_in_its_state) {
    world w, again;
    open_yard(&w, CRANE("'sprite':{'file':'art/hero.json'},'animator':{'parameters':['pace'],"
                        "'states':['idle','run'],'transitions':[{'to':'run','when':'pace'}]}"));
    set(&w, "pace", 1);
    run_steps(w.scene, 10);
    open_yard(&again, saved_text(&w, "save.json"));
    assert_string_equal(goral_object_playing(again.scene, crane_of(&again), NULL).state, "run");
    for (int step = 0; step < 60; step++) {
        char events[256];
        (void)snprintf(events, sizeof events, "%s", events_during(w.scene, 1));
        assert_string_equal(events_during(again.scene, 1), events);
        assert_int_equal(goral_sprite_get_state(again.scene, crane_of(&again)).frame,
                         goral_sprite_get_state(w.scene, crane_of(&w)).frame);
    }
    close_world(&w);
    close_world(&again);
}

#define REACH(speed, first, keys)                                                 \
    CRANE("'model':{'file':'crane'},'animator':{'parameters':{'pace':" first "}," \
          "'states':{'reach':{'loop':false,'speed_by':'pace','speed':" speed "}}," keys "}")

TEST(a_state_that_its_parameter_reverses_starts_from_its_end) {
    static const struct {
        const char *text;
        float hand;
    } cases[] = {
        {REACH("1", "1", "'values':{'pace':-1}"), 2.5f},
        {REACH("1", "-1", "'values':{'pace':1}"), 1.5f},
        {REACH("1", "-1", "'playing':{'base':{'state':'reach'}}"), 2.5f},
        {REACH("-1", "-1", "'playing':{'base':{'state':'reach'}}"), 1.5f},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        world w;
        open_yard(&w, cases[i].text);
        run_steps(w.scene, 15);
        assert_hand(w.scene, crane_of(&w), cases[i].hand, 1, 0);
        close_world(&w);
    }
}

TEST(a_wrong_name_is_refused_with_its_key_and_the_names_there_are) {
    world w;
    open_yard(&w, NULL);
    assert_load_refused(&w, CRANE("'model':{'file':'crane','clip':'fly'}"), "\"reach\", \"lift\"");
    assert_load_refused(&w, CRANE("'animator':{'layers':{'up':'spine'}},'model':{'file':'crane'}"),
                        "\"root\", \"arm\", \"hand\"");
    assert_load_refused(&w,
                        CRANE("'model':{'file':'crane'},'animator':{'states':['lift'],"
                              "'transitions':[{'to':'lift','when':'fast'}]}"),
                        "transitions[0]: when: column 1");
    assert_load_refused(&w,
                        CRANE("'model':{'file':'crane'},'animator':{'blend_spaces':{'m':{'x':'p','"
                              "points':['lift','reach']}}}"),
                        "are in one place");
    assert_load_refused(&w,
                        CRANE("'model':{'file':'crane'},'animator':{'blend_spaces':{'m':{'x':'p','"
                              "points':{'lift':{'y':1}}}}}"),
                        "no parameter for y");
    assert_load_refused(
        &w, CRANE("'model':{'file':'crane'},'children':[{'attachment':{'joint':'hook'}}]"),
        "\"root\", \"arm\", \"hand\"");
    close_world(&w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_is_saved_as_it_was_given_and_then_with_its_time),
        cmocka_unit_test(a_game_saved_between_fades_goes_on_with_the_same_events_and_poses),
        cmocka_unit_test(a_sprites_machine_is_saved_in_its_state),
        cmocka_unit_test(a_state_that_its_parameter_reverses_starts_from_its_end),
        cmocka_unit_test(a_wrong_name_is_refused_with_its_key_and_the_names_there_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
