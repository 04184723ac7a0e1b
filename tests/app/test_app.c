// The frame loop and the devices, in a window of SDL's offscreen driver.
#include "app/pacing.h"
#include "support/stage.h"

#include <goral/app.h>

#include <SDL.h>

typedef struct seen {
    int steps, presses;
    goral_input input;
} seen;

static void watch(const goral_step *step) {
    seen *s = step->context;
    s->steps++;
    s->presses += goral_key_pressed(step->input, GORAL_KEY_SPACE);
    s->input = *step->input;
}

static void add_watcher(goral_scene *scene, seen *s) {
    goral_behaviour_add(scene, new_object(scene, NULL, no_object),
                        &(goral_behaviour_desc){.update = watch, .context = s});
}

static goral_app *open_app(goral_app_desc desc, seen *s) {
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", true);
    desc.size = (goral_size){64, 48};
    goral_error error = {0};
    goral_app *app = goral_app_create(&desc, &error);
    assert_string_equal(error.message, "");
    add_watcher(goral_app_scene(app), s);
    return app;
}

static void run_to_next_step(goral_app *app, const seen *s) {
    for (int before = s->steps; s->steps == before;)
        assert_true(goral_app_frame(app));
}

static void push_key(SDL_Scancode code, bool down) {
    SDL_PushEvent(&(SDL_Event){
        .key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .state = down, .keysym.scancode = code}});
}

TEST(any_frame_lengths_give_steps_and_a_lag_that_add_up_to_the_time) {
    test_random random = {1};
    gr_pacing pacing = {.owed = 1, .scale = 0.5};
    assert_near(gr_pacing_lag(&pacing), 0, 0);
    double seconds = 0;
    int steps = 0;
    for (int frame = 0; frame < 5000; frame++) {
        double length = random_between(&random, 0, 0.1f);
        seconds += length;
        steps += gr_pacing_steps(&pacing, length, 60);
        assert_near(steps - (double)gr_pacing_lag(&pacing), seconds * 30, 1e-6);
    }
    assert_true(gr_pacing_steps(&pacing, 3600, 60) <= 8);
}

TEST(a_press_waits_for_a_step_and_is_seen_by_one) {
    seen s = {0};
    goral_app *app = open_app((goral_app_desc){.step_rate = 10, .no_vsync = true}, &s);
    run_to_next_step(app, &s);
    push_key(SDL_SCANCODE_SPACE, true);
    push_key(SDL_SCANCODE_SPACE, false);
    assert_true(goral_app_frame(app));
    assert_true(goral_key_pressed(goral_app_input(app), GORAL_KEY_SPACE));
    run_to_next_step(app, &s);
    run_to_next_step(app, &s);
    assert_int_equal(s.presses, 1);
    assert_false(goral_key_pressed(goral_app_input(app), GORAL_KEY_SPACE));
    goral_app_destroy(app);
}

TEST(a_paused_app_draws_but_does_not_step_or_save_up_presses) {
    seen s = {0};
    goral_app *app = open_app((goral_app_desc){0}, &s);
    goral_app_set_time_scale(app, 0);
    push_key(SDL_SCANCODE_SPACE, true);
    for (int i = 0; i < 5; i++)
        assert_true(goral_app_frame(app));
    assert_int_equal(s.steps, 0);
    SDL_Delay(300);
    assert_true(goral_app_frame(app));
    assert_near(goral_app_frame_seconds(app), 0.25, 0);
    goral_app_set_time_scale(app, 1);
    run_to_next_step(app, &s);
    assert_int_equal(s.presses, 0);
    assert_true(goral_key_down(&s.input, GORAL_KEY_SPACE));
    goral_app_destroy(app);
}

TEST(the_mouse_and_the_window_reach_the_input) {
    seen s = {0};
    goral_app *app = open_app((goral_app_desc){0}, &s);
    goral_app_set_size(app, (goral_size){80, 50});
    for (int i = 1; i <= 2; i++)
        SDL_PushEvent(&(SDL_Event){
            .motion = {.type = SDL_MOUSEMOTION, .x = 10 * i, .y = 7, .xrel = 10, .yrel = -1}});
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN,
                                          .button = SDL_BUTTON_RIGHT,
                                          .state = SDL_PRESSED,
                                          .x = 20,
                                          .y = 7}});
    SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = 1.5f}});
    assert_true(goral_app_frame(app));
    assert_true(s.input.mouse.x == 20 && s.input.mouse.y == 7 && s.input.mouse_motion.x == 20 &&
                s.input.mouse_motion.y == -2);
    assert_true(goral_mouse_pressed(&s.input, GORAL_MOUSE_RIGHT) && s.input.wheel.y == 1.5f);
    assert_true(s.input.view_size.x == 80 && s.input.view_size.y == 50);
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    assert_false(goral_app_frame(app));
    assert_int_equal(goral_app_error(app)->code, GORAL_OK);
    goral_app_destroy(app);
}

TEST(the_view_size_is_known_before_the_first_frame) {
    seen s = {0};
    goral_app *app = open_app((goral_app_desc){0}, &s);
    assert_near(goral_app_input(app)->view_size.x, 64, 0);
    assert_near(goral_app_input(app)->view_size.y, 48, 0);
    goral_app_destroy(app);
}

TEST(full_screen_can_be_asked_for_and_left) {
    seen s = {0};
    goral_app *app = open_app((goral_app_desc){.fullscreen = true}, &s);
    assert_true(goral_app_frame(app) && goral_app_fullscreen(app));
    SDL_DisplayMode desktop;
    assert_int_equal(SDL_GetDesktopDisplayMode(0, &desktop), 0);
    assert_int_equal(goral_app_view(app).size.width, desktop.w);
    goral_app_set_fullscreen(app, false);
    assert_true(goral_app_frame(app) && !goral_app_fullscreen(app));
    goral_app_destroy(app);
}

TEST(a_screenshot_shows_the_frames_drawn_for_the_last_picture) {
    seen s = {0};
    goral_app *app = open_app((goral_app_desc){.headless = true}, &s);
    goral_sheet *sheet = new_sheet(NULL, 0);
    const int32_t wanted[] = {1, 1, 0};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        if (wanted[i])
            goral_scene_draw_frame(goral_app_scene(app), &(goral_frame_draw){.sheet = sheet});
        assert_true(goral_app_frame(app));
        goral_image_release(goral_app_capture(app, (goral_size){0}, NULL));
        assert_int_equal(goral_renderer_stats(goral_app_renderer(app)).sprites, wanted[i]);
    }
    goral_sheet_release(sheet);
    goral_app_destroy(app);
}

TEST(a_gamepad_is_read_from_plugging_in_to_pulling_out) {
    seen s = {0};
    goral_app *app = open_app((goral_app_desc){0}, &s);
    const goral_input *input = goral_app_input(app);
    assert_true(goral_app_frame(app));
    int pad = 0;
    while (pad < GORAL_MAX_PADS - 1 && input->pads[pad].connected)
        pad++;
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *stick = SDL_JoystickOpen(device);
    assert_true(goral_app_frame(app) && input->pads[pad].connected);

    SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_Y, SDL_PRESSED);
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTY, -SDL_JOYSTICK_AXIS_MAX * 8 / 10);
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MAX * 15 / 100);
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    assert_true(goral_app_frame(app) && goral_pad_pressed(input, pad, GORAL_PAD_Y));
    assert_near(goral_pad_value(input, pad, GORAL_PAD_LEFT_STICK_UP), 0.75, 1e-3);
    assert_near(goral_pad_value(input, pad, GORAL_PAD_LEFT_STICK_DOWN), 0, 0);
    assert_near(goral_pad_value(input, pad, GORAL_PAD_RIGHT_STICK_RIGHT), 0, 0);
    assert_near(goral_pad_value(input, pad, GORAL_PAD_RIGHT_TRIGGER), 1, 1e-3);

    SDL_JoystickClose(stick);
    SDL_JoystickDetachVirtual(device);
    assert_true(goral_app_frame(app) && !input->pads[pad].connected);
    assert_true(goral_pad_released(input, pad, GORAL_PAD_Y) &&
                !goral_pad_down(input, pad, GORAL_PAD_LEFT_STICK_UP));
    goral_app_destroy(app);
}

TEST(a_headless_app_steps_once_a_frame_whichever_scene_is_set) {
    seen level = {0};
    seen menu = {0};
    goral_app *app = open_app((goral_app_desc){.headless = true}, &level);
    goral_scene *menu_scene = new_scene();
    add_watcher(menu_scene, &menu);
    for (int frame = 0; frame < 10; frame++) {
        goral_app_set_scene(app, frame >= 2 && frame < 5 ? menu_scene : NULL);
        assert_true(goral_app_frame(app));
    }
    assert_true(level.steps == 7 && menu.steps == 3);
    assert_near(goral_app_frame_seconds(app), 1.0 / 60, 0);
    goral_app_quit(app);
    assert_false(goral_app_frame(app));
    goral_scene_destroy(menu_scene);
    goral_app_destroy(app);
}

TEST(a_window_with_no_display_is_an_error) {
    const char *const names[] = {"SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY",
                                 "XDG_RUNTIME_DIR"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        unsetenv(names[i]);
    goral_error error;
    assert_null(goral_app_create(NULL, &error));
    assert_int_equal(error.code, GORAL_ERROR_DEVICE);
    assert_contains(error.message, "no display");
}

static bool show_a_sprite_with(goral_allocator allocator) {
    goral_app *app = goral_app_create(
        &(goral_app_desc){.headless = true, .size = {8, 8}, .allocator = allocator}, NULL);
    if (!app)
        return false;
    goral_sheet *sheet = new_sheet(NULL, 0);
    bool shown = goral_scene_draw_frame(goral_app_scene(app), &(goral_frame_draw){.sheet = sheet});
    goral_image *image = goral_app_capture(app, (goral_size){0}, NULL);
    goral_image_release(image);
    goral_sheet_release(sheet);
    goral_app_destroy(app);
    return shown && image;
}

TEST(running_out_of_memory_leaks_nothing) {
    // Keeps the driver loaded between attempts.
    goral_app *keeper = goral_app_create(&(goral_app_desc){.headless = true}, NULL);
    refuse_each_allocation(show_a_sprite_with);
    goral_app_destroy(keeper);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_frame_lengths_give_steps_and_a_lag_that_add_up_to_the_time),
        cmocka_unit_test(a_press_waits_for_a_step_and_is_seen_by_one),
        cmocka_unit_test(a_paused_app_draws_but_does_not_step_or_save_up_presses),
        cmocka_unit_test(the_mouse_and_the_window_reach_the_input),
        cmocka_unit_test(the_view_size_is_known_before_the_first_frame),
        cmocka_unit_test(full_screen_can_be_asked_for_and_left),
        cmocka_unit_test(a_screenshot_shows_the_frames_drawn_for_the_last_picture),
        cmocka_unit_test(a_gamepad_is_read_from_plugging_in_to_pulling_out),
        cmocka_unit_test(a_headless_app_steps_once_a_frame_whichever_scene_is_set),
        cmocka_unit_test(a_window_with_no_display_is_an_error),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
