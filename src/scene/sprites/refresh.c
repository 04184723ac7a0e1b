// Finds a sprite's clips and frame in a new sheet, and its place in the clip.
#include "scene/sprites/refresh.h"

#include "scene/sprites/playback.h"

static void warn_of_loss(goral_scene *scene, const char *what, const char *name) {
    goral_error note;
    gr_error_set(&note, GORAL_OK, "a reloaded sheet no longer has the %s \"%s\", which was in use",
                 what, name);
    gr_scene_warn(scene, note.message);
}

static bool has_clip(goral_scene *scene, const goral_sheet *sheet, const char *clip) {
    bool found = goral_sheet_find_clip(sheet, clip) >= 0;
    if (!found)
        warn_of_loss(scene, "clip", clip);
    return found;
}

// By name or, failing that, by number.
static int32_t same_frame(goral_scene *scene, const goral_sheet *old, int32_t frame,
                          const goral_sheet *sheet) {
    const char *name = old->frames[frame].name;
    int32_t count = goral_sheet_frame_count(sheet);
    int32_t found = frame < count && strcmp(sheet->frames[frame].name, name) == 0
                        ? frame
                        : goral_sheet_find_frame(sheet, name);
    if (found < 0)
        warn_of_loss(scene, "frame", name);
    return found < 0 ? GR_MIN(frame, count - 1) : found;
}

static bool is_timed_alike(const gr_player *a, const gr_player *b) {
    bool alike = a->passes == b->passes && a->timeline->key_count == b->timeline->key_count;
    for (uint32_t i = 0; alike && i < a->timeline->key_count; i++)
        alike = a->timeline->keys[i].end == b->timeline->keys[i].end;
    return alike;
}

// Whether keeping its time has put it before an event that it has already reported in this loop.
static bool has_gone_back_over_event(const gr_player *player, const gr_player *old) {
    int step = player->speed < 0 ? -1 : 1;
    bool found = false;
    if (player->loop == old->loop && old->key < player->timeline->key_count)
        for (int key = old->key; (key - player->key) * step > 0; key -= step)
            found |= player->timeline->keys[key].has_events;
    return found;
}

// `player` has just been started on the new version of the clip that `old` was playing.
static void resume(gr_player *player, const gr_player *old, gr_ticks now) {
    const gr_timeline *timeline = player->timeline;
    if (is_timed_alike(player, old)) {
        uint32_t queue = player->queue;
        *player = *old;
        player->timeline = timeline;
        player->queue = queue;
        return;
    }
    if (gr_player_is_fresh(old))
        return;
    double seconds = gr_player_seconds(old, now);
    bool stays_finished = old->flags & GR_PLAYER_FINISHED && player->passes;
    if (stays_finished && seconds > 0)
        seconds = gr_ticks_to_seconds(gr_timeline_end(timeline, player->passes));
    gr_player_seek(player, seconds, now);
    bool wrapped = !player->passes && seconds >= gr_ticks_to_seconds(timeline->length);
    if (!stays_finished && !wrapped && has_gone_back_over_event(player, old)) {
        player->key = old->key;
        player->time_then = player->speed < 0 ? timeline->keys[old->key].end
                                              : gr_timeline_key_start(timeline, old->key);
    }
    // One whose clip is now over has yet to say so, in the next step.
    player->flags = (player->flags & GR_PLAYER_PAUSED) | (stays_finished ? GR_PLAYER_FINISHED : 0);
}

bool gr_sprite_refresh(goral_scene *scene, gr_type *type, uint32_t slot, const void *description,
                       goral_error *error) {
    gr_sprites *sprites = (gr_sprites *)type;
    uint32_t index = gr_members_find(&sprites->members, slot);
    const gr_player old = sprites->players.items[index];
    bool by_name = sprites->requests.items[index].by_name;
    goral_sprite_desc desc = *(const goral_sprite_desc *)description;
    const goral_sheet *sheet = desc.sheet;

    bool keeps_clip = old.timeline && has_clip(scene, sheet, old.timeline->reference);
    desc.clip = keeps_clip ? old.timeline->reference : NULL;
    desc.time.set = false;
    if (desc.frame.set)
        desc.frame.value = same_frame(scene, gr_look_sheet(sprites, &sprites->looks.items[index]),
                                      desc.frame.value, sheet);
    goral_sprite_cue queue[GR_LONGEST_QUEUE];
    int32_t queued = 0;
    for (int32_t i = 0; i < desc.queue_count; i++)
        if (has_clip(scene, sheet, desc.queue[i].clip))
            queue[queued++] = desc.queue[i];
    desc.queue = queue;
    desc.queue_count = queued;

    // The old sheet stays, as an idle style, until the next step.
    if (!type->calls->put(scene, type, slot, &desc, error))
        return false;
    if (keeps_clip) {
        gr_player *player = &sprites->players.items[index];
        resume(player, &old, scene->now);
        sprites->requests.items[index].by_name = by_name || player->timeline != sheet->clips;
        gr_sprite_wake(scene, index);
    }
    return true;
}
