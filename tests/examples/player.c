#include "player.h"

#include <goral/codecs.h>

#include <stdio.h>

static bool write_to_memory(const goral_file_write *request, void *context) {
    player *p = context;
    const char *name = strrchr(request->path, '/') + 1;
    bool is_save = strstr(p->game.desc->save, name);
    p->saves += is_save;
    return goral_assets_add_file(p->game.assets, is_save ? p->game.desc->save : name,
                                 request->bytes, request->size, request->error);
}

void player_open(player *p, const game_desc *desc) {
    player_open_with(p, desc, (goral_allocator){0});
}

void player_open_with(player *p, const game_desc *desc, goral_allocator allocator) {
    *p = (player){.game.desc = desc, .input.view_size = {1280, 720}};
    goral_error error = {0};
    p->game.assets =
        goral_assets_create(&(goral_assets_desc){.root = ASSETS,
                                                 .user_folder = "nowhere",
                                                 .files = {.write = write_to_memory, .context = p},
                                                 .codecs = goral_codecs_all(),
                                                 .allocator = allocator,
                                                 .log = test_log_sink(&p->log)},
                            NULL);
    p->scene = goral_scene_create(
        &(goral_scene_desc){.allocator = allocator, .log = test_log_sink(&p->log)}, NULL);
    p->recording = goral_recording_create(NULL, NULL);
    game_begin(&p->game, p->scene, &error);
    assert_string_equal(error.message, "");
    assert_true(goral_scene_record(p->scene, p->recording));
}

void player_close(player *p) {
    goral_scene_destroy(p->scene);
    goral_assets_destroy(p->game.assets);
    goral_recording_destroy(p->recording);
    assert_string_equal(p->log.text, "");
}

static void listen(player *p) {
    goral_voice voices[16];
    goral_view view = goral_view_of_input(&p->input);
    int32_t count = goral_scene_listen(p->scene, &view, voices, 16);
    for (int32_t i = 0; i < count && i < 16; i++) {
        const char *name = strrchr(goral_sound_get_info(voices[i].sound).path, '/') + 1;
        size_t used = strlen(p->heard);
        if (voices[i].volume > 0 && !strstr(p->heard, name))
            snprintf(p->heard + used, sizeof p->heard - used, "%s ", name);
    }
}

void player_step(player *p) {
    assert_true(goral_scene_step(p->scene, &p->input));
    goral_input_consume(&p->input);
    listen(p);
    assert_string_equal(p->log.text, "");
    assert_true(goral_scene_time(p->scene) < 300);
}

void player_wait(player *p, int steps) {
    while (steps-- > 0)
        player_step(p);
}

void player_tap(player *p, goral_key key) {
    goral_key_set(&p->input, key, true);
    player_step(p);
    goral_key_set(&p->input, key, false);
    player_wait(p, 2);
}

goral_object player_find(const player *p, const char *object) {
    return goral_object_find(p->scene, object);
}

goral_vec3 player_place_of(const player *p, const char *object) {
    assert_true(player_find(p, object).index);
    return goral_object_world_position(p->scene, player_find(p, object));
}

void *player_data_of(const player *p, const char *object, const char *behaviour) {
    void *data =
        goral_component_get(p->scene, player_find(p, object), goral_type_find(p->scene, behaviour));
    assert_non_null(data);
    return data;
}

void assert_replays(player *p) {
    assert_true(goral_recording_save(p->recording, p->game.assets, "played.json", NULL));
    goral_recording *played = goral_recording_load(p->game.assets, "played.json", NULL);
    player again;
    player_open(&again, p->game.desc);
    assert_true(goral_scene_replay(again.scene, played));
    player_wait(&again, goral_recording_length(played));
    assert_int_equal(goral_scene_hash(again.scene), goral_scene_hash(p->scene));
    player_close(&again);
    goral_recording_destroy(played);
}

void player_continue_from(player *p, const char *path) {
    char text[1 << 16];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(text, 1, sizeof text, file);
    fclose(file);
    assert_true(goral_assets_add_file(p->game.assets, p->game.desc->save, text, size, NULL));
    player_tap(p, GORAL_KEY_C);
    assert_true(p->game.is_playing);
}
