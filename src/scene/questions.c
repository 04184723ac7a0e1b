// Answers by a walk of the hierarchy or, once many have been asked, from an index.
#include "scene/questions.h"

#include "base/spelling.h"
#include "scene/names.h"

enum {
    SEARCHES_WITHOUT_INDEX = 16
};

// As a rank in the index, it asks how many fit.
#define TALLY UINT32_MAX

uint32_t gr_placer_of(const goral_scene *scene, uint32_t slot) {
    while (gr_object_origin(scene, slot))
        slot = scene->tree.links.items[slot].parent;
    return slot;
}

uint32_t gr_scope_of(const goral_scene *scene, uint32_t slot) {
    do
        slot = scene->tree.links.items[slot].parent;
    while (gr_object_origin(scene, slot) && !gr_object_note(scene, slot, GR_NOTE_PREFAB));
    return slot;
}

// What one object is an answer to, on a topic. The value is zero if it is to none.
static gr_question question_for(const goral_scene *scene, gr_topic t, uint32_t slot,
                                uint32_t place) {
    uint32_t parent = scene->tree.links.items[slot].parent, name = scene->names.items[slot];
    if (t >= GR_CHILD_NAMED)
        return (gr_question){t, parent,
                             t == GR_CHILD_NAMED ? name
                             : t == GR_CHILD_AT  ? place
                                                 : slot,
                             0};
    if (t == GR_NAME)
        return (gr_question){t, 0, name, 0};
    if ((gr_object_origin(scene, slot) == 0) != (t == GR_OWN_ID))
        return (gr_question){0};
    uint32_t value = t == GR_PART_NAMED ? name : gr_object_note_number(scene, slot, GR_NOTE_ID);
    uint32_t within =
        !value || t < GR_PART_ID ? 0 : (t == GR_PART_ID ? gr_scope_of : gr_placer_of)(scene, slot);
    return (gr_question){t, within, value, 0};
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
static uint32_t *answer_to(gr_finder *finder, gr_question q) {
    const goral_allocator *allocator = &finder->scene->allocator;
    uint32_t key = gr_interner_add(&finder->keys, allocator, &q, sizeof q);
    return key && gr_array_reserve(allocator, &finder->answers, (size_t)key + 1)
               ? &finder->answers.items[key]
               : NULL;
}

static bool index_object(gr_finder *finder, uint32_t slot, uint32_t place) {
    uint32_t rank = 0;
    for (gr_topic t = GR_OWN_ID; t <= GR_RANK_OF; t++) {
        gr_question q = question_for(finder->scene, t, slot, place);
        if (q.value && (t == GR_PART_NAMED || t == GR_CHILD_NAMED)) {
            uint32_t *tally = answer_to(finder, (gr_question){t, q.within, q.value, TALLY});
            if (!tally)
                return false;
            rank = q.rank = (*tally)++;
        }
        if (!q.value || (t == GR_RANK_OF && !rank))
            continue;
        uint32_t *answer = answer_to(finder, q);
        if (!answer)
            return false;
        if (!*answer)
            *answer = t == GR_PLACE_OF ? place : t == GR_RANK_OF ? rank + 1 : slot;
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

static uint32_t walk_for(const gr_finder *finder, gr_question q) {
    const uint32_t *names = finder->scene->names.items;
    bool among_children = q.topic >= GR_CHILD_NAMED;
    uint32_t slot = first_child(finder, among_children ? q.within : finder->root);
    for (uint32_t place = 1; slot;) {
        gr_question own = question_for(finder->scene, q.topic, slot, place);
        if (own.value == q.value && own.within == q.within && q.rank-- == 0)
            return q.topic >= GR_PLACE_OF ? place : slot;
        place += q.topic != GR_RANK_OF || names[slot] == names[q.value];
        slot = among_children ? next_sibling(finder, slot) : next_beneath(finder, slot);
    }
    return 0;
}

uint32_t gr_ask(const gr_finder *finder, gr_question q) {
    if (!q.value || !finder->indexed)
        return q.value ? walk_for(finder, q) : 0;
    uint32_t key = gr_interner_find(&finder->keys, &q, sizeof q);
    return key ? finder->answers.items[key] : 0;
}

// With no memory for an index, it goes on walking.
void gr_finder_count_search(gr_finder *finder) {
    if (finder->searches++ == SEARCHES_WITHOUT_INDEX)
        finder->indexed = index_children(finder, finder->root);
}

void gr_finder_free(gr_finder *finder) {
    gr_interner_free(&finder->keys, &finder->scene->allocator);
    gr_array_free(&finder->scene->allocator, &finder->answers);
}

uint32_t gr_count_children(const gr_finder *finder, uint32_t parent) {
    uint32_t first = first_child(finder, parent);
    uint32_t last =
        first && first != finder->only ? finder->scene->tree.links.items[first].previous : first;
    return gr_ask(finder, (gr_question){GR_PLACE_OF, parent, last, 0});
}

const char *gr_finder_nearest(const gr_finder *finder, const char *text) {
    const goral_scene *scene = finder->scene;
    gr_nearest nearest = {.word = strrchr(text, '/') ? strrchr(text, '/') + 1 : text};
    for (uint32_t slot = first_child(finder, finder->root); slot; slot = next_beneath(finder, slot))
        if (scene->names.items[slot])
            gr_nearest_offer(&nearest, gr_interner_bytes(&scene->texts, scene->names.items[slot]));
    return nearest.best;
}
