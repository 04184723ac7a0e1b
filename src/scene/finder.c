// Finds objects by id, path or name.
#include "scene/finder.h"

#include "scene/names.h"

#include <stdlib.h>

static uint32_t number_of(const gr_finder *finder, const char *text, size_t length) {
    return gr_interner_find(&finder->scene->texts, text, length);
}

// "coin", "coin#1" for the second of that name, "#1" for the second of all, or "#-1" for the last.
static uint32_t find_child(const gr_finder *finder, uint32_t parent, const char *name,
                           size_t length) {
    size_t digits = length;
    while (digits && name[digits - 1] >= '0' && name[digits - 1] <= '9')
        digits--;
    bool is_numbered = digits && digits < length && name[digits - 1] == '#';
    uint32_t skip =
        digits < length ? (uint32_t)GR_MIN(strtoull(name + digits, NULL, 10), INT32_MAX) : 0;
    if (is_numbered && digits == 1)
        return gr_ask(finder, (gr_question){GR_CHILD_AT, parent, skip + 1, 0});
    if (digits == 2 && skip && strncmp(name, "#-", 2) == 0) {
        uint32_t count = gr_count_children(finder, parent);
        return gr_ask(finder,
                      (gr_question){GR_CHILD_AT, parent, skip <= count ? count + 1 - skip : 0, 0});
    }
    uint32_t slot =
        gr_ask(finder, (gr_question){GR_CHILD_NAMED, parent, number_of(finder, name, length), 0});
    return slot || !is_numbered
               ? slot
               : gr_ask(finder, (gr_question){GR_CHILD_NAMED, parent,
                                              number_of(finder, name, digits - 1), skip});
}

static uint32_t find_step(const gr_finder *finder, uint32_t from, const char *name, size_t length) {
    uint32_t child = find_child(finder, from, name, length);
    bool is_outside = finder->only && from == finder->root;
    return child || is_outside || !gr_object_note(finder->scene, from, GR_NOTE_PREFAB)
               ? child
               : gr_ask(finder,
                        (gr_question){GR_PART_ID, from, number_of(finder, name, length), 0});
}

static uint32_t find_beneath(const gr_finder *finder, uint32_t slot, const char *path) {
    for (;; path++) {
        size_t length = strcspn(path, "/");
        slot = find_step(finder, slot, path, length);
        path += length;
        if (!slot || !*path)
            return slot;
    }
}

// Few objects have notes, so this spares most searches of a whole scene two walks.
static bool may_be_an_id(const gr_finder *finder, uint32_t text) {
    const goral_scene *scene = finder->scene;
    if (finder->indexed || finder->root || finder->only)
        return true;
    for (uint32_t i = 0; i < scene->noted.slots.count; i++)
        if (scene->notes.items[i].texts[GR_NOTE_ID] == text)
            return true;
    return false;
}

static uint32_t find_by_id(const gr_finder *finder, gr_topic t, const char *text, size_t length) {
    uint32_t id = number_of(finder, text, length);
    return id && may_be_an_id(finder, id) ? gr_ask(finder, (gr_question){t, .value = id}) : 0;
}

// The text is an id, or a path that begins with one.
static uint32_t find_from_id(const gr_finder *finder, gr_topic t, const char *text) {
    size_t length = strlen(text), first = strcspn(text, "/");
    uint32_t slot = find_by_id(finder, t, text, length);
    uint32_t start = !slot && first < length ? find_by_id(finder, t, text, first) : 0;
    return start ? find_beneath(finder, start, text + first + 1) : slot;
}

uint32_t gr_finder_find(gr_finder *finder, const char *text) {
    gr_finder_count_search(finder);
    uint32_t slot = find_from_id(finder, GR_OWN_ID, text);
    slot = slot ? slot : find_beneath(finder, finder->root, text + (*text == '/'));
    slot = slot ? slot : find_from_id(finder, GR_PREFAB_ID, text);
    return slot ? slot
                : gr_ask(finder,
                         (gr_question){GR_NAME, .value = number_of(finder, text, strlen(text))});
}

// Zero unless just one has that name.
static uint32_t only_part_named(const gr_finder *finder, uint32_t placer, uint32_t name) {
    return gr_ask(finder, (gr_question){GR_PART_NAMED, placer, name, 1})
               ? 0
               : gr_ask(finder, (gr_question){GR_PART_NAMED, placer, name, 0});
}

gr_trace gr_finder_trace(const gr_finder *finder, const char *path) {
    const goral_scene *scene = finder->scene;
    size_t length = strcspn(path, "/");
    uint32_t start = path[length] ? find_by_id(finder, GR_OWN_ID, path, length) : 0;
    gr_trace trace = {.slot = start ? start : finder->root};
    bool is_exact = *path == '/', is_lost = false;
    for (path += start || is_exact ? length + 1 : 0;; path += length + 1) {
        bool is_outside = finder->only && trace.slot == finder->root;
        if (!is_lost && !is_outside &&
            gr_object_note(scene, gr_placer_of(scene, trace.slot), GR_NOTE_PREFAB))
            trace.placer = gr_placer_of(scene, trace.slot);
        length = strcspn(path, "/");
        trace.slot = is_lost ? 0 : find_step(finder, trace.slot, path, length);
        if (!trace.slot && trace.placer && !is_exact)
            trace.slot = only_part_named(finder, trace.placer, number_of(finder, path, length));
        is_lost = !trace.slot;
        if (!path[length])
            return trace;
    }
}

// A name outlasts an edit to a prefab, where a place among all its siblings would not. What has
// been added comes after a prefab's parts, so that keeps its place from the end.
static const char *step_to(const gr_finder *finder, uint32_t slot, gr_arena *arena) {
    const goral_scene *scene = finder->scene;
    uint32_t parent = scene->tree.links.items[slot].parent;
    bool is_added = !gr_object_origin(scene, slot) &&
                    gr_object_note(scene, gr_placer_of(scene, parent), GR_NOTE_PREFAB);
    const char *name = gr_interner_bytes(&scene->texts, scene->names.items[slot]);
    uint32_t rank = name ? gr_ask(finder, (gr_question){GR_RANK_OF, parent, slot, 0}) : 0;
    if (name && !strchr(name, '/') && (rank <= 1 || !is_added)) {
        name = rank > 1 ? gr_arena_format(arena, "%s#%u", name, rank - 1) : name;
        if (!name || find_child(finder, parent, name, strlen(name)) == slot)
            return name;
    }
    uint32_t place = gr_ask(finder, (gr_question){GR_PLACE_OF, parent, slot, 0});
    return is_added ? gr_arena_format(arena, "#-%u", gr_count_children(finder, parent) + 1 - place)
                    : gr_arena_format(arena, "#%u", place - 1);
}

// `is_exact` is set if the path passes a part that is not the only one of its name.
static const char *path_to(const gr_finder *finder, uint32_t slot, bool *is_exact,
                           gr_arena *arena) {
    const goral_scene *scene = finder->scene;
    bool is_part = gr_object_origin(scene, slot);
    const char *id = is_part ? gr_object_note(scene, slot, GR_NOTE_ID) : NULL;
    bool is_by_id = id && find_beneath(finder, gr_scope_of(scene, slot), id) == slot;
    uint32_t from = is_by_id ? gr_scope_of(scene, slot) : scene->tree.links.items[slot].parent;
    *is_exact |= is_by_id || (is_part && only_part_named(finder, gr_placer_of(scene, slot),
                                                         scene->names.items[slot]) != slot);
    const char *above = from == finder->root ? "" : path_to(finder, from, is_exact, arena);
    const char *step = is_by_id ? id : step_to(finder, slot, arena);
    return above && step ? gr_arena_format(arena, "%s/%s", above, step) : NULL;
}

const char *gr_finder_reference(gr_finder *finder, uint32_t slot, gr_arena *arena) {
    const char *id = gr_object_note(finder->scene, slot, GR_NOTE_ID);
    if (id && !gr_object_origin(finder->scene, slot) && gr_finder_find(finder, id) == slot)
        return id;
    // A leading slash keeps a path from being taken for an id, or for a name that has moved.
    bool is_exact = false;
    const char *path = path_to(finder, slot, &is_exact, arena);
    return path && gr_finder_find(finder, path + 1) == slot && !is_exact ? path + 1 : path;
}

goral_object goral_object_find_in(const goral_scene *scene, goral_object parent, const char *text) {
    gr_finder finder = {.scene = scene, .root = gr_hierarchy_slot(&scene->tree, parent)};
    if (!text || (!finder.root && parent.index))
        return (goral_object){0};
    return gr_hierarchy_object(&scene->tree, gr_finder_find(&finder, text));
}

goral_object goral_object_find(const goral_scene *scene, const char *text) {
    return goral_object_find_in(scene, (goral_object){0}, text);
}
