// Measures the members whose objects are flagged as changed, and lists those in view.
#include "scene/cull/crowd.h"

void gr_crowd_note_change(gr_crowd *crowd, goral_scene *scene, uint32_t slot, bool is_new) {
    crowd->lineup.holds &= !is_new;
    gr_transforms_flag(&scene->transforms, slot, GR_STALE_BASIS);
}

void gr_crowd_note_removal(gr_crowd *crowd, goral_scene *scene, const gr_members *members,
                           uint32_t index) {
    crowd->lineup.holds = false;
    if (index < members->slots.count)
        gr_transforms_flag(&scene->transforms, members->slots.items[index], GR_STALE_BASIS);
}

typedef struct survey {
    gr_crowd *crowd;
    const goral_scene *scene;
    const gr_members *members;
    float lag;
    gr_measure *measure;
} survey;

static bool place(const survey *s, uint32_t index) {
    const goral_scene *scene = s->scene;
    goral_mat4 world = gr_transforms_world(&scene->transforms, &scene->tree,
                                           s->members->slots.items[index], s->lag);
    int32_t layer = 0;
    goral_sphere sphere = s->measure(scene, index, &world, &layer);
    s->crowd->centres.items[index] = sphere.center;
    return gr_sieve_set(&s->crowd->sieve, &scene->allocator, index, sphere.radius,
                        gr_bin_layer(scene, layer));
}

static bool place_by_members(const survey *s, bool all) {
    const uint8_t *flags = s->scene->transforms.flags.items;
    for (uint32_t i = 0; i < s->members->slots.count; i++)
        if ((all || flags[s->members->slots.items[i]] & GR_CHANGED) && !place(s, i))
            return false;
    return true;
}

static bool place_by_blocks(const survey *s) {
    const gr_transforms *transforms = &s->scene->transforms;
    for (uint32_t block = 0; block < transforms->active.count; block++) {
        for (uint32_t i = 0; transforms->active.items[block] && i < GR_TRANSFORM_BLOCK; i++) {
            uint32_t slot = block * GR_TRANSFORM_BLOCK + i;
            uint32_t index = transforms->flags.items[slot] & GR_CHANGED
                                 ? gr_members_find(s->members, slot)
                                 : GR_ABSENT;
            if (index != GR_ABSENT && !place(s, index))
                return false;
        }
    }
    return true;
}

// It looks through the members or the slots that may have changed, whichever are fewer.
static bool place_changed(const survey *s) {
    const gr_byte_array *active = &s->scene->transforms.active;
    size_t slots = 0;
    for (uint32_t block = 0; block < active->count; block++)
        slots += active->items[block] ? GR_TRANSFORM_BLOCK : 0;
    return slots < s->members->slots.count ? place_by_blocks(s) : place_by_members(s, false);
}

bool gr_crowd_prepare(gr_crowd *crowd, goral_scene *scene, const gr_members *members, float lag,
                      gr_measure *measure) {
    const goral_allocator *allocator = &scene->allocator;
    uint32_t count = members->slots.count;
    if (!gr_lineup_update(&crowd->lineup, scene, members) ||
        !gr_array_reserve(allocator, &crowd->centres, count) ||
        !gr_sieve_resize(&crowd->sieve, allocator, count))
        return false;
    if (!count)
        return true;
    survey s = {crowd, scene, members, lag, measure};
    bool is_alike = crowd->pixels_per_unit == gr_scene_pixels_per_unit(scene) &&
                    crowd->layer_changes == scene->layer_changes;
    if (!(is_alike ? place_changed(&s) : place_by_members(&s, true)))
        return false;
    crowd->pixels_per_unit = gr_scene_pixels_per_unit(scene);
    crowd->layer_changes = scene->layer_changes;
    return gr_sieve_update(&crowd->sieve, allocator, crowd->centres.items);
}

const gr_index_array *gr_crowd_in_view(gr_crowd *crowd, const gr_picture *picture) {
    gr_index_array *found = &crowd->sieve.found;
    gr_picture_sift(picture, &crowd->sieve, crowd->centres.items);
    gr_sieve_rank(&crowd->sieve, crowd->lineup.turns.items);
    for (uint32_t i = 0; i < found->count; i++)
        found->items[i] = crowd->lineup.order.items[found->items[i]];
    return found;
}

void gr_crowd_free(gr_crowd *crowd, const goral_allocator *allocator) {
    gr_lineup_free(&crowd->lineup, allocator);
    gr_sieve_free(&crowd->sieve, allocator);
    gr_array_free(allocator, &crowd->centres);
}
