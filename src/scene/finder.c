// Finds objects by id, path or name.
#include "scene/finder.h"

#include "base/spelling.h"
#include "scene/names.h"

#include <stdlib.h>

enum {
    QUESTIONS_WITHOUT_INDEX = 16
};

// Every copy of a prefab brings the same ids, so an object that no prefab made is asked for first.
// A *part* is one that a prefab made, and is asked for within the object that placed it.
typedef enum topic {
    OWN_ID,
    PREFAB_ID,
    NAME,
    PART_ID,
    PART_NAMED,
    CHILD_NAMED,
    CHILD_AT,
    PLACE_OF, // among its siblings
    RANK_OF   // among those of them that have its name
} topic;

// The answer is a slot or, for the last two topics, a number from 1.
typedef struct question {
    uint32_t topic;
    uint32_t within; // from PART_ID on
    uint32_t value;  // a text's number, a place or a slot
    uint32_t rank;   // of a part or child by name: how many that fit come before it
} question;

// As a rank in the index, it asks how many fit.
#define TALLY UINT32_MAX

static uint32_t placer_of(const goral_scene *scene, uint32_t slot) {
    while (gr_object_origin(scene, slot))
        slot = scene->tree.links.items[slot].parent;
    return slot;
}

// What one object is an answer to, on a topic. The value is zero if it is to none.
static question question_for(const goral_scene *scene, topic t, uint32_t slot, uint32_t place) {
    uint32_t parent = scene->tree.links.items[slot].parent, name = scene->names.items[slot];
    if (t >= CHILD_NAMED)
        return (question){t, parent, t == CHILD_NAMED ? name : t == CHILD_AT ? place : slot, 0};
    if (t == NAME)
        return (question){t, 0, name, 0};
    if ((gr_object_origin(scene, slot) == 0) != (t == OWN_ID))
        return (question){0};
    uint32_t value = t == PART_NAMED ? name : gr_object_note_number(scene, slot, GR_NOTE_ID);
    return (question){t, value && t >= PART_ID ? placer_of(scene, slot) : 0, value, 0};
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

// Zero until it is filled in, and null if out of memory.
static uint32_t *answer_to(gr_finder *finder, question q) {
    const goral_allocator *allocator = &finder->scene->allocator;
    uint32_t key = gr_interner_add(&finder->keys, allocator, &q, sizeof q);
    return key && gr_array_reserve(allocator, &finder->answers, (size_t)key + 1)
               ? &finder->answers.items[key]
               : NULL;
}

static bool index_object(gr_finder *finder, uint32_t slot, uint32_t place) {
    uint32_t rank = 0;
    for (topic t = OWN_ID; t <= RANK_OF; t++) {
        question q = question_for(finder->scene, t, slot, place);
        if (q.value && (t == PART_NAMED || t == CHILD_NAMED)) {
            uint32_t *tally = answer_to(finder, (question){t, q.within, q.value, TALLY});
            if (!tally)
                return false;
            rank = q.rank = (*tally)++;
        }
        if (!q.value || (t == RANK_OF && !rank))
            continue;
        uint32_t *answer = answer_to(finder, q);
        if (!answer)
            return false;
        if (!*answer)
            *answer = t == PLACE_OF ? place : t == RANK_OF ? rank + 1 : slot;
    }
    return true;
}

static bool index_children(gr_finder *finder, uint32_t parent) {
    uint32_t place = 1;
    for (uint32_t slot = first_child(finder, parent); slot; slot = next_sibling(finder, slot))
        if (!index_object(finder, slot, place++) || !index_children(finder, slot))
            return false;
    return true;
}

static uint32_t walk_for(const gr_finder *finder, question q) {
    const uint32_t *names = finder->scene->names.items;
    bool among_children = q.topic >= CHILD_NAMED;
    uint32_t slot = first_child(finder, among_children ? q.within : finder->root);
    for (uint32_t place = 1; slot;) {
        question own = question_for(finder->scene, q.topic, slot, place);
        if (own.value == q.value && own.within == q.within && q.rank-- == 0)
            return q.topic >= PLACE_OF ? place : slot;
        place += q.topic != RANK_OF || names[slot] == names[q.value];
        slot = among_children ? next_sibling(finder, slot) : next_beneath(finder, slot);
    }
    return 0;
}

static uint32_t ask(const gr_finder *finder, question q) {
    if (!q.value || !finder->indexed)
        return q.value ? walk_for(finder, q) : 0;
    uint32_t key = gr_interner_find(&finder->keys, &q, sizeof q);
    return key ? finder->answers.items[key] : 0;
}

void gr_finder_free(gr_finder *finder) {
    gr_interner_free(&finder->keys, &finder->scene->allocator);
    gr_array_free(&finder->scene->allocator, &finder->answers);
}

static uint32_t number_of(const gr_finder *finder, const char *text, size_t length) {
    return gr_interner_find(&finder->scene->texts, text, length);
}

// "coin", "coin#1" for the second of that name, or "#1" for the second of all.
static uint32_t find_child(const gr_finder *finder, uint32_t parent, const char *name,
                           size_t length) {
    size_t digits = length;
    while (digits && name[digits - 1] >= '0' && name[digits - 1] <= '9')
        digits--;
    bool is_numbered = digits && digits < length && name[digits - 1] == '#';
    uint32_t skip =
        is_numbered ? (uint32_t)GR_MIN(strtoull(name + digits, NULL, 10), TALLY - 1) : 0;
    if (is_numbered && digits == 1)
        return ask(finder, (question){CHILD_AT, parent, skip + 1, 0});
    uint32_t slot =
        ask(finder, (question){CHILD_NAMED, parent, number_of(finder, name, length), 0});
    return slot || !is_numbered
               ? slot
               : ask(finder,
                     (question){CHILD_NAMED, parent, number_of(finder, name, digits - 1), skip});
}

static uint32_t find_beneath(const gr_finder *finder, uint32_t slot, const char *path) {
    for (;; path++) {
        size_t length = strcspn(path, "/");
        uint32_t child = find_child(finder, slot, path, length);
        if (!child && gr_object_note(finder->scene, slot, GR_NOTE_PREFAB))
            child = ask(finder, (question){PART_ID, slot, number_of(finder, path, length), 0});
        slot = child;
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

static uint32_t find_by_id(const gr_finder *finder, const char *text, size_t length) {
    uint32_t id = number_of(finder, text, length);
    id = id && may_be_an_id(finder, id) ? id : 0;
    uint32_t slot = ask(finder, (question){OWN_ID, .value = id});
    return slot ? slot : ask(finder, (question){PREFAB_ID, .value = id});
}

uint32_t gr_finder_find(gr_finder *finder, const char *text) {
    // With no memory for an index, it goes on walking.
    if (finder->questions++ == QUESTIONS_WITHOUT_INDEX)
        finder->indexed = index_children(finder, finder->root);
    size_t length = strlen(text), first = strcspn(text, "/");
    uint32_t slot = find_by_id(finder, text, length);
    uint32_t start = !slot && first < length ? find_by_id(finder, text, first) : 0;
    slot = start ? find_beneath(finder, start, text + first + 1) : slot;
    slot = slot ? slot : find_beneath(finder, finder->root, text + (*text == '/'));
    return slot ? slot : ask(finder, (question){NAME, .value = number_of(finder, text, length)});
}

gr_trace gr_finder_trace(const gr_finder *finder, const char *path) {
    const goral_scene *scene = finder->scene;
    size_t length = strcspn(path, "/");
    uint32_t start = path[length] ? find_by_id(finder, path, length) : 0;
    gr_trace trace = {.slot = start ? start : finder->root};
    bool is_lost = false;
    for (path += start || *path == '/' ? length + 1 : 0;; path += length + 1) {
        bool is_outside = finder->only && trace.slot == finder->root;
        if (!is_lost && !is_outside &&
            gr_object_note(scene, placer_of(scene, trace.slot), GR_NOTE_PREFAB))
            trace.placer = placer_of(scene, trace.slot);
        length = strcspn(path, "/");
        trace.slot = is_lost ? 0 : find_child(finder, trace.slot, path, length);
        question part = {PART_NAMED, trace.placer, number_of(finder, path, length), 1};
        if (!trace.slot && trace.placer && !ask(finder, part))
            trace.slot = ask(finder, (question){PART_NAMED, part.within, part.value, 0});
        is_lost = !trace.slot;
        if (!path[length])
            return trace;
    }
}

const char *gr_finder_nearest(const gr_finder *finder, const char *text) {
    const goral_scene *scene = finder->scene;
    gr_nearest nearest = {.word = strrchr(text, '/') ? strrchr(text, '/') + 1 : text};
    for (uint32_t slot = first_child(finder, finder->root); slot; slot = next_beneath(finder, slot))
        if (scene->names.items[slot])
            gr_nearest_offer(&nearest, gr_interner_bytes(&scene->texts, scene->names.items[slot]));
    return nearest.best;
}

// A name outlasts an edit to a prefab, where a place among all its siblings would not.
static const char *step_to(const gr_finder *finder, uint32_t slot, gr_arena *arena) {
    const goral_scene *scene = finder->scene;
    uint32_t parent = scene->tree.links.items[slot].parent;
    const char *name = gr_interner_bytes(&scene->texts, scene->names.items[slot]);
    if (name && !strchr(name, '/')) {
        uint32_t rank = ask(finder, (question){RANK_OF, parent, slot, 0});
        name = rank > 1 ? gr_arena_format(arena, "%s#%u", name, rank - 1) : name;
        if (!name || find_child(finder, parent, name, strlen(name)) == slot)
            return name;
    }
    return gr_arena_format(arena, "#%u", ask(finder, (question){PLACE_OF, parent, slot, 0}) - 1);
}

static const char *exact_path(const gr_finder *finder, uint32_t slot, gr_arena *arena) {
    const goral_scene *scene = finder->scene;
    const char *id = gr_object_note(scene, slot, GR_NOTE_ID);
    uint32_t placer = placer_of(scene, slot);
    bool is_by_id =
        id && placer != slot && placer != finder->root && find_beneath(finder, placer, id) == slot;
    uint32_t from = is_by_id ? placer : scene->tree.links.items[slot].parent;
    const char *above = from == finder->root ? "" : exact_path(finder, from, arena);
    const char *step = is_by_id ? id : step_to(finder, slot, arena);
    return above && step ? gr_arena_format(arena, "%s/%s", above, step) : NULL;
}

const char *gr_finder_reference(gr_finder *finder, uint32_t slot, gr_arena *arena) {
    const char *id = gr_object_note(finder->scene, slot, GR_NOTE_ID);
    uint32_t placer = placer_of(finder->scene, slot);
    if (id && (placer == slot || placer == finder->root) && gr_finder_find(finder, id) == slot)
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
