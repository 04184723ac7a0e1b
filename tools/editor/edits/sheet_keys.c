// Keys for frames and clips.
#include "edits/sheet_keys.h"

#include <string.h>

json_t *ed_sheet_edits(ed_sheet *s) {
    ed_document_touch(s->document);
    return ed_object_in(s->document->json, "edits");
}

static bool finds(const ed_sheet *s, const json_t *key, int32_t frame) {
    return goral_sheet_find_frame(s->plain, ed_text(key)) == frame;
}

// Aseprite numbers frames through the whole sprite, so one more in "idle" renames all of "run".
// A place in a clip outlasts that. A name such as "run_03" does better still.
json_t *ed_frame_key(const ed_sheet *s, int32_t frame) {
    const char *name = goral_sheet_frame(s->plain, frame)->name;
    bool is_unique = goral_sheet_find_frame(s->plain, name) == frame;
    for (int32_t i = 0; i < goral_sheet_clip_count(s->plain); i++) {
        const goral_sprite_clip *clip = goral_sheet_clip(s->plain, i);
        for (int32_t place = 0; place < clip->index_count; place++) {
            if (clip->indices[place] != frame)
                continue;
            if (is_unique && (strstr(name, clip->name) || strcmp(clip->name, "default") == 0))
                return json_string(name);
            json_t *key = json_sprintf("%s#%d", clip->name, place);
            if (finds(s, key, frame))
                return key;
            json_decref(key);
        }
    }
    return is_unique ? json_string(name) : json_sprintf("#%d", frame);
}

static bool lists_a_frame(const ed_sheet *s, const json_t *frames) {
    for (size_t i = 0; i < json_array_size(frames); i++)
        if (!finds(s, json_array_get(frames, i), -1))
            return true;
    return false;
}

// Files the key under the name that its clip now has, if that clip is in the sheet.
static void offer(const ed_sheet *s, json_t *by_name, json_t *key, const json_t *edit,
                  const goral_sprite_clip *plain) {
    const json_t *frames = json_object_get(edit, "frames"), *name = json_object_get(edit, "name");
    if (!json_is_true(json_object_get(edit, "removed")) &&
        (json_is_array(frames) ? lists_a_frame(s, frames) : plain != NULL))
        json_array_append(ed_array_in(by_name, json_is_string(name) ? ed_text(name)
                                               : plain              ? plain->name
                                                                    : ed_text(key)),
                          key);
    json_decref(key);
}

json_t *ed_clip_keys(const ed_sheet *s) {
    json_t *edits = json_object_get(json_object_get(s->document->json, "edits"), "clips");
    json_t *by_name = json_object(), *keys = json_array(), *edit;
    for (int32_t i = 0; i < goral_sheet_clip_count(s->plain); i++) {
        const goral_sprite_clip *clip = goral_sheet_clip(s->plain, i);
        json_t *key = json_sprintf("#%d", i);
        if (goral_sheet_find_clip(s->plain, clip->name) == i &&
            !json_object_get(edits, ed_text(key)))
            json_string_set(key, clip->name);
        offer(s, by_name, key, json_object_get(edits, ed_text(key)), clip);
    }
    const char *key;
    json_object_foreach (edits, key, edit) {
        if (goral_sheet_find_clip(s->plain, key) < 0)
            offer(s, by_name, json_string(key), edit, NULL);
    }
    for (int32_t i = 0; i < goral_sheet_clip_count(s->sheet); i++) {
        const char *name = goral_sheet_clip(s->sheet, i)->name;
        json_t *namesakes = json_object_get(by_name, name);
        json_array_append_new(keys, json_array_size(namesakes)
                                        ? json_incref(json_array_get(namesakes, 0))
                                        : json_string(name));
        json_array_remove(namesakes, 0);
    }
    json_decref(by_name);
    return keys;
}
