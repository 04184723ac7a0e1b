// The public functions that play, pause and read a sprite's clips.
#include "scene/sprites/component.h"
#include "scene/sprites/playback.h"

typedef struct target {
    goral_scene *scene;
    gr_sprites *sprites;
    uint32_t index;
    gr_player *player;
    const goral_sheet *sheet;
} target;

static bool aim(goral_scene *scene, goral_object object, target *t) {
    gr_sprites *sprites = gr_sprites_of(scene);
    uint32_t index = gr_sprite_index(scene, object);
    if (index == GR_ABSENT)
        return false;
    *t = (target){scene, sprites, index, &sprites->players.items[index],
                  gr_look_sheet(sprites, &sprites->looks.items[index])};
    return true;
}

static bool refuse(const target *t) {
    return gr_scene_report_in(t->scene, t->sprites->members.slots.items[t->index]);
}

static bool aim_at_clip(goral_scene *scene, goral_object object, goral_sprite_cue wanted, target *t,
                        gr_cue *cue) {
    return aim(scene, object, t) &&
           (gr_cue_find(t->sheet, wanted, cue, &scene->error) || refuse(t));
}

static bool done(const target *t) {
    gr_sprite_wake(t->scene, t->index);
    return true;
}

static bool has_clip(const target *t) {
    return t->player->timeline ||
           gr_fail(&t->scene->error, GORAL_ERROR_ARGUMENT, "the sprite is playing no clip");
}

static bool is_playing(const gr_player *player) {
    return player->timeline && !(player->flags & GR_PLAYER_FINISHED);
}

static void start(const target *t, gr_cue cue) {
    gr_player_start(t->player, cue.timeline, cue.passes, t->scene->now);
    t->sprites->requests.items[t->index] = gr_cue_request(cue);
}

bool goral_sprite_play(goral_scene *scene, goral_object object, const char *clip,
                       goral_repeat repeat) {
    target t;
    gr_cue cue;
    if (!aim_at_clip(scene, object, (goral_sprite_cue){clip, repeat}, &t, &cue))
        return false;
    gr_queue_clear(t.sprites, t.player);
    gr_player_set_paused(t.player, false, scene->now);
    if (!is_playing(t.player) || t.player->timeline != cue.timeline ||
        t.player->passes != cue.passes)
        start(&t, cue);
    return done(&t);
}

bool goral_sprite_queue(goral_scene *scene, goral_object object, const char *clip,
                        goral_repeat repeat) {
    target t;
    gr_cue cue;
    if (!aim_at_clip(scene, object, (goral_sprite_cue){clip, repeat}, &t, &cue))
        return false;
    if (!is_playing(t.player))
        start(&t, cue);
    else if (!gr_queue_push(scene, t.player, cue, &scene->error))
        return refuse(&t);
    return done(&t);
}

bool goral_sprite_show_frame(goral_scene *scene, goral_object object, int32_t frame) {
    target t;
    if (!aim(scene, object, &t))
        return false;
    if (!gr_frame_check(t.sheet, frame, &scene->error))
        return refuse(&t);
    gr_queue_clear(t.sprites, t.player);
    *t.player = (gr_player){.speed = t.player->speed, .flags = t.player->flags & GR_PLAYER_PAUSED};
    t.sprites->requests.items[t.index] = (gr_request){.by_name = true};
    gr_sprite_show(t.sprites, t.index, (uint16_t)frame);
    return true;
}

bool goral_sprite_set_paused(goral_scene *scene, goral_object object, bool paused) {
    target t;
    if (!aim(scene, object, &t))
        return false;
    gr_player_set_paused(t.player, paused, scene->now);
    return done(&t);
}

bool goral_sprite_set_speed(goral_scene *scene, goral_object object, float speed) {
    target t;
    if (!aim(scene, object, &t))
        return false;
    if (!gr_speed_check(speed, &scene->error))
        return refuse(&t);
    gr_player_set_speed(t.player, speed, scene->now);
    return done(&t);
}

bool goral_sprite_seek(goral_scene *scene, goral_object object, double seconds) {
    target t;
    if (!aim(scene, object, &t))
        return false;
    if (!has_clip(&t) || !gr_time_check(seconds, &scene->error))
        return refuse(&t);
    gr_player_seek(t.player, gr_seconds_as_meant(seconds), scene->now);
    return done(&t);
}

bool goral_sprite_reset(goral_scene *scene, goral_object object) {
    target t;
    if (!aim(scene, object, &t))
        return false;
    if (!has_clip(&t))
        return refuse(&t);
    gr_player_start(t.player, t.player->timeline, t.player->passes, scene->now);
    return done(&t);
}

goral_sprite_state goral_sprite_get_state(const goral_scene *scene, goral_object object) {
    const gr_sprites *sprites = gr_sprites_of(scene);
    uint32_t index = gr_members_find(&sprites->members, gr_hierarchy_slot(&scene->tree, object));
    if (index == GR_ABSENT)
        return (goral_sprite_state){.clip = -1};
    const gr_player *player = &sprites->players.items[index];
    const goral_sheet *sheet = gr_look_sheet(sprites, &sprites->looks.items[index]);
    return (goral_sprite_state){
        .sheet = sheet,
        .frame = sprites->set->frames.items[index],
        .clip = player->timeline ? (int32_t)(player->timeline - sheet->clips) : -1,
        .time = player->timeline ? gr_player_seconds(player, scene->now) : 0,
        .speed = player->speed,
        .paused = player->flags & GR_PLAYER_PAUSED,
        .finished = player->flags & GR_PLAYER_FINISHED,
        .queued = player->queue ? (int32_t)sprites->queues.items[player->queue - 1].cues.count : 0,
    };
}

bool goral_sprite_is_playing(const goral_scene *scene, goral_object object, const char *clip) {
    goral_sprite_state state = goral_sprite_get_state(scene, object);
    return state.clip >= 0 && !state.finished &&
           state.clip == goral_sheet_find_clip(state.sheet, clip);
}
