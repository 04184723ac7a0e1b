// Queues of clips, and the stage of the step that moves sprites' players on.
#include "scene/sprites/playback.h"

#include "base/jobs.h"

enum {
    FASTEST_SPEED = 1000,
    LONGEST_SLEEP_STEPS = UINT8_MAX
};

// Players that are due lie scattered, so each is asked of memory this many ahead of its turn.
enum {
    FETCH_AHEAD = 16
};

// Tasks start on blocks of records, so that no two note a change in the same one.
enum {
    SPRITES_IN_A_TASK = 4 * GR_SPRITE_BLOCK
};

bool gr_cue_find(const goral_sheet *sheet, goral_sprite_cue wanted, gr_cue *cue,
                 goral_error *error) {
    *cue =
        (gr_cue){.timeline = gr_sheet_timeline(sheet, wanted.clip, error), .repeat = wanted.repeat};
    return cue->timeline &&
           (gr_timeline_passes(cue->timeline, wanted.repeat, &cue->passes) ||
            gr_fail(error, GORAL_ERROR_ARGUMENT, "repeat is %d; a count must be 1 to %d",
                    wanted.repeat, GR_CLIP_MOST_PASSES));
}

bool gr_speed_check(float speed, goral_error *error) {
    return fabsf(speed) <= FASTEST_SPEED ||
           gr_fail(error, GORAL_ERROR_ARGUMENT, "speed is %g; it must be -%d to %d", speed,
                   FASTEST_SPEED, FASTEST_SPEED);
}

bool gr_time_check(double seconds, goral_error *error) {
    return isfinite(seconds) || gr_fail(error, GORAL_ERROR_ARGUMENT, "the time is not finite");
}

bool gr_frame_check(const goral_sheet *sheet, int32_t frame, goral_error *error) {
    return goral_sheet_frame(sheet, frame) ||
           gr_fail(error, GORAL_ERROR_NOT_FOUND, "there is no frame %d; the sheet has 0 to %d",
                   frame, goral_sheet_frame_count(sheet) - 1);
}

// ---- Queues. One that empties is kept for the next sprite that needs one, with its memory.

bool gr_queue_push(goral_scene *scene, gr_player *player, gr_cue cue, goral_error *error) {
    gr_sprites *sprites = gr_sprites_of(scene);
    if (!player->queue && !sprites->first_vacant_queue) {
        if (!gr_array_push(&scene->allocator, &sprites->queues, (gr_queue){0}))
            return gr_out_of_memory(error);
        sprites->first_vacant_queue = sprites->queues.count;
    }
    gr_queue *queue =
        &sprites->queues.items[(player->queue ? player->queue : sprites->first_vacant_queue) - 1];
    if (queue->cues.count == GR_LONGEST_QUEUE)
        return gr_fail(error, GORAL_ERROR_LIMIT, "a queue may hold %d clips", GR_LONGEST_QUEUE);
    if (!gr_array_push(&scene->allocator, &queue->cues,
                       (goral_sprite_cue){cue.timeline->reference, cue.repeat}))
        return gr_out_of_memory(error);
    if (!player->queue) {
        player->queue = sprites->first_vacant_queue;
        sprites->first_vacant_queue = queue->next_vacant;
    }
    return true;
}

void gr_queue_clear(gr_sprites *sprites, gr_player *player) {
    if (!player->queue)
        return;
    gr_queue *queue = &sprites->queues.items[player->queue - 1];
    queue->cues.count = 0;
    queue->next_vacant = sprites->first_vacant_queue;
    sprites->first_vacant_queue = player->queue;
    player->queue = 0;
}

static void play_next_or_hold(gr_sprites *sprites, uint32_t index) {
    gr_player *player = &sprites->players.items[index];
    gr_queue *queue = player->queue ? &sprites->queues.items[player->queue - 1] : NULL;
    gr_cue cue;
    if (!queue || !gr_cue_find(gr_look_sheet(sprites, &sprites->looks.items[index]),
                               queue->cues.items[0], &cue, NULL)) {
        gr_player_hold(player);
        return;
    }
    memmove(queue->cues.items, queue->cues.items + 1,
            --queue->cues.count * sizeof *queue->cues.items);
    if (!queue->cues.count)
        gr_queue_clear(sprites, player);
    gr_player_go_on(player, cue.timeline, cue.passes);
    sprites->requests.items[index] = gr_cue_request(cue);
}

// ---- The frame on show

void gr_sprite_show(gr_sprites *sprites, uint32_t index, uint16_t frame) {
    uint16_t *shown = &sprites->set->frames.items[index];
    const gr_look *look = &sprites->looks.items[index];
    if (sprites->has_paged_sheets)
        sprites->order.stale |=
            gr_look_page(sprites, look, frame) != gr_look_page(sprites, look, *shown);
    *shown = frame;
    gr_sprite_set_touch(sprites->set, GR_STREAM_FRAME, index);
}

static void show_key(gr_sprites *sprites, uint32_t index) {
    const gr_player *player = &sprites->players.items[index];
    if (player->timeline &&
        player->timeline->keys[player->key].frame != sprites->set->frames.items[index])
        gr_sprite_show(sprites, index, player->timeline->keys[player->key].frame);
}

void gr_sprite_wake(goral_scene *scene, uint32_t index) {
    gr_sprites *sprites = gr_sprites_of(scene);
    show_key(sprites, index);
    sprites->alarms.items[index] = (uint8_t)(scene->steps + 1);
}

// ---- Advancing

typedef struct stage {
    goral_scene *scene;
    gr_sprites *sprites;
    double steps_a_tick; // or a little less, so that an alarm is never late
    bool lost_events;
} stage;

static uint8_t alarm_after(double wait, double steps_a_tick, uint8_t step) {
    double steps = wait * steps_a_tick;
    steps = steps < LONGEST_SLEEP_STEPS - 1 ? steps : LONGEST_SLEEP_STEPS - 1;
    return (uint8_t)(step + 1 + (int)(steps > 0 ? steps : 0));
}

// Until the stage ends, an event's object is only its sprite's index.
static void report(stage *s, uint32_t index, goral_event_type type, const char *name) {
    goral_event event = {
        type, {index, 0}, s->sprites->players.items[index].timeline->clip.name, .name = name};
    s->lost_events |= !gr_array_push(&s->scene->allocator, &s->scene->events, event);
}

// In a loop of their own, these look-ups wait for memory all together.
static void name_objects(goral_scene *scene, const gr_sprites *sprites, uint32_t first_event) {
    for (uint32_t i = first_event; i < scene->events.count; i++) {
        goral_object *object = &scene->events.items[i].object;
        *object = gr_hierarchy_object(&scene->tree, sprites->members.slots.items[object->index]);
    }
}

static void report_key(stage *s, uint32_t index) {
    const gr_player *player = &s->sprites->players.items[index];
    const goral_sprite_clip *clip = &player->timeline->clip;
    for (int32_t i = 0; i < clip->event_count; i++)
        if (clip->events[i].frame == player->timeline->keys[player->key].position)
            report(s, index, GORAL_EVENT_FRAME, clip->events[i].name);
}

static void advance_with_events(stage *s, uint32_t index) {
    gr_player *player = &s->sprites->players.items[index];
    gr_ticks now = s->scene->now;
    for (gr_player_news news; (news = gr_player_advance(player, now)) != GR_PLAYER_NO_NEWS;) {
        if (news == GR_PLAYER_KEY_EVENTS) {
            report_key(s, index);
        } else if (news == GR_PLAYER_LOOPED) {
            report(s, index, GORAL_EVENT_CLIP_LOOP, NULL);
        } else {
            report(s, index, GORAL_EVENT_CLIP_FINISH, NULL);
            play_next_or_hold(s->sprites, index);
        }
    }
    show_key(s->sprites, index);
    s->sprites->alarms.items[index] =
        alarm_after(gr_player_wait(player, now), s->steps_a_tick, (uint8_t)s->scene->steps);
}

// A bit for each alarm of a group that is set for this step. Eight bytes are compared at a time:
// the sum carries into the top bit of each byte that differs, and the product gathers those bits.
static uint64_t ringing(const uint8_t *alarms, uint8_t step) {
    const uint64_t ones = UINT64_MAX / 255;
    const uint64_t low_bits = 0x7F * ones;
    uint64_t bits = 0;
    for (int word = 0; word < GR_ALARM_GROUP / 8; word++) {
        uint64_t difference;
        memcpy(&difference, alarms + 8 * word, sizeof difference);
        difference ^= step * ones;
        uint64_t equal = ~(((difference & low_bits) + low_bits) | difference | low_bits);
        bits |= (equal * 0x0002040810204081u >> 56) << 8 * word;
    }
    return bits;
}

// Lists the sprites of a block whose alarms ring, and returns how many there are.
static uint32_t list_ringing(const stage *s, uint32_t first, uint32_t end, uint32_t *indices) {
    uint32_t count = 0;
    for (uint32_t group = first; group < end; group += GR_ALARM_GROUP) {
        uint64_t bits = ringing(s->sprites->alarms.items + group, (uint8_t)s->scene->steps);
        if (end - group < GR_ALARM_GROUP)
            bits &= (UINT64_C(1) << (end - group)) - 1;
        for (; bits; bits &= bits - 1)
            indices[count++] = group + (uint32_t)__builtin_ctzll(bits);
    }
    return count;
}

// Moves on those that only have to show their next frame. The rest stay in the list, and still
// ring.
static uint32_t advance_plainly(const stage *s, uint32_t *indices, uint32_t count) {
    const gr_ticks now = s->scene->now;
    const uint8_t step = (uint8_t)s->scene->steps;
    const double steps_a_tick = s->steps_a_tick;
    gr_player *players = s->sprites->players.items;
    uint8_t *alarms = s->sprites->alarms.items;
    uint16_t *frames = s->sprites->set->frames.items;
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++) {
        const gr_player *ahead = &players[indices[GR_MIN(i + FETCH_AHEAD, count - 1)]];
        __builtin_prefetch(ahead, 1);
        __builtin_prefetch(&ahead->flags, 1);
        uint32_t index = indices[i];
        double wait;
        const gr_key *key = gr_player_try_plain_advance(&players[index], now, &wait);
        if (key) {
            frames[index] = key->frame;
            alarms[index] = alarm_after(wait, steps_a_tick, step);
        } else {
            indices[left++] = index;
        }
    }
    return left;
}

static void advance_range(stage *s, uint32_t first, uint32_t end, bool with_events) {
    uint32_t indices[GR_SPRITE_BLOCK];
    for (uint32_t block = first; block < end; block += GR_SPRITE_BLOCK) {
        uint32_t count = list_ringing(s, block, GR_MIN(block + GR_SPRITE_BLOCK, end), indices);
        uint32_t left = advance_plainly(s, indices, count);
        if (left < count)
            gr_sprite_set_touch(s->sprites->set, GR_STREAM_FRAME, block);
        for (uint32_t i = 0; with_events && i < left; i++)
            advance_with_events(s, indices[i]);
    }
}

static void advance_task(uint32_t task, void *data) {
    stage *s = data;
    uint32_t first = task * SPRITES_IN_A_TASK;
    advance_range(s, first,
                  first + GR_MIN(s->sprites->set->count - first, (uint32_t)SPRITES_IN_A_TASK),
                  false);
}

bool gr_sprites_advance(goral_scene *scene) {
    gr_sprites *sprites = gr_sprites_of(scene);
    uint32_t count = sprites->members.slots.count;
    if (!count)
        return true;
    gr_ticks longest_step = (GR_TICKS_PER_SECOND + scene->step_rate - 1) / scene->step_rate;
    stage s = {scene, sprites, 1 / (double)longest_step, false};
    // Threads take only what makes no event, so that events keep their order.
    if (scene->jobs.run && count > SPRITES_IN_A_TASK)
        gr_jobs_run(&scene->jobs,
                    &(goral_job){advance_task, &s, (count - 1) / SPRITES_IN_A_TASK + 1});
    uint32_t first_event = scene->events.count;
    advance_range(&s, 0, count, true);
    name_objects(scene, sprites, first_event);
    return !s.lost_events;
}
