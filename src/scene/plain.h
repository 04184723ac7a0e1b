// Storage for a component that is no more than its descriptor. It owns the assets in the
// descriptor's fields, and none of those may be a text or a list.
#ifndef GR_SCENE_PLAIN_H
#define GR_SCENE_PLAIN_H

#include "scene/state.h"

typedef struct gr_plain {
    gr_type type;
    gr_members members;
    gr_byte_array descs; // by dense index; its count is not used
} gr_plain;

static inline gr_plain *gr_plain_of(const goral_scene *scene, uint32_t type) {
    return (gr_plain *)scene->types.items[type];
}

static inline void *gr_plain_at(const gr_plain *all, uint32_t index) {
    return all->descs.items + index * all->type.size;
}

// Null if the object has none.
static inline const void *gr_plain_find(const gr_plain *all, uint32_t slot) {
    uint32_t index = gr_members_find(&all->members, slot);
    return index == GR_ABSENT ? NULL : gr_plain_at(all, index);
}

// The calls of such a type. Its own `put` checks the descriptor, and then calls this one.
bool gr_plain_put(goral_scene *scene, gr_type *type, uint32_t slot, const void *desc,
                  goral_error *error);
const void *gr_plain_describe(const goral_scene *scene, const gr_type *type, uint32_t slot,
                              gr_description *room);
void gr_plain_remove(goral_scene *scene, gr_type *type, uint32_t slot);
void gr_plain_list_held(const gr_type *type, gr_census *census);
void gr_plain_free(goral_scene *scene, gr_type *type);

#endif
