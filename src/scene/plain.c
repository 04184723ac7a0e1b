// Storage for components that are no more than their descriptors.
#include "scene/plain.h"

#include "scene/fields.h"

bool gr_plain_put(goral_scene *scene, gr_type *type, uint32_t slot, const void *desc,
                  goral_error *error) {
    gr_plain *all = (gr_plain *)type;
    const void *old = gr_plain_find(all, slot);
    size_t bytes = ((size_t)all->members.slots.count + 1) * type->size;
    if (!old && !(gr_array_reserve(&scene->allocator, &all->descs, bytes) &&
                  gr_members_add(&all->members, &scene->allocator, slot)))
        return gr_out_of_memory(error);
    gr_fields_retain(type->fields, type->field_count, desc);
    if (old)
        gr_fields_release(type->fields, type->field_count, old);
    memcpy(gr_plain_at(all, gr_members_find(&all->members, slot)), desc, type->size);
    return true;
}

// A copy, since the array may move while a clone is being put.
const void *gr_plain_describe(const goral_scene *scene, const gr_type *type, uint32_t slot,
                              gr_description *room) {
    (void)scene;
    const void *desc = gr_plain_find((const gr_plain *)type, slot);
    return desc ? memcpy(room, desc, type->size) : NULL;
}

void gr_plain_remove(goral_scene *scene, gr_type *type, uint32_t slot) {
    (void)scene;
    gr_plain *all = (gr_plain *)type;
    uint32_t index = gr_members_find(&all->members, slot);
    if (index == GR_ABSENT)
        return;
    gr_fields_release(type->fields, type->field_count, gr_plain_at(all, index));
    memmove(gr_plain_at(all, index), gr_plain_at(all, gr_members_remove(&all->members, index)),
            type->size);
}

void gr_plain_list_held(const gr_type *type, gr_census *census) {
    const gr_plain *all = (const gr_plain *)type;
    for (uint32_t i = 0; i < all->members.slots.count; i++)
        gr_fields_list_held(type->fields, type->field_count, gr_plain_at(all, i), census);
}

void gr_plain_free(goral_scene *scene, gr_type *type) {
    gr_plain *all = (gr_plain *)type;
    gr_members_free(&all->members, &scene->allocator);
    gr_array_free(&scene->allocator, &all->descs);
}
