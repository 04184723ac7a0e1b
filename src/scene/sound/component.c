// The sound component, and the sounds that a game plays with no object.
#include "base/numbers.h"
#include "scene/checks.h"
#include "scene/events.h"
#include "scene/sound/store.h"

#define GREATEST 1e12f

enum {
    MOST_SOUNDS = 256,
    LONGEST_EFFECT = 300 // seconds: a mixer decodes the whole of one
};

static const goral_field item_fields[] = {
    {.name = "file", .type = GORAL_FIELD_SOUND, .offset = offsetof(goral_object_sound, sound)},
    {GORAL_OPTIONAL_FIELD(goral_object_sound, on, CHOICE), GR_CHOICES(gr_event_type_names)},
    {GORAL_FIELD(goral_object_sound, name, TEXT)},
    {GORAL_FIELD(goral_object_sound, full_speed, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_object_sound, volume, FLOAT)},
    {GORAL_FIELD(goral_object_sound, range, FLOAT)},
    {GORAL_FIELD(goral_object_sound, centered, BOOL)},
    {GORAL_FIELD(goral_object_sound, music, BOOL)},
};

static const goral_field fields[] = {
    {GORAL_FIELD(gr_sounding, items, LIST),
     GR_ITEMS(item_fields, goral_object_sound, gr_sounding, count)}};
static const gr_table table = {fields, 1, sizeof(gr_sounding)};

static bool check_sound(const goral_object_sound *s, goral_error *error) {
    goral_sound_info info = goral_sound_get_info(s->sound);
    if (!s->sound)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "it needs a sound");
    if (!s->music && info.duration > LONGEST_EFFECT)
        return gr_fail(error, GORAL_ERROR_LIMIT,
                       "%s lasts %.0f s, and only music may last more than %d", info.path,
                       info.duration, LONGEST_EFFECT);
    if (s->on.set && (s->music || !goral_event_type_name(s->on.value)))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "%s",
                       s->music ? "music loops, and cannot be played \"on\" an event"
                                : "on is no goral_event_type");
    if (!s->on.set && (s->name || s->full_speed != 0))
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "name and full_speed are for a sound that is played \"on\" an event");
    return gr_range_check("volume", gr_value_or(s->volume, 1), 1, error) &&
           gr_range_check("range", s->range, GREATEST, error) &&
           gr_range_check("full_speed", s->full_speed, GREATEST, error);
}

static bool check(const gr_sounding *given, goral_error *error) {
    bool is_good = gr_check_array("sounds", given->items, given->count, MOST_SOUNDS, error);
    for (int32_t i = 0; is_good && i < given->count; i++)
        if (!(is_good = check_sound(&given->items[i], error)) && given->count > 1)
            gr_error_prefix(error, "sounds[%d]", i);
    return is_good;
}

static size_t size_of(gr_sounding own) {
    return (size_t)own.count * sizeof *own.items;
}

static void let_go(goral_scene *scene, gr_sounding own) {
    gr_free(&scene->allocator, own.items, size_of(own));
    gr_keeper_drop(&gr_sounds_of(scene)->keeper, &scene->allocator, own.kept);
}

static void remove_sounds(goral_scene *scene, gr_type *type, uint32_t slot) {
    let_go(scene, gr_sounding_in(scene, slot));
    gr_plain_remove(scene, type, slot);
}

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *desc,
                goral_error *error) {
    gr_keeper *keeper = &gr_sounds_of(scene)->keeper;
    gr_sounding kept = {0}, own = {0}, old = gr_sounding_in(scene, slot);
    if (!check(desc, error) ||
        !gr_keeper_take(keeper, &scene->allocator, &table, desc, &own.kept, error))
        return false;
    gr_keeper_read(keeper, own.kept, &kept);
    if (!kept.count) {
        remove_sounds(scene, type, slot);
        return true;
    }
    if ((own.items = gr_allocate(&scene->allocator, size_of(kept)))) {
        own.count = kept.count;
        memcpy(own.items, kept.items, size_of(kept));
    }
    bool is_put =
        own.items ? gr_plain_put(scene, type, slot, &own, error) : gr_out_of_memory(error);
    let_go(scene, is_put ? old : own);
    return is_put;
}

void gr_sounds_drop_played(gr_sounds *all, uint32_t count) {
    if (!count)
        return;
    for (uint32_t i = 0; i < count; i++)
        gr_shared_release(all->played.items[i].play.sound);
    all->played.count -= count;
    memmove(all->played.items, all->played.items + count, all->played.count * sizeof(gr_played));
    all->heard = 0;
}

static void begin_step(goral_scene *scene, gr_type *type) {
    gr_sounds *all = (gr_sounds *)type;
    all->has_new_events = !goral_scene_history(scene).repeating;
    if (!all->has_new_events)
        return;
    uint32_t stale = all->heard;
    while (stale < all->played.count && all->played.items[stale].has_seen_step)
        stale++;
    gr_sounds_drop_played(all, stale);
    for (uint32_t i = 0; i < all->played.count; i++)
        all->played.items[i].has_seen_step = true;
}

static void after_restore(goral_scene *scene, gr_type *type) {
    (void)scene;
    ((gr_sounds *)type)->has_new_events = false;
}

static void list_held(const gr_type *type, gr_census *census) {
    gr_keeper_list_held(&((const gr_sounds *)type)->keeper, census);
}

static void free_sounds(goral_scene *scene, gr_type *type) {
    gr_sounds *all = (gr_sounds *)type;
    gr_sounds_drop_played(all, all->played.count);
    gr_array_free(&scene->lasting, &all->played);
    gr_keeper_free(&all->keeper, &scene->allocator);
    gr_plain_free(scene, type);
}

const gr_type gr_sound_type = {
    .name = "sound",
    .size = sizeof(gr_sounding),
    .defaults = &(const gr_sounding){0},
    .fields = fields,
    .field_count = 1,
    .is_list = true,
    .calls = &(const gr_type_calls){put, gr_plain_describe, remove_sounds, .free = free_sounds,
                                    .begin_step = begin_step, .list_held = list_held,
                                    .after_restore = after_restore},
    .storage_size = sizeof(gr_sounds),
    .lasting_size = sizeof(gr_sounds) - offsetof(gr_sounds, played),
};

bool goral_sounds_add(goral_scene *scene, goral_object object, const goral_object_sound *sounds,
                      int32_t count) {
    return gr_engine_add(scene, object, GR_SOUND_TYPE,
                         &(gr_sounding){(goral_object_sound *)sounds, count, 0});
}

void goral_sounds_remove(goral_scene *scene, goral_object object) {
    gr_engine_remove(scene, object, GR_SOUND_TYPE);
}

int32_t goral_sounds_describe(const goral_scene *scene, goral_object object,
                              goral_object_sound *sounds, int32_t capacity) {
    gr_sounding own = gr_sounding_in(scene, gr_hierarchy_slot(&scene->tree, object));
    for (int32_t i = 0; sounds && i < GR_MIN(capacity, own.count); i++)
        sounds[i] = own.items[i];
    return own.count;
}

bool goral_sounds_set_volume(goral_scene *scene, goral_object object, int32_t sound, float volume) {
    const gr_plain *all = &gr_sounds_of(scene)->plain;
    if (gr_engine_member(scene, object, &all->type, &all->members) == GR_ABSENT)
        return false;
    gr_sounding own = gr_sounding_in(scene, object.index);
    if (sound < 0 || sound >= own.count)
        gr_error_set(&scene->error, GORAL_ERROR_ARGUMENT, "it has no sound %d", sound);
    else if (gr_range_check("volume", volume, 1, &scene->error)) {
        own.items[sound].volume = (goral_optional_float)GORAL_SET(volume);
        return true;
    }
    return gr_scene_report_in(scene, object.index);
}

bool goral_scene_play_sound(goral_scene *scene, const goral_sound_play *play) {
    gr_sounds *all = gr_sounds_of(scene);
    gr_played played = {play ? *play : (goral_sound_play){0}, scene->transforms.in_step};
    goral_sound_play *p = &played.play;
    p->sound = gr_shared_latest(p->sound);
    goral_object_sound same = {p->sound, .volume = p->volume, .range = p->range};
    if (!check_sound(&same, &scene->error) ||
        (p->position.set &&
         !gr_check_numbers("position", &p->position.value, 1, sizeof(goral_vec3), &scene->error)))
        return gr_scene_report(scene);
    if (goral_scene_history(scene).repeating)
        return true;
    // Those of the latest step, if it is over, come before any that wait.
    uint32_t count = all->played.count;
    if (count - all->heard >= MOST_SOUNDS &&
        all->played.items[count - MOST_SOUNDS].has_seen_step == played.has_seen_step)
        return gr_scene_fail(scene, GORAL_ERROR_LIMIT, "a step may begin %d sounds", MOST_SOUNDS);
    if (!gr_array_push(&scene->lasting, &all->played, played))
        return gr_scene_out_of_memory(scene);
    gr_shared_retain(p->sound);
    return true;
}
