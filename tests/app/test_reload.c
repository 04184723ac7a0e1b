// An app with a window reloads by itself. Any of SDL's drivers serves; the default is offscreen.
#include "assets/scratch_folder.h"
#include "support/stage.h"

#include <goral/app.h>
#include <goral/codecs.h>

#include <SDL.h>

static void paint(int32_t width) {
    goral_image *image = new_image(width, 1);
    assert_true(goral_image_save_png(image, "a.png", NULL));
    goral_image_release(image);
}

static uint64_t count_look(const goral_file_query *request, void *looks) {
    ++*(int *)looks;
    return goral_files_stamp_disk(request, NULL);
}

static goral_app *open_app(goral_app_desc desc, goral_object *sprite) {
    setenv("SDL_VIDEODRIVER", "offscreen", false);
    desc.size = (goral_size){64, 48};
    goral_app *app = goral_app_create(&desc, NULL);
    assert_non_null(app);
    paint(1);
    *sprite = new_object(goral_app_scene(app), NULL, no_object);
    goral_sprite_desc shown = {.sheet = goral_sheet_load(goral_app_assets(app), "a.png", NULL)};
    assert_true(goral_sprite_add(goral_app_scene(app), *sprite, &shown));
    return app;
}

static int32_t width_of(goral_app *app, goral_object sprite) {
    const goral_sheet *sheet = goral_sprite_get_state(goral_app_scene(app), sprite).sheet;
    return goral_sheet_frame(sheet, 0)->rect.width;
}

static bool run_on(goral_app *app, int *frames_left) {
    SDL_Delay(10);
    return goral_app_frame(app) && --*frames_left > 0;
}

TEST(a_window_takes_a_changed_file_even_while_paused) {
    test_log log = {0};
    goral_object sprite;
    goral_app *app = open_app((goral_app_desc){.log = test_log_sink(&log)}, &sprite);
    goral_app_set_time_scale(app, 0);
    int frames_left = 3000;
    save_text("a.png", "\x89PNG\r\n");
    while (!strstr(log.text, "a.png"))
        assert_true(run_on(app, &frames_left));
    assert_int_equal(width_of(app, sprite), 1);
    paint(2);
    while (width_of(app, sprite) != 2)
        assert_true(run_on(app, &frames_left));
    goral_app_destroy(app);
}

TEST(a_shipped_game_never_looks_again) {
    int looks = 0;
    goral_object sprite;
    goral_app *app = open_app(
        (goral_app_desc){.files = {.context = &looks, .stamp = count_look}, .no_reload = true},
        &sprite);
    paint(2);
    looks = 0;
    for (int frames_left = 60; run_on(app, &frames_left);) {
    }
    assert_int_equal(looks, 0);
    assert_int_equal(width_of(app, sprite), 1);
    goral_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_window_takes_a_changed_file_even_while_paused),
        cmocka_unit_test(a_shipped_game_never_looks_again),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
