// The simple questions about a hierarchy of which a search for an object is made.
#ifndef GR_SCENE_QUESTIONS_H
#define GR_SCENE_QUESTIONS_H

#include "scene/state.h"

// Start as `gr_finder finder = {.scene = scene, .root = slot}`. It looks beneath `root`, where
// nothing may change while it is in use. The first few searches walk the hierarchy; after those it
// makes an index, so that a file's worth of them takes linear time.
typedef struct gr_finder {
    const goral_scene *scene;
    uint32_t root;
    uint32_t only; // if not zero, a child of `root` that is taken to have no siblings
    uint32_t searches;
    bool indexed;
    gr_interner keys;
    gr_index_array answers; // by key
} gr_finder;

void gr_finder_free(gr_finder *finder);

// Before each search.
void gr_finder_count_search(gr_finder *finder);

// Every copy of a prefab brings the same ids, so an object that no prefab made is asked for first.
// A *part* is one that a prefab made, and is asked for within the object that placed it.
typedef enum gr_topic {
    GR_OWN_ID,
    GR_PREFAB_ID,
    GR_NAME,
    GR_PART_ID,
    GR_PART_NAMED,
    GR_CHILD_NAMED,
    GR_CHILD_AT,
    GR_PLACE_OF, // among its siblings
    GR_RANK_OF   // among those of them that have its name
} gr_topic;

// The answer is a slot or, for the last two topics, a number from 1.
typedef struct gr_question {
    uint32_t topic;
    uint32_t within; // from GR_PART_ID on
    uint32_t value;  // a text's number, a place or a slot
    uint32_t rank;   // of a part or child by name: how many that fit come before it
} gr_question;

// Zero if there is no answer, as there is none to a value of zero.
uint32_t gr_ask(const gr_finder *finder, gr_question q);
uint32_t gr_count_children(const gr_finder *finder, uint32_t parent);

// For a message about a text that finds nothing. Null if no object has a name.
const char *gr_finder_nearest(const gr_finder *finder, const char *text);

// The object itself or, for a part, that which placed the outermost prefab that it is in.
uint32_t gr_placer_of(const goral_scene *scene, uint32_t slot);

// Of a part: the innermost prefab that it is in, which is as far as its id need be unlike others.
uint32_t gr_scope_of(const goral_scene *scene, uint32_t slot);

#endif
