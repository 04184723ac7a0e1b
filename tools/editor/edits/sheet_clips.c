// Edits a sheet's clips. A clip's list in the file may name frames that are gone, so a place in the
// sheet is not always the same position in that list.
#include "edits/sheet_keys.h"

#include <string.h>

const char *const ed_direction_names[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};

typedef struct entry {
    json_t *record;
    const goral_sprite_clip *plain; // null for a clip that the edits made
} entry;

static json_t *all_records(ed_sheet *s) {
    return ed_object_in(ed_sheet_edits(s), "clips");
}

static json_t *key_of(const ed_sheet *s, int32_t clip) {
    json_t *keys = ed_clip_keys(s), *key = json_incref(json_array_get(keys, (size_t)clip));
    json_decref(keys);
    return key;
}

static const goral_sprite_clip *plain_clip(const ed_sheet *s, const char *key) {
    return goral_sheet_clip(s->plain, goral_sheet_find_clip(s->plain, key));
}

static entry entry_of(ed_sheet *s, int32_t clip) {
    json_t *key = key_of(s, clip);
    entry e = {ed_object_in(all_records(s), ed_text(key)), plain_clip(s, ed_text(key))};
    json_decref(key);
    return e;
}

static bool is_free_key(ed_sheet *s, const char *key) {
    return !plain_clip(s, key) && !json_object_get(all_records(s), key);
}

// ---- Whole clips

void ed_sheet_add_listed_clip(ed_sheet *s, const char *name, json_t *frames) {
    json_t *key = json_string(name);
    for (int32_t i = 2;
         !is_free_key(s, ed_text(key)) || goral_sheet_find_clip(s->sheet, ed_text(key)) >= 0; i++) {
        json_decref(key);
        key = json_sprintf("%s (%d)", name, i);
    }
    json_object_set_new(all_records(s), ed_text(key), json_pack("{so}", "frames", frames));
    json_decref(key);
}

void ed_sheet_add_clip(ed_sheet *s, const char *name, const int32_t *frames, int32_t count) {
    json_t *list = json_array();
    for (int32_t i = 0; i < count; i++)
        json_array_append_new(list, ed_frame_key(s, frames[i]));
    ed_sheet_add_listed_clip(s, name, list);
}

// A null `to` takes the key out of the order.
static void change_order(ed_sheet *s, const char *key, const char *to) {
    json_t *order = json_object_get(ed_sheet_edits(s), "order");
    for (size_t i = json_array_size(order); i-- > 0;)
        if (strcmp(ed_text(json_array_get(order, i)), key) == 0)
            (void)(to ? json_array_set_new(order, i, json_string(to))
                      : json_array_remove(order, i));
}

static void remove_key(ed_sheet *s, const char *key) {
    change_order(s, key, NULL);
    if (plain_clip(s, key))
        json_object_set_new(all_records(s), key, json_pack("{sb}", "removed", true));
    else
        json_object_del(all_records(s), key);
}

void ed_sheet_remove_clip(ed_sheet *s, int32_t clip) {
    json_t *key = key_of(s, clip);
    remove_key(s, ed_text(key));
    json_decref(key);
}

// The record keeps its place among the others, which is its clip's place too.
static void change_key(ed_sheet *s, const char *from, const char *to) {
    json_t *renamed = json_object(), *record;
    const char *key;
    json_object_foreach (all_records(s), key, record) {
        json_object_set(renamed, strcmp(key, from) == 0 ? to : key, record);
    }
    json_object_set_new(ed_sheet_edits(s), "clips", renamed);
    change_order(s, from, to);
}

bool ed_sheet_name_clip(ed_sheet *s, int32_t clip, const char *name) {
    int32_t namesake = goral_sheet_find_clip(s->sheet, name);
    if (!*name || *name == '#' || (namesake >= 0 && namesake != clip))
        return ed_fail(&s->document->error, "A clip needs a name of its own, with no # in front");
    json_t *key = key_of(s, clip);
    entry e = entry_of(s, clip);
    json_object_del(e.record, "name");
    if (!e.plain && is_free_key(s, name))
        change_key(s, ed_text(key), name);
    else if (strcmp(name, ed_text(key)) != 0)
        json_object_set_new(e.record, "name", json_string(name));
    ed_drop_if_empty(all_records(s), ed_text(key));
    json_decref(key);
    return true;
}

static void move_item(json_t *array, size_t from, size_t to) {
    json_t *item = json_incref(json_array_get(array, from));
    json_array_remove(array, from);
    json_array_insert_new(array, to, item);
}

bool ed_sheet_move_clip(ed_sheet *s, int32_t clip, int32_t to) {
    const char *name = goral_sheet_clip(s->sheet, clip)->name;
    for (int32_t i = ED_MIN(clip, to); i <= ED_MAX(clip, to); i++)
        if (i != clip && strcmp(goral_sheet_clip(s->sheet, i)->name, name) == 0)
            return ed_fail(&s->document->error, "Two clips are named \"%s\"; rename one first",
                           name);
    json_t *keys = ed_clip_keys(s);
    move_item(keys, (size_t)clip, (size_t)to);
    json_object_set_new(ed_sheet_edits(s), "order", keys);
    return true;
}

void ed_sheet_set_direction(ed_sheet *s, int32_t clip, goral_direction direction) {
    json_object_set_new(entry_of(s, clip).record, "direction",
                        json_string(ed_direction_names[direction]));
}

void ed_sheet_set_repeat(ed_sheet *s, int32_t clip, int32_t passes) {
    json_object_set_new(entry_of(s, clip).record, "repeat", json_integer(passes));
}

void ed_sheet_set_fps(ed_sheet *s, int32_t clip, double fps) {
    json_object_set_new(entry_of(s, clip).record, "fps", ed_number(fps));
}

// ---- A clip's frames and events. The source's lists are copied when they are first changed.

static json_t *frames_of(const ed_sheet *s, entry e) {
    bool is_listed = json_is_array(json_object_get(e.record, "frames"));
    json_t *frames = ed_array_in(e.record, "frames");
    for (int32_t i = 0; !is_listed && e.plain && i < e.plain->index_count; i++)
        json_array_append_new(frames, ed_frame_key(s, e.plain->indices[i]));
    return frames;
}

static json_t *events_of(entry e, bool always) {
    if (json_is_array(json_object_get(e.record, "events")) ||
        !(always || (e.plain && e.plain->event_count)))
        return json_object_get(e.record, "events");
    json_t *events = ed_array_in(e.record, "events");
    for (int32_t i = 0; e.plain && i < e.plain->event_count; i++)
        json_array_append_new(events, json_pack("{siss}", "frame", e.plain->events[i].frame, "name",
                                                e.plain->events[i].name));
    return events;
}

static int32_t position_of(const ed_sheet *s, entry e, int32_t place) {
    const json_t *frames = json_object_get(e.record, "frames");
    int32_t position = 0;
    for (; (size_t)position < json_array_size(frames); position++)
        if (goral_sheet_find_frame(s->plain, ed_text(json_array_get(frames, (size_t)position))) >=
                0 &&
            place-- == 0)
            break;
    return json_is_array(frames) ? position : place;
}

static int32_t position_of_event(const json_t *event) {
    return (int32_t)json_number_value(json_object_get(event, "frame"));
}

// A frame has left `from` and come to `to`. Either may be -1.
static void move_events(entry e, int32_t from, int32_t to) {
    json_t *events = events_of(e, false);
    for (size_t i = json_array_size(events); i-- > 0;) {
        int32_t old = position_of_event(json_array_get(events, i));
        int32_t at = old - (from >= 0 && old > from);
        at = old == from ? to : at + (to >= 0 && at >= to);
        if (at < 0)
            json_array_remove(events, i);
        else
            json_object_set_new(json_array_get(events, i), "frame", json_integer(at));
    }
}

void ed_sheet_insert(ed_sheet *s, int32_t clip, int32_t place, int32_t frame) {
    entry e = entry_of(s, clip);
    json_t *frames = frames_of(s, e);
    int32_t position = position_of(s, e, place);
    json_array_insert_new(frames, (size_t)position, ed_frame_key(s, frame));
    move_events(e, -1, position);
}

void ed_sheet_take_out(ed_sheet *s, int32_t clip, int32_t place) {
    if (goral_sheet_clip(s->sheet, clip)->index_count == 1) {
        ed_sheet_remove_clip(s, clip);
        return;
    }
    entry e = entry_of(s, clip);
    json_t *frames = frames_of(s, e);
    int32_t position = position_of(s, e, place);
    json_array_remove(frames, (size_t)position);
    move_events(e, position, -1);
}

void ed_sheet_move(ed_sheet *s, int32_t clip, int32_t place, int32_t to) {
    entry e = entry_of(s, clip);
    json_t *frames = frames_of(s, e);
    int32_t from = position_of(s, e, place), position = position_of(s, e, to);
    move_item(frames, (size_t)from, (size_t)position);
    move_events(e, from, position);
}

void ed_sheet_unlist(ed_sheet *s, int32_t frame) {
    const char *key;
    json_t *record;
    void *next;
    json_object_foreach_safe(all_records(s), next, key, record) {
        json_t *frames = json_object_get(record, "frames");
        size_t before = json_array_size(frames);
        for (size_t i = before; i-- > 0;)
            if (goral_sheet_find_frame(s->plain, ed_text(json_array_get(frames, i))) == frame) {
                json_array_remove(frames, i);
                move_events((entry){record, plain_clip(s, key)}, (int32_t)i, -1);
            }
        if (before && !json_array_size(frames))
            remove_key(s, key);
    }
}

void ed_sheet_set_event(ed_sheet *s, int32_t clip, int32_t place, int32_t event, const char *name) {
    entry e = entry_of(s, clip);
    json_t *events = events_of(e, true);
    int32_t position = position_of(s, e, place);
    for (size_t i = 0; i < json_array_size(events); i++)
        if (position_of_event(json_array_get(events, i)) == position && event-- == 0) {
            (void)(name ? json_object_set_new(json_array_get(events, i), "name", json_string(name))
                        : json_array_remove(events, i));
            return;
        }
    if (name)
        json_array_append_new(events, json_pack("{siss}", "frame", position, "name", name));
}
