// Keeps unknown keys from a load to a save.
#include "assets/scene/unknown.h"

#include "base/hash.h"
#include "scene/names.h"

#include <stdio.h>
#include <stdlib.h>

bool gr_warn_once(goral_scene *scene, gr_json at, const char *problem, const char *nearest) {
    uint64_t subject = gr_hash_text(gr_hash_text(gr_hash_text(0, at.file->path), at.key), problem);
    if (gr_interner_find(&scene->warnings, &subject, sizeof subject))
        return true;
    if (nearest)
        gr_json_warn(at, "%s; the nearest is \"%s\"", problem, nearest);
    else
        gr_json_warn(at, "%s", problem);
    return gr_interner_add(&scene->warnings, &scene->allocator, &subject, sizeof subject) ||
           gr_out_of_memory(at.file->error);
}

bool gr_unknown_keep(json_t **kept, gr_json at, const gr_json *from) {
    json_t *entry = json_pack("[O?]", at.value);
    int failed = 0;
    for (const gr_json *step = &at; step->value != from->value; step = step->parent)
        failed |= json_array_insert_new(
            entry, 0, step->key ? json_string(step->key) : json_integer((json_int_t)step->index));
    *kept = *kept ? *kept : json_array();
    failed |= json_array_append_new(*kept, entry);
    return !failed || gr_out_of_memory(at.file->error);
}

const char *gr_unknown_take(const char *earlier, json_t **kept, gr_arena *arena) {
    json_t *all = earlier ? json_loads(earlier, 0, NULL) : json_array();
    size_t size = json_array_extend(all, *kept) == 0 ? json_dumpb(all, NULL, 0, JSON_COMPACT) : 0;
    char *text = size ? gr_arena_allocate(arena, size + 1, 1) : NULL;
    if (text && json_dumpb(all, text, size, JSON_COMPACT) != size)
        text = NULL;
    json_decref(all);
    json_decref(*kept);
    *kept = NULL;
    return text;
}

// Whether the entry lies inside a component, or is for a prefab, that the object does not have.
static bool is_orphan(const json_t *entry, const goral_scene *scene, uint32_t slot) {
    const char *first = json_string_value(json_array_get(entry, 0));
    if (slot && strcmp(first, "overrides") == 0)
        return !gr_object_note(scene, slot, GR_NOTE_PREFAB);
    bool is_engine = strcmp(first, "behaviours") != 0 && strcmp(first, "components") != 0;
    size_t name_at = is_engine ? 0 : 1;
    if (json_array_size(entry) <= name_at + 2)
        return false;
    const char *name = json_string_value(json_array_get(entry, name_at));
    for (uint32_t i = 0; i < scene->types.count; i++) {
        const gr_type *type = scene->types.items[i];
        gr_description room;
        if (type->name && (type->kind == GR_TYPE_ENGINE) == is_engine &&
            strcmp(type->name, name) == 0)
            return !type->calls->describe(scene, type, slot, &room);
    }
    return false;
}

// Makes the objects on the way. An item of a list that is gone takes its keys with it.
static bool restore(json_t *into, json_t *entry) {
    size_t last = json_array_size(entry) - 2;
    for (size_t i = 0; i <= last && into; i++) {
        json_t *step = json_array_get(entry, i);
        const char *key = json_string_value(step);
        bool before_index = i < last && !json_is_string(json_array_get(entry, i + 1));
        if (key && json_is_object(into) && !json_object_get(into, key) && !before_index &&
            json_object_set_new(into, key,
                                i < last ? json_object()
                                         : json_incref(json_array_get(entry, last + 1))) != 0)
            return false;
        into = key ? json_object_get(into, key)
                   : json_array_get(into, (size_t)json_integer_value(step));
    }
    return true;
}

// Adds an entry's steps to a tree of objects. `is_new` is set unless all were there.
static bool add_steps(json_t *tree, const json_t *entry, bool *is_new) {
    for (size_t i = 0; tree && i + 1 < json_array_size(entry); i++) {
        const json_t *step = json_array_get(entry, i);
        char index[24];
        (void)snprintf(index, sizeof index, "%" JSON_INTEGER_FORMAT, json_integer_value(step));
        const char *key = json_is_string(step) ? json_string_value(step) : index;
        *is_new = !json_object_get(tree, key);
        if (*is_new)
            json_object_set_new(tree, key, json_object());
        tree = json_object_get(tree, key);
    }
    return tree != NULL;
}

// Makes null each entry at or beneath which there is a later one.
static bool drop_overridden(json_t *entries) {
    json_t *later = json_object();
    bool whole = true;
    for (size_t i = json_array_size(entries); whole && i-- > 0;) {
        bool is_new = false;
        whole = add_steps(later, json_array_get(entries, i), &is_new);
        if (!is_new)
            json_array_set_new(entries, i, json_null());
    }
    json_decref(later);
    return whole;
}

// In a set of entries, which is an object with their texts for keys. If `add`, it is put there.
static bool look_up(json_t *set, const json_t *entry, bool add, bool *found) {
    char *key = json_dumps(entry, JSON_COMPACT | JSON_SORT_KEYS);
    *found = json_object_get(set, key) != NULL;
    bool whole = key && (!add || json_object_set_new(set, key, json_true()) == 0);
    free(key);
    return whole;
}

bool gr_unknown_restore(json_t *into, const char *text, const char *inherited,
                        const goral_scene *scene, uint32_t slot) {
    if (!text)
        return true;
    json_t *entries = json_loads(text, 0, NULL);
    json_t *inherited_entries = json_loads(inherited ? inherited : "[]", 0, NULL);
    json_t *set = json_object();
    bool had_fog = json_object_get(into, "fog");
    bool whole = entries && inherited_entries && drop_overridden(entries), is_inherited = false;
    for (size_t i = 0; whole && i < json_array_size(inherited_entries); i++)
        whole = look_up(set, json_array_get(inherited_entries, i), true, &is_inherited);
    for (size_t i = 0; whole && i < json_array_size(entries); i++) {
        json_t *entry = json_array_get(entries, i);
        whole = json_is_null(entry) ||
                (look_up(set, entry, false, &is_inherited) &&
                 (is_inherited || is_orphan(entry, scene, slot) || restore(into, entry)));
    }
    // A file's fog is linear unless it says otherwise, even if it is there only for these keys.
    json_t *fog = slot || had_fog ? NULL : json_object_get(into, "fog");
    whole = whole && (!fog || json_object_set_new(fog, "mode", json_string("none")) == 0);
    json_decref(entries);
    json_decref(inherited_entries);
    json_decref(set);
    return whole;
}
