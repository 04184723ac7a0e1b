// What reaches the loudspeakers, through SDL's dummy driver. Each sound is one steady level.
#include "assets/scratch_folder.h"
#include "assets/sound_files.h"
#include "support/stage.h"

#include <goral/app.h>

#include <SDL.h>
#include <SDL_mixer.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>

enum {
    LEVEL = 10000,
    PATIENCE = 20000 // frames of a millisecond or more
};

typedef struct studio {
    goral_app *app;
    goral_scene *scene;
    goral_object source;
    test_log log;
    SDL_atomic_t left, right; // the latest samples
} studio;

static void open_studio(studio *s, const char *driver) {
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    setenv("SDL_AUDIODRIVER", driver, true);
    *s = (studio){0};
    s->app = goral_app_create(
        &(goral_app_desc){.size = {16, 16}, .no_vsync = true, .log = test_log_sink(&s->log)}, NULL);
    s->scene = goral_app_scene(s->app);
    s->source = new_object(s->scene, "source", no_object);
    goral_camera_add(s->scene, new_object(s->scene, "camera", no_object), NULL);
}

static const goral_sound *add_level(studio *s, const char *name, int16_t level) {
    static uint8_t file[WAV_HEAD + 2 * 9600];
    goral_assets *assets = goral_app_assets(s->app);
    goral_assets_add_file(assets, name, file, write_wav(file, 48000, 9600, level), NULL);
    return goral_sound_load(assets, name, NULL);
}

static void tap(void *context, Uint8 *stream, int size) {
    studio *s = context;
    int16_t last[2];
    memcpy(last, stream + size - sizeof last, sizeof last);
    SDL_AtomicSet(&s->left, last[0]);
    SDL_AtomicSet(&s->right, last[1]);
}

// The mixer's volumes have 128 steps.
static void wait_for_levels(studio *s, int left, int right) {
    for (int frame = 0; frame < PATIENCE; frame++) {
        assert_true(goral_app_frame(s->app));
        if (Mix_QuerySpec(NULL, NULL, NULL))
            Mix_SetPostMix(tap, s);
        if (abs(SDL_AtomicGet(&s->left) - left) < LEVEL / 100 &&
            abs(SDL_AtomicGet(&s->right) - right) < LEVEL / 100)
            return;
        SDL_Delay(1);
    }
    fail_msg("heard %d and %d", SDL_AtomicGet(&s->left), SDL_AtomicGet(&s->right));
}

static void close_studio(studio *s) {
    if (Mix_QuerySpec(NULL, NULL, NULL))
        Mix_SetPostMix(NULL, NULL);
    goral_app_destroy(s->app);
    assert_false(SDL_WasInit(SDL_INIT_AUDIO));
}

TEST(a_loop_follows_its_object_and_the_volumes_and_ends_with_it) {
    studio s;
    open_studio(&s, "dummy");
    assert_true(goral_app_frame(s.app));
    assert_false(SDL_WasInit(SDL_INIT_AUDIO));
    goral_sounds_add(s.scene, s.source, &(goral_object_sound){.sound = add_level(&s, "a", LEVEL)},
                     1);
    wait_for_levels(&s, LEVEL, LEVEL);
    goral_object_set_position(s.scene, s.source, (goral_vec3){-5, 0, 0});
    wait_for_levels(&s, LEVEL, LEVEL / 4);
    goral_app_set_volume(s.app, GORAL_BUS_EFFECTS, 0.5f);
    assert_near(goral_app_volume(s.app, GORAL_BUS_EFFECTS), 0.5, 0);
    goral_object_set_position(s.scene, s.source, (goral_vec3){5, 0, 0});
    wait_for_levels(&s, LEVEL / 8, LEVEL / 2);
    goral_object_destroy(s.scene, s.source);
    wait_for_levels(&s, 0, 0);
    assert_string_equal(s.log.text, "");
    close_studio(&s);
}

TEST(an_effect_plays_out_once_in_a_pause_and_though_its_file_is_forgotten) {
    studio s;
    open_studio(&s, "dummy");
    goral_app_set_time_scale(s.app, 0);
    goral_scene_play_sound(
        s.scene, &(goral_sound_play){add_level(&s, "a", LEVEL), .position = GORAL_SET({9, 0, 0})});
    goral_assets_forget(goral_app_assets(s.app), "a");
    wait_for_levels(&s, LEVEL / 4, LEVEL);
    wait_for_levels(&s, 0, 0);
    close_studio(&s);
}

TEST(music_gives_way_to_other_music_and_has_a_volume_of_its_own) {
    studio s;
    open_studio(&s, "dummy");
    goral_object_sound music = {add_level(&s, "a", LEVEL), .music = true};
    goral_sounds_add(s.scene, s.source, &music, 1);
    wait_for_levels(&s, LEVEL, LEVEL);
    goral_app_set_time_scale(s.app, 0);
    music.sound = add_level(&s, "b", -LEVEL);
    goral_sounds_add(s.scene, s.source, &music, 1);
    wait_for_levels(&s, -LEVEL, -LEVEL);
    goral_app_set_volume(s.app, GORAL_BUS_MUSIC, 0.25f);
    wait_for_levels(&s, -LEVEL / 4, -LEVEL / 4);
    goral_sounds_remove(s.scene, s.source);
    wait_for_levels(&s, 0, 0);
    close_studio(&s);
}

static void play_for_a_few_steps(studio *s, const goral_sound *sound) {
    assert_true(goral_sounds_add(s->scene, s->source, &(goral_object_sound){.sound = sound}, 1));
    while (goral_scene_steps(s->scene) < 4)
        assert_true(goral_app_frame(s->app));
    assert_int_equal(s->log.count, 1);
}

TEST(samples_that_cannot_be_decoded_are_one_warning) {
    studio s;
    open_studio(&s, "dummy");
    uint8_t file[256];
    size_t head = write_ogg_page(file, 0, "\1vorbis\0\0\0\0\2\x44\xAC\0\0", 16, 0);
    goral_assets *assets = goral_app_assets(s.app);
    goral_assets_add_file(assets, "a.ogg", file, write_ogg_page(file, head, "...", 3, 99), NULL);
    play_for_a_few_steps(&s, goral_sound_load(assets, "a.ogg", NULL));
    assert_contains(s.log.text, "a.ogg: it cannot be played");
    close_studio(&s);
}

TEST(with_no_device_a_game_runs_on_after_one_warning) {
    studio s;
    open_studio(&s, "none such");
    play_for_a_few_steps(&s, add_level(&s, "a", LEVEL));
    assert_contains(s.log.text, "there will be no sound");
    close_studio(&s);
}

// These encoders take a steady level away, so it changes sign 200 times a second.
static void save_square_wave(void) {
    static uint8_t file[WAV_HEAD + 2 * 48000];
    size_t size = write_wav(file, 48000, 48000, LEVEL);
    for (size_t i = 0; i < 48000; i++)
        if (i / 240 % 2)
            memcpy(file + WAV_HEAD + 2 * i, &(int16_t){-LEVEL}, 2);
    FILE *out = fopen("wave.raw", "wb");
    assert_non_null(out);
    fwrite(file + WAV_HEAD, 1, size - WAV_HEAD, out);
    fclose(out);
}

static void run_program(const char *const *words) {
    extern char **environ;
    pid_t child;
    int status = 1;
    assert_int_equal(posix_spawnp(&child, *words, NULL, NULL, (char *const *)words, environ), 0);
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
}

TEST(vorbis_and_opus_from_their_own_encoders_play_as_effects_and_as_music) {
    save_square_wave();
    run_program((const char *const[]){"oggenc", "-Qr", "-C1", "-R48000", "-q9", "-o", "wave.ogg",
                                      "wave.raw", NULL});
    run_program((const char *const[]){"opusenc", "--quiet", "--raw", "--raw-chan", "1", "wave.raw",
                                      "wave.opus", NULL});
    for (int i = 0; i < 4; i++) {
        studio s;
        open_studio(&s, "dummy");
        goral_object_sound sound = {
            goral_sound_load(goral_app_assets(s.app), i % 2 ? "wave.opus" : "wave.ogg", NULL),
            .music = i > 1};
        assert_near(goral_sound_get_info(sound.sound).duration, 1, 0);
        assert_true(goral_sounds_add(s.scene, s.source, &sound, 1));
        wait_for_levels(&s, LEVEL, LEVEL);
        wait_for_levels(&s, -LEVEL, -LEVEL);
        assert_string_equal(s.log.text, "");
        close_studio(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_follows_its_object_and_the_volumes_and_ends_with_it),
        cmocka_unit_test(an_effect_plays_out_once_in_a_pause_and_though_its_file_is_forgotten),
        cmocka_unit_test(music_gives_way_to_other_music_and_has_a_volume_of_its_own),
        cmocka_unit_test(samples_that_cannot_be_decoded_are_one_warning),
        cmocka_unit_test(with_no_device_a_game_runs_on_after_one_warning),
        cmocka_unit_test(vorbis_and_opus_from_their_own_encoders_play_as_effects_and_as_music),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
