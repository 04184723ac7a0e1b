// What a scene's camera hears.
#include "sound/sound.h"
#include "support/stage.h"

static const goral_view view = {.size = {200, 100}};

typedef struct hall {
    goral_scene *scene;
    goral_sound *sound;
    goral_object camera, source;
    goral_voice voices[4];
} hall;

static goral_sound *new_sound(double seconds) {
    return gr_sound_create(&(goral_sound_info){"ring.wav", seconds, "", 1}, &(goral_allocator){0});
}

static hall open_hall(const goral_camera_desc *camera) {
    hall h = {new_scene(), .sound = new_sound(1)};
    h.camera = new_object(h.scene, "camera", no_object);
    h.source = new_object(h.scene, "source", no_object);
    assert_true(goral_camera_add(h.scene, h.camera, camera));
    return h;
}

static void close_hall(hall *h) {
    goral_scene_destroy(h->scene);
    goral_sound_release(h->sound);
}

static int32_t listen(hall *h) {
    return goral_scene_listen(h->scene, &view, h->voices, COUNT_OF(h->voices));
}

static void assert_heard_from(hall *h, goral_vec3 place, double pan, double volume) {
    goral_object_set_position(h->scene, h->source, place);
    assert_int_equal(listen(h), 1);
    assert_near(h->voices[0].pan, pan, 1e-6);
    assert_near(h->voices[0].volume, volume, 1e-6);
}

TEST(in_perspective_a_sound_comes_from_its_direction_and_fades_over_its_range) {
    hall h = open_hall(NULL);
    goral_object_sound loop = {h.sound, .volume = GORAL_SET(0.8f), .range = 10};
    assert_true(goral_sounds_add(h.scene, h.source, &loop, 1));
    assert_heard_from(&h, (goral_vec3){3, 0, -4}, 0.6, 0.8 * 0.25);
    assert_int_equal(h.voices[0].kind, GORAL_VOICE_LOOP);
    assert_heard_from(&h, (goral_vec3){0, 0, 0}, 0, 0.8);
    assert_heard_from(&h, (goral_vec3){0, 11, 0}, 0, 0);
    goral_object_set_rotation(h.scene, h.camera,
                              goral_quat_from_axis_angle((goral_vec3){0, 1, 0}, GORAL_PI));
    assert_heard_from(&h, (goral_vec3){5, 0, 0}, -1, 0.8 * 0.25);
    assert_true(goral_sounds_set_volume(h.scene, h.source, 0, 0.4f));
    assert_heard_from(&h, (goral_vec3){5, 0, 0}, -1, 0.4 * 0.25);
    loop.centered = true;
    assert_true(goral_sounds_add(h.scene, h.source, &loop, 1));
    assert_heard_from(&h, (goral_vec3){5, 0, 0}, 0, 0.8 * 0.25);
    close_hall(&h);
}

TEST(in_2d_the_sides_of_the_view_are_left_and_right_and_depth_does_not_count) {
    hall h = open_hall(&(goral_camera_desc){.ortho_height = 10});
    assert_true(
        goral_sounds_add(h.scene, h.source, &(goral_object_sound){h.sound, .range = 40}, 1));
    assert_heard_from(&h, (goral_vec3){-4, 0, 99}, -0.4, 0.81);
    assert_heard_from(&h, (goral_vec3){20, 0, 0}, 1, 0.25);
    close_hall(&h);
}

TEST(a_frame_event_plays_the_sounds_of_its_name_once) {
    hall h = open_hall(NULL);
    const goral_frame_event events[] = {{1, "step"}, {2, "breath"}};
    goral_sheet *sheet =
        new_sheet(&(goral_sprite_clip){"walk", .indices = (int32_t[]){0, 1, 2}, .index_count = 3,
                                       .events = events, .event_count = 2},
                  1);
    char name[] = "step";
    goral_object_sound sounds[] = {{h.sound, GORAL_SET(GORAL_EVENT_FRAME), .name = name},
                                   {h.sound, GORAL_SET(GORAL_EVENT_FRAME), .name = NULL},
                                   {h.sound, GORAL_SET(GORAL_EVENT_CLIP_LOOP), .name = "walk"}};
    assert_true(goral_sprite_add(h.scene, h.source, &(goral_sprite_desc){.sheet = sheet}));
    assert_true(goral_sounds_add(h.scene, h.source, sounds, 3));
    name[0] = 'x';
    int heard[3] = {0};
    for (int step = 0; step < 38; step++) { // just over two loops
        run_steps(h.scene, 1);
        for (int32_t i = listen(&h); i-- > 0;)
            heard[h.voices[i].number] += h.voices[i].kind == GORAL_VOICE_ONCE;
    }
    assert_memory_equal(heard, ((int[]){2, 4, 2}), sizeof heard);
    goral_sheet_release(sheet);
    close_hall(&h);
}

TEST(either_party_to_a_contact_sounds_where_they_meet_and_as_loud_as_that_was_hard) {
    hall h = open_hall(NULL);
    goral_object floor = new_object(h.scene, "floor", no_object);
    goral_object_sound knock = {h.sound, GORAL_SET(GORAL_EVENT_CONTACT_HIT), .full_speed = 10};
    goral_object_set_position(h.scene, h.source, (goral_vec3){4, 1.5f, 0});
    goral_colliders_add(h.scene, floor,
                        &(goral_object_collider){GORAL_COLLIDER_PLANE, .size = {20, 1, 20}}, 1);
    goral_colliders_add(h.scene, h.source, &(goral_object_collider){.shape = GORAL_COLLIDER_SPHERE},
                        1);
    goral_body_add(h.scene, h.source, NULL);
    goral_sounds_add(h.scene, floor, &knock, 1);
    goral_sounds_add(h.scene, h.source, &knock, 1);
    int32_t count = 0;
    for (int step = 0; step < 60 && !(count = listen(&h)); step++)
        run_steps(h.scene, 1);
    assert_int_equal(count, 2);
    for (int i = 0; i < 2; i++) {
        assert_near(h.voices[i].volume, sqrt(2 * 9.81) / 10, 0.02);
        assert_near(h.voices[i].pan, 1, 0.01);
    }
    assert_int_equal(listen(&h), 0);
    close_hall(&h);
}

TEST(the_loudest_music_comes_first_and_then_the_loudest_of_the_rest) {
    hall h = open_hall(NULL);
    const float volumes[] = {0.3f, 0.9f, 0.1f, 0.5f, 0.7f, 0.2f, 0.25f};
    goral_object_sound sounds[7];
    for (int i = 0; i < 7; i++)
        sounds[i] = (goral_object_sound){h.sound, .volume = GORAL_SET(volumes[i]), .music = i > 4};
    assert_true(goral_sounds_add(h.scene, h.source, sounds, 7));
    assert_int_equal(listen(&h), 6);
    assert_int_equal(h.voices[0].kind, GORAL_VOICE_MUSIC);
    for (int i = 0; i < 4; i++)
        assert_int_equal(h.voices[i].number, ((int[]){6, 1, 4, 3})[i]);
    assert_int_equal(goral_scene_listen(h.scene, &view, NULL, 0), 6);
    close_hall(&h);
}

static void ring(const goral_step *step) {
    if (goral_scene_steps(step->scene) == 1)
        goral_scene_play_sound(step->scene, &(goral_sound_play){.sound = step->context});
}

TEST(a_sound_with_no_object_is_heard_once_and_a_seek_neither_repeats_nor_loses_one) {
    hall h = open_hall(NULL);
    goral_behaviour_add(h.scene, h.source,
                        &(goral_behaviour_desc){.update = ring, .context = h.sound});
    assert_true(goral_scene_keep_history(h.scene, NULL));
    for (int step = 1; step <= 4; step++) {
        run_steps(h.scene, 1);
        assert_int_equal(listen(&h), step == 2);
    }
    goral_sound *brief = new_sound(2);
    goral_scene_play_sound(h.scene, &(goral_sound_play){brief, .position = GORAL_SET({-9, 0, 0})});
    goral_sound_release(brief);
    assert_true(goral_scene_seek(h.scene, 3));
    assert_int_equal(listen(&h), 1);
    assert_true(h.voices[0].pan == -1 && goral_sound_get_info(h.voices[0].sound).duration == 2);
    assert_int_equal(listen(&h), 0);
    close_hall(&h);
}

TEST(what_cannot_be_played_is_refused_and_changes_nothing) {
    hall h = open_hall(NULL);
    goral_sound *symphony = new_sound(301);
    const struct {
        goral_object_sound sound;
        const char *cause;
    } cases[] = {{{.sound = NULL}, "needs a sound"},
                 {{.sound = symphony}, "only music may last more than 300"},
                 {{h.sound, .volume = GORAL_SET(NAN)}, "volume"},
                 {{h.sound, .name = "step"}, "are for a sound that is played"},
                 {{h.sound, GORAL_SET(GORAL_EVENT_FALL), .music = true}, "music loops"}};
    assert_true(
        goral_sounds_add(h.scene, h.source, &(goral_object_sound){symphony, .music = true}, 1));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(goral_sounds_add(h.scene, h.source, &cases[i].sound, 1));
        assert_scene_error(h.scene, cases[i].cause);
    }
    assert_false(goral_sounds_set_volume(h.scene, h.source, 1, 0));
    goral_object_sound kept;
    assert_int_equal(
        goral_sounds_describe(h.scene, goral_object_clone(h.scene, h.source), &kept, 1), 1);
    assert_ptr_equal(kept.sound, symphony);
    for (int round = 0; round < 2; round++, run_steps(h.scene, 1))
        for (int i = 0; i <= 256; i++)
            assert_int_equal(goral_scene_play_sound(h.scene, &(goral_sound_play){.sound = h.sound}),
                             i < 256);
    goral_sound_release(symphony);
    close_hall(&h);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_perspective_a_sound_comes_from_its_direction_and_fades_over_its_range),
        cmocka_unit_test(in_2d_the_sides_of_the_view_are_left_and_right_and_depth_does_not_count),
        cmocka_unit_test(a_frame_event_plays_the_sounds_of_its_name_once),
        cmocka_unit_test(
            either_party_to_a_contact_sounds_where_they_meet_and_as_loud_as_that_was_hard),
        cmocka_unit_test(the_loudest_music_comes_first_and_then_the_loudest_of_the_rest),
        cmocka_unit_test(
            a_sound_with_no_object_is_heard_once_and_a_seek_neither_repeats_nor_loses_one),
        cmocka_unit_test(what_cannot_be_played_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
