// Finds objects by id, path or name.
#include "scene/finder.h"

#include "base/spelling.h"
#include "scene/names.h"

#include <stdlib.h>

enum {
    QUESTIONS_WITHOUT_INDEX = 16
};

// Every copy of a prefab brings the same ids, so an object that no prefab made is asked for first.
typedef enum topic {
    OWN_ID,
    PREFAB_ID,
    NAME,
    CHILD_NAMED,
    CHILD_AT,
    PLACE_OF
} topic;

// The answer is the first slot in the hierarchy that fits; for PLACE_OF, a place among siblings
// from 1.
typedef struct question {
    uint32_t topic;
    uint32_t parent; // for the last three
    uint32_t value;  // a text's number, a place or a slot
} question;

// What one object is the answer to, on a topic.
static question question_for(const goral_scene *scene, topic t, uint32_t slot, uint32_t place) {
    uint32_t parent = scene->tree.links.items[slot].parent;
    switch (t) {
    case OWN_ID:
    case PREFAB_ID: {
        bool fits = (gr_object_origin(scene, slot) != 0) == (t == PREFAB_ID);
        return (question){t, 0, fits ? gr_object_note_number(scene, slot, GR_NOTE_ID) : 0};
    }
    case NAME:
    case CHILD_NAMED:
        return (question){t, t == NAME ? 0 : parent, scene->names.items[slot]};
    default:
        return (question){t, parent, t == CHILD_AT ? place : slot};
    }
}

static uint32_t first_child(const gr_finder *finder, uint32_t parent) {
    return finder->only && parent == finder->root
               ? finder->only
               : finder->scene->tree.links.items[parent].first_child;
}

static uint32_t next_sibling(const gr_finder *finder, uint32_t slot) {
    return slot == finder->only ? 0 : finder->scene->tree.links.items[slot].next;
}

static uint32_t next_beneath(const gr_finder *finder, uint32_t slot) {
    return gr_hierarchy_next(&finder->scene->tree, slot,
                             finder->only ? finder->only : finder->root);
}

static bool index_children(gr_finder *finder, uint32_t parent) {
    const goral_scene *scene = finder->scene;
    uint32_t place = 1;
    for (uint32_t slot = first_child(finder, parent); slot;
         slot = next_sibling(finder, slot), place++) {
        for (topic t = OWN_ID; t <= PLACE_OF; t++) {
            question q = question_for(scene, t, slot, place);
            if (!q.value)
                continue;
            uint32_t key = gr_interner_add(&finder->keys, &scene->allocator, &q, sizeof q);
            if (!key || !gr_array_reserve(&scene->allocator, &finder->answers, (size_t)key + 1))
                return false;
            if (!finder->answers.items[key])
                finder->answers.items[key] = t == PLACE_OF ? place : slot;
        }
        if (!index_children(finder, slot))
            return false;
    }
    return true;
}

static uint32_t walk_for(const gr_finder *finder, question q) {
    bool among_children = q.topic >= CHILD_NAMED;
    uint32_t slot = first_child(finder, among_children ? q.parent : finder->root);
    for (uint32_t place = 1; slot; place++) {
        if (question_for(finder->scene, q.topic, slot, place).value == q.value)
            return q.topic == PLACE_OF ? place : slot;
        slot = among_children ? next_sibling(finder, slot) : next_beneath(finder, slot);
    }
    return 0;
}

static uint32_t ask(const gr_finder *finder, topic t, uint32_t parent, uint32_t value) {
    question q = {t, parent, value};
    if (!value || !finder->indexed)
        return value ? walk_for(finder, q) : 0;
    uint32_t key = gr_interner_find(&finder->keys, &q, sizeof q);
    return key ? finder->answers.items[key] : 0;
}

void gr_finder_free(gr_finder *finder) {
    gr_interner_free(&finder->keys, &finder->scene->allocator);
    gr_array_free(&finder->scene->allocator, &finder->answers);
}

static uint32_t find_child(const gr_finder *finder, uint32_t parent, const char *name,
                           size_t length) {
    if (length > 1 && name[0] == '#' && strspn(name + 1, "0123456789") == length - 1) {
        unsigned long skip = strtoul(name + 1, NULL, 10);
        return ask(finder, CHILD_AT, parent, skip < UINT32_MAX ? (uint32_t)skip + 1 : 0);
    }
    return ask(finder, CHILD_NAMED, parent, gr_interner_find(&finder->scene->texts, name, length));
}

static uint32_t find_by_path(const gr_finder *finder, const char *path) {
    uint32_t slot = finder->root;
    for (path += *path == '/';; path++) {
        size_t length = strcspn(path, "/");
        slot = find_child(finder, slot, path, length);
        path += length;
        if (!slot || !*path)
            return slot;
    }
}

// Few objects have notes, so this spares most searches two walks.
static bool may_be_an_id(const gr_finder *finder, uint32_t text) {
    const goral_scene *scene = finder->scene;
    for (uint32_t i = 0; !finder->indexed && i < scene->noted.slots.count; i++)
        if (scene->notes.items[i].texts[GR_NOTE_ID] == text)
            return true;
    return finder->indexed;
}

uint32_t gr_finder_find(gr_finder *finder, const char *text) {
    // With no memory for an index, it goes on walking.
    if (finder->questions++ == QUESTIONS_WITHOUT_INDEX)
        finder->indexed = index_children(finder, finder->root);
    uint32_t number = gr_interner_find_text(&finder->scene->texts, text);
    uint32_t id = number && may_be_an_id(finder, number) ? number : 0;
    uint32_t slot = ask(finder, OWN_ID, 0, id);
    slot = slot ? slot : ask(finder, PREFAB_ID, 0, id);
    slot = slot ? slot : find_by_path(finder, text);
    return slot ? slot : ask(finder, NAME, 0, number);
}

const char *gr_finder_nearest(const gr_finder *finder, const char *text) {
    const goral_scene *scene = finder->scene;
    gr_nearest nearest = {.word = strrchr(text, '/') ? strrchr(text, '/') + 1 : text};
    for (uint32_t slot = first_child(finder, finder->root); slot; slot = next_beneath(finder, slot))
        if (scene->names.items[slot])
            gr_nearest_offer(&nearest, gr_interner_bytes(&scene->texts, scene->names.items[slot]));
    return nearest.best;
}

static const char *exact_path(const gr_finder *finder, uint32_t slot, gr_arena *arena) {
    const goral_scene *scene = finder->scene;
    uint32_t parent = scene->tree.links.items[slot].parent;
    const char *above = parent == finder->root ? "" : exact_path(finder, parent, arena);
    if (!above)
        return NULL;
    const char *name = gr_interner_bytes(&scene->texts, scene->names.items[slot]);
    if (name && !strchr(name, '/') && find_child(finder, parent, name, strlen(name)) == slot)
        return gr_arena_format(arena, "%s/%s", above, name);
    return gr_arena_format(arena, "%s/#%u", above, ask(finder, PLACE_OF, parent, slot) - 1);
}

const char *gr_finder_reference(gr_finder *finder, uint32_t slot, gr_arena *arena) {
    const char *id = gr_object_note(finder->scene, slot, GR_NOTE_ID);
    if (id && gr_finder_find(finder, id) == slot)
        return id;
    // The leading slash stays only if the path would otherwise be taken for an id.
    const char *path = exact_path(finder, slot, arena);
    return path && gr_finder_find(finder, path + 1) == slot ? path + 1 : path;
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
