// Keeps what objects say about being picked.
#include "scene/pick/pickable.h"

static void free_picking(goral_scene *scene, gr_type *type) {
    gr_picking *picking = (gr_picking *)type;
    gr_array_free(&scene->allocator, &picking->finds);
    gr_array_free(&scene->allocator, &picking->order);
    gr_array_free(&scene->allocator, &picking->parts);
    gr_array_free(&scene->allocator, &picking->posed);
    gr_array_free(&scene->allocator, &picking->outside);
    gr_array_free(&scene->allocator, &picking->taken);
    gr_plain_free(scene, type);
}

static const goral_field fields[] = {{GORAL_FIELD(gr_pickable, mask, BITS)},
                                     {GORAL_FIELD(gr_pickable, opts_out, BOOL)}};

const gr_type gr_pickable_type = {
    .name = "pickable",
    .kind = GR_TYPE_OWN_KEYS,
    .size = sizeof(gr_pickable),
    .defaults = &(const gr_pickable){0},
    .fields = fields,
    .field_count = GR_COUNT_OF(fields),
    .calls = &(const gr_type_calls){gr_plain_put, gr_plain_describe, gr_plain_remove,
                                    .free = free_picking},
    .storage_size = sizeof(gr_picking),
};

gr_pickable gr_pickable_in(const goral_scene *scene, uint32_t slot) {
    const gr_pickable *own = gr_plain_find(&gr_picking_of(scene)->plain, slot);
    return own ? *own : (gr_pickable){0};
}

bool gr_pickable_set(goral_scene *scene, uint32_t slot, gr_pickable pickable, goral_error *error) {
    gr_type *type = &gr_picking_of(scene)->plain.type;
    if (pickable.mask || pickable.opts_out)
        return gr_plain_put(scene, type, slot, &pickable, error);
    gr_plain_remove(scene, type, slot);
    return true;
}

uint64_t gr_pick_mask_of(const goral_scene *scene, uint32_t slot) {
    uint64_t mask = 0;
    for (; slot; slot = scene->tree.links.items[slot].parent) {
        gr_pickable own = gr_pickable_in(scene, slot);
        if (own.opts_out)
            return 0;
        mask = mask ? mask : own.mask;
    }
    return mask ? mask : 1;
}

static bool set(goral_scene *scene, goral_object object, bool pickable, uint64_t mask) {
    uint32_t slot = gr_scene_slot(scene, object);
    return slot && (gr_pickable_set(scene, slot, (gr_pickable){mask, !pickable}, &scene->error) ||
                    gr_scene_report_in(scene, slot));
}

bool goral_object_set_pickable(goral_scene *scene, goral_object object, bool pickable) {
    return set(scene, object, pickable, goral_object_pick_mask(scene, object));
}

bool goral_object_set_pick_mask(goral_scene *scene, goral_object object, uint64_t mask) {
    return set(scene, object, goral_object_pickable(scene, object), mask);
}

bool goral_object_pickable(const goral_scene *scene, goral_object object) {
    uint32_t slot = gr_hierarchy_slot(&scene->tree, object);
    return slot && !gr_pickable_in(scene, slot).opts_out;
}

uint64_t goral_object_pick_mask(const goral_scene *scene, goral_object object) {
    return gr_pickable_in(scene, gr_hierarchy_slot(&scene->tree, object)).mask;
}
