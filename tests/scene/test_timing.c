// The frame on show, held against whole-number arithmetic on a written-out list of frames.
#include "support/stage.h"

enum {
    MOST_FRAMES = 6,
    SPRITES = 150,
    SPEED_PARTS = 4
};

typedef struct trial {
    goral_object object;
    int count;
    int milliseconds[MOST_FRAMES];
    goral_direction direction;
    int passes; // zero is for ever
    int speed;  // in parts of SPEED_PARTS
    int64_t events_seen;
} trial;

// Which of the clip's frames comes nth, or -1 past the end.
static int nth_frame(const trial *t, int64_t n) {
    bool pingpong = t->direction >= GORAL_DIRECTION_PINGPONG && t->count > 1;
    int64_t total =
        pingpong ? 1 + (int64_t)t->passes * (t->count - 1) : (int64_t)t->passes * t->count;
    if (t->passes && n >= total)
        return -1;
    int at = (int)(n % (pingpong ? 2 * t->count - 2 : t->count));
    at = at < t->count ? at : 2 * t->count - 2 - at;
    return t->direction == GORAL_DIRECTION_REVERSE ||
                   t->direction == GORAL_DIRECTION_PINGPONG_REVERSE
               ? t->count - 1 - at
               : at;
}

// How many frames have come before the one on show.
static int64_t frames_passed(const trial *t, int64_t steps, int rate) {
    int64_t left = steps * 1000 * t->speed; // in milliseconds, times rate and SPEED_PARTS
    int64_t n = 0;
    for (; nth_frame(t, n + 1) >= 0; n++) {
        left -= (int64_t)t->milliseconds[nth_frame(t, n)] * rate * SPEED_PARTS;
        if (left < 0)
            break;
    }
    return n;
}

static trial add_trial(goral_scene *scene, test_random *random, bool with_events) {
    trial t = {.count = 1 + (int)random_below(random, MOST_FRAMES)};
    t.direction = (goral_direction)random_below(random, 4);
    t.passes = random_below(random, 2) ? 0 : (int)random_below(random, 9);
    t.speed = (int)random_below(random, 4 * SPEED_PARTS) + 1;
    goral_frame keyframes[MOST_FRAMES];
    goral_frame_event events[MOST_FRAMES];
    for (int i = 0; i < t.count; i++) {
        static const int usual[] = {1, 7, 50, 100, 125, 6000};
        t.milliseconds[i] = random_below(random, 2) ? usual[random_below(random, COUNT_OF(usual))]
                                                    : 1 + (int)random_below(random, 300);
        keyframes[i] = (goral_frame){.rect = {0, 0, 1, 1}, .duration = t.milliseconds[i] / 1000.0};
        events[i] = (goral_frame_event){i, "frame"};
    }
    goral_image *image = new_image(1, 1);
    goral_sprite_clip clip = {"a",
                              keyframes,
                              t.count,
                              .direction = t.direction,
                              .repeat = t.passes,
                              .events = events,
                              .event_count = with_events ? t.count : 0};
    goral_sheet *sheet = goral_sheet_create(
        &(goral_sheet_desc){.image = image, .clips = &clip, .clip_count = 1}, NULL);
    t.object = new_object(scene, NULL, no_object);
    assert_true(goral_sprite_add(
        scene, t.object,
        &(goral_sprite_desc){.sheet = sheet, .speed = GORAL_SET((float)t.speed / SPEED_PARTS)}));
    goral_sheet_release(sheet);
    goral_image_release(image);
    return t;
}

TEST(the_frame_and_its_events_depend_on_time_alone_at_any_step_rate) {
    const int rates[] = {1, 7, 30, 60, 144};
    for (size_t r = 0; r < COUNT_OF(rates); r++) {
        goral_scene *scene = goral_scene_create(&(goral_scene_desc){.step_rate = rates[r]}, NULL);
        test_random random = {r};
        trial trials[SPRITES];
        for (int i = 0; i < SPRITES; i++)
            trials[i] = add_trial(scene, &random, i % 2);
        for (int step = 1; step <= 7 * rates[r] && step < 400; step++) {
            run_steps(scene, 1);
            goral_events events = goral_scene_events(scene);
            for (int32_t i = 0; i < events.count; i++)
                trials[events.items[i].object.index - 1].events_seen +=
                    events.items[i].type == GORAL_EVENT_FRAME;
            for (int i = 0; i < SPRITES; i++) {
                int64_t passed = frames_passed(&trials[i], step, rates[r]);
                assert_int_equal(goral_sprite_get_state(scene, trials[i].object).frame,
                                 nth_frame(&trials[i], passed));
                assert_int_equal(trials[i].events_seen, i % 2 ? passed + 1 : 0);
            }
        }
        goral_scene_destroy(scene);
    }
}

TEST(the_frame_is_right_after_a_week) {
    goral_scene *scene = goral_scene_create(&(goral_scene_desc){.step_rate = 1}, NULL);
    goral_sheet *sheet = new_sheet(
        &(goral_sprite_clip){"a", .indices = (int32_t[]){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10},
                             .index_count = 11, .fps = 12},
        1);
    goral_object object = new_object(scene, NULL, no_object);
    goral_sprite_add(scene, object,
                     &(goral_sprite_desc){.sheet = sheet, .speed = GORAL_SET(0.25f)});
    for (int second = 1; second <= 7 * 24 * 3600; second++) {
        goral_scene_step(scene, NULL);
        assert_int_equal(goral_sprite_get_state(scene, object).frame, 3 * second % 11);
    }
    goral_sheet_release(sheet);
    goral_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frame_and_its_events_depend_on_time_alone_at_any_step_rate),
        cmocka_unit_test(the_frame_is_right_after_a_week),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
