// Adding, describing and removing sprites.
#include "scene/sprites/component.h"

#include "scene/animation/actors.h"
#include "scene/sprites/look.h"
#include "scene/sprites/order.h"
#include "scene/sprites/playback.h"
#include "scene/sprites/records.h"
#include "scene/sprites/refresh.h"
#include "scene/sprites/stamps.h"

typedef struct animator {
    gr_player player;
    gr_request request;
    uint16_t frame;
} animator;

// On failure the player may hold a queue.
static bool set_up_animator(goral_scene *scene, const goral_sprite_desc *desc, animator *a,
                            goral_error *error) {
    const goral_sheet *sheet = desc->sheet;
    a->player = (gr_player){.speed = desc->speed.set ? desc->speed.value : 1,
                            .flags = desc->paused ? GR_PLAYER_PAUSED : 0};
    if (!gr_speed_check(a->player.speed, error) ||
        (desc->time.set && !gr_time_check(desc->time.value, error)))
        return false;
    if (desc->frame.set) {
        a->frame = (uint16_t)desc->frame.value;
        a->request.by_name = true;
        if (desc->clip || desc->queue_count)
            return gr_fail(error, GORAL_ERROR_ARGUMENT,
                           "a sprite shows a frame or plays clips, not both");
        return gr_frame_check(sheet, desc->frame.value, error);
    }
    if (!desc->clip && !sheet->clip_count && !desc->queue_count)
        return true;

    gr_cue cue;
    const char *first = sheet->clip_count ? sheet->clips[0].reference : NULL;
    if (!gr_cue_find(sheet, (goral_sprite_cue){desc->clip ? desc->clip : first, desc->repeat}, &cue,
                     error))
        return false;
    gr_player_start(&a->player, cue.timeline, cue.passes, scene->now);
    a->request = (gr_request){gr_cue_request(cue).repeat, desc->clip != NULL};
    for (int32_t i = 0; desc->queue && i < desc->queue_count; i++)
        if (!gr_cue_find(sheet, desc->queue[i], &cue, error) ||
            !gr_queue_push(scene, &a->player, cue, error))
            return false;
    if (desc->time.set)
        gr_player_seek(&a->player, desc->time.value, scene->now);
    return true;
}

static bool append(goral_scene *scene, gr_sprites *sprites, uint32_t slot) {
    const goral_allocator *allocator = &scene->allocator;
    uint32_t count = sprites->members.slots.count + 1;
    if (!sprites->set)
        sprites->set = gr_sprite_set_create(&scene->lasting);
    if (!sprites->set || !gr_sprite_set_reserve(sprites->set, count) ||
        !gr_array_reserve(allocator, &sprites->players, count) ||
        !gr_array_reserve(allocator, &sprites->requests, count) ||
        !gr_array_reserve(allocator, &sprites->looks, count) ||
        !gr_array_reserve(allocator, &sprites->alarms, (size_t)count + GR_ALARM_GROUP) ||
        !gr_members_add(&sprites->members, allocator, slot))
        return false;
    sprites->set->count = count;
    sprites->displaced += count > 1 && sprites->members.slots.items[count - 2] > slot;
    return true;
}

static void let_go(goral_scene *scene, gr_sprites *sprites, uint32_t index) {
    gr_queue_clear(sprites, &sprites->players.items[index]);
    gr_look_drop(scene, &sprites->looks.items[index]);
}

// Has the next picture make a sprite's record, and its place in the order, afresh.
static void renew_record(goral_scene *scene, gr_sprites *sprites, uint32_t index) {
    gr_transforms_flag(&scene->transforms, sprites->members.slots.items[index], GR_STALE_BASIS);
    gr_sprite_set_touch(sprites->set, GR_STREAM_FRAME, index);
    sprites->order.stale = true;
}

static bool show(goral_scene *scene, gr_sprites *sprites, uint32_t slot,
                 const goral_sprite_desc *desc, goral_error *error) {
    gr_look look;
    if (!gr_look_pack(scene, desc->sheet, &desc->look, &look, error))
        return false;
    animator a = {0};
    uint32_t index = gr_members_find(&sprites->members, slot);
    if (!set_up_animator(scene, desc, &a, error) ||
        (index == GR_ABSENT && !append(scene, sprites, slot) && !gr_out_of_memory(error))) {
        gr_queue_clear(sprites, &a.player);
        gr_look_drop(scene, &look);
        return false;
    }
    if (index == GR_ABSENT)
        index = sprites->members.slots.count - 1;
    else
        let_go(scene, sprites, index);
    sprites->players.items[index] = a.player;
    sprites->requests.items[index] = a.request;
    sprites->looks.items[index] = look;
    sprites->set->frames.items[index] = a.frame;
    gr_sprite_wake(scene, index);
    renew_record(scene, sprites, index);
    return true;
}

// Whether the object has an animator component that plays on its sprite, or would.
static bool is_directed(const goral_scene *scene, uint32_t slot) {
    const gr_actor *actor = gr_actor_in(scene, slot);
    return actor && actor->directed && !gr_casting_of(scene, slot, GR_STARTS).model;
}

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *description,
                goral_error *error) {
    const goral_sprite_desc *desc = description;
    if (!desc->sheet || !is_directed(scene, slot))
        return show(scene, (gr_sprites *)type, slot, desc, error);
    gr_actor draft = gr_actor_draft(scene, slot);
    gr_casting casting = {.sheet = desc->sheet, .entrance = GR_CARRIES_ON};
    bool shown = gr_actor_cast(scene, slot, &draft, casting, error) &&
                 show(scene, (gr_sprites *)type, slot, desc, error);
    if (shown)
        gr_actor_commit(scene, slot, &draft);
    else
        gr_actor_discard(scene, &draft);
    return shown;
}

static const void *describe(const goral_scene *scene, const gr_type *type, uint32_t slot,
                            gr_description *room) {
    _Static_assert(sizeof(goral_sprite_desc) <= sizeof *room, "a descriptor fits");
    const gr_sprites *sprites = (const gr_sprites *)type;
    uint32_t index = gr_members_find(&sprites->members, slot);
    if (index == GR_ABSENT)
        return NULL;
    const gr_player *player = &sprites->players.items[index];
    gr_request request = sprites->requests.items[index];
    goral_sprite_desc desc = {
        .sheet = gr_look_sheet(sprites, &sprites->looks.items[index]),
        .repeat = request.repeat > 0 ? player->passes : request.repeat,
        .speed = {player->speed != 1, player->speed},
        .paused = player->flags & GR_PLAYER_PAUSED,
        .look = gr_look_unpack(sprites, &sprites->looks.items[index]),
    };
    if (player->timeline) {
        desc.clip = request.by_name ? player->timeline->reference : NULL;
        desc.time = (goral_optional_double){!gr_player_is_fresh(player),
                                            gr_player_seconds(player, scene->now)};
    } else {
        desc.frame = (goral_optional_int){request.by_name, sprites->set->frames.items[index]};
    }
    if (player->queue) {
        desc.queue = sprites->queues.items[player->queue - 1].cues.items;
        desc.queue_count = (int32_t)sprites->queues.items[player->queue - 1].cues.count;
    }
    return memcpy(room, &desc, sizeof desc);
}

static void swap(goral_scene *scene, gr_sprites *sprites, uint32_t a, uint32_t b) {
    gr_members_swap(&sprites->members, a, b);
    GR_SWAP(sprites->players.items[a], sprites->players.items[b]);
    GR_SWAP(sprites->requests.items[a], sprites->requests.items[b]);
    GR_SWAP(sprites->looks.items[a], sprites->looks.items[b]);
    GR_SWAP(sprites->alarms.items[a], sprites->alarms.items[b]);
    GR_SWAP(sprites->set->frames.items[a], sprites->set->frames.items[b]);
    renew_record(scene, sprites, a);
    renew_record(scene, sprites, b);
}

static void line_up(goral_scene *scene, gr_sprites *sprites) {
    for (uint32_t slot = 1, next = 0; next < sprites->members.slots.count; slot++) {
        uint32_t index = gr_members_find(&sprites->members, slot);
        if (index != GR_ABSENT && index != next++)
            swap(scene, sprites, index, next - 1);
    }
    sprites->displaced = 0;
}

static void remove_sprite(goral_scene *scene, gr_type *type, uint32_t slot) {
    gr_sprites *sprites = (gr_sprites *)type;
    uint32_t index = gr_members_find(&sprites->members, slot);
    if (index == GR_ABSENT)
        return;
    let_go(scene, sprites, index);
    uint32_t last = --sprites->set->count;
    if (index != last) {
        swap(scene, sprites, index, last);
        sprites->displaced++;
    }
    gr_members_remove(&sprites->members, last);
    sprites->order.stale = true;
    if (is_directed(scene, slot)) {
        gr_actor draft = gr_actor_draft(scene, slot);
        gr_actor_recast_anyway(scene, slot, &draft);
    }
}

static uint64_t undescribed(const gr_type *type, uint32_t slot) {
    const gr_sprites *sprites = (const gr_sprites *)type;
    uint32_t index = gr_members_find(&sprites->members, slot);
    return (uint64_t)index << 32 | (uint32_t)sprites->set->frames.items[index] << 8 |
           sprites->players.items[index].flags;
}

static void free_sprites(goral_scene *scene, gr_type *type) {
    gr_sprites *sprites = (gr_sprites *)type;
    const goral_allocator *allocator = &scene->allocator;
    gr_stamps_free(scene);
    gr_looks_release_idle(scene);
    gr_interner_free(&sprites->styles, allocator);
    gr_sprite_order_free(&sprites->order, allocator);
    gr_sieve_free(&sprites->bounds.sieve, allocator);
    for (uint32_t i = 0; i < sprites->queues.count; i++)
        gr_array_free(allocator, &sprites->queues.items[i].cues);
    gr_array_free(allocator, &sprites->queues);
    gr_array_free(allocator, &sprites->alarms);
    gr_array_free(allocator, &sprites->captured);
    gr_array_free(allocator, &sprites->looks);
    gr_array_free(allocator, &sprites->requests);
    gr_array_free(allocator, &sprites->players);
    gr_members_free(&sprites->members, allocator);
    gr_shared_release(sprites->set);
}

static void list_held(const gr_type *type, gr_census *census) {
    const gr_sprites *sprites = (const gr_sprites *)type;
    gr_census_add(census, sprites->set);
    for (uint32_t i = 1; i < sprites->styles.entries.count; i++) {
        const gr_sprite_style *style = gr_interner_bytes(&sprites->styles, i);
        if (!style)
            continue;
        gr_census_add(census, style->atlas);
        gr_census_add(census, style->normals);
        gr_census_add(census, style->mask);
    }
}

static bool before_capture(goral_scene *scene, gr_type *type) {
    gr_sprites *sprites = (gr_sprites *)type;
    uint32_t count = sprites->members.slots.count;
    if (!gr_array_reserve(&scene->allocator, &sprites->captured, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        sprites->captured.items[i] = sprites->set->frames.items[i];
    return true;
}

static void after_restore(goral_scene *scene, gr_type *type) {
    gr_sprites *sprites = (gr_sprites *)type;
    if (!sprites->set)
        return;
    sprites->set->count = sprites->members.slots.count;
    sprites->order.stale = true;
    for (uint32_t i = 0; i < sprites->set->count; i++) {
        sprites->set->frames.items[i] = sprites->captured.items[i];
        renew_record(scene, sprites, i);
    }
}

static void begin_step(goral_scene *scene, gr_type *type) {
    gr_sprites *sprites = (gr_sprites *)type;
    if (gr_is_time_to_line_up(&scene->tree, sprites->displaced))
        line_up(scene, sprites);
    gr_stamps_drop_old(scene);
}

static bool animate(goral_scene *scene, gr_type *type) {
    (void)type;
    gr_looks_release_idle(scene);
    return gr_sprites_advance(scene);
}

static bool prepare(goral_scene *scene, gr_type *type, const goral_view *view) {
    gr_stamps_drop_old(scene);
    return !((gr_sprites *)type)->set || gr_records_refresh(scene, view->lag);
}

static bool draw(gr_type *type, const gr_picture *picture) {
    picture->counts->sprites = (int32_t)((gr_sprites *)type)->members.slots.count;
    return gr_stamps_draw(picture);
}

static const goral_field cue_fields[] = {
    {GORAL_FIELD(goral_sprite_cue, clip, TEXT)},
    {"loop", GORAL_FIELD_REPEAT, .offset = offsetof(goral_sprite_cue, repeat)},
};

#define LOOK_FIELD(member, kind) \
    .name = #member, .type = GORAL_FIELD_##kind, .offset = offsetof(goral_sprite_desc, look.member)

static const goral_field fields[] = {
    {"file", GORAL_FIELD_SHEET, .offset = offsetof(goral_sprite_desc, sheet)},
    {GORAL_FIELD(goral_sprite_desc, clip, TEXT)},
    {"loop", GORAL_FIELD_REPEAT, .offset = offsetof(goral_sprite_desc, repeat)},
    {GORAL_OPTIONAL_FIELD(goral_sprite_desc, speed, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_sprite_desc, time, DOUBLE)},
    {GORAL_FIELD(goral_sprite_desc, paused, BOOL)},
    {GORAL_OPTIONAL_FIELD(goral_sprite_desc, frame, INT)},
    {GORAL_FIELD(goral_sprite_desc, queue, LIST), .item_fields = cue_fields,
     .item_field_count = GR_COUNT_OF(cue_fields), .item_size = sizeof(goral_sprite_cue),
     .count_offset = offsetof(goral_sprite_desc, queue_count)},
    {LOOK_FIELD(layer, INT)},
    {LOOK_FIELD(order, INT)},
    {LOOK_FIELD(sort_with_parent, BOOL)},
    {LOOK_FIELD(flip_x, BOOL)},
    {LOOK_FIELD(flip_y, BOOL)},
    {LOOK_FIELD(hidden, BOOL)},
    {LOOK_FIELD(tint, COLOR), .optional = true},
    {LOOK_FIELD(pivot, VEC2), .optional = true},
    {LOOK_FIELD(pixels_per_unit, FLOAT)},
    {LOOK_FIELD(filter, CHOICE), GR_CHOICES(gr_filter_names)},
    {LOOK_FIELD(blend, CHOICE), GR_CHOICES(gr_blend_names)},
    {LOOK_FIELD(color_key, COLOR), .optional = true},
    {LOOK_FIELD(mask, IMAGE)},
    {LOOK_FIELD(normals, SHEET)},
    {LOOK_FIELD(unlit, BOOL)},
    {LOOK_FIELD(billboard, CHOICE), GR_CHOICES(gr_billboard_names)},
};

const gr_type gr_sprite_type = {
    .name = "sprite",
    .size = sizeof(goral_sprite_desc),
    .defaults = &(const goral_sprite_desc){0},
    .fields = fields,
    .field_count = GR_COUNT_OF(fields),
    .calls =
        &(const gr_type_calls){put, describe, remove_sprite, free_sprites, undescribed, begin_step,
                               animate, prepare, draw, .refresh = gr_sprite_refresh,
                               .list_held = list_held, .before_capture = before_capture,
                               .after_restore = after_restore},
    .storage_size = sizeof(gr_sprites),
};

uint32_t gr_sprite_index(goral_scene *scene, goral_object object) {
    const gr_sprites *sprites = gr_sprites_of(scene);
    return gr_engine_member(scene, object, &sprites->type, &sprites->members);
}

bool goral_sprite_add(goral_scene *scene, goral_object object, const goral_sprite_desc *desc) {
    return gr_engine_add(scene, object, GR_SPRITE_TYPE, desc);
}

void goral_sprite_remove(goral_scene *scene, goral_object object) {
    gr_engine_remove(scene, object, GR_SPRITE_TYPE);
}
