// The box round what an object, or a whole scene, shows in 3D.
#include "scene/objects.h"
#include "scene/parts/posing.h"

static bool lies_within(const gr_hierarchy *tree, uint32_t slot, uint32_t root) {
    while (slot && slot != root)
        slot = tree->links.items[slot].parent;
    return slot == root;
}

// Exact in the model's space, for a part that is deformed.
static goral_aabb box_of(const goral_scene *scene, gr_part *part) {
    goral_aabb box = goral_geometry_bounds(part->geometry);
    if (part->posed) {
        gr_stance stance = gr_posing_stance(scene, part->slot, NULL);
        box = gr_deform_bounds(part->geometry, gr_posing_apply(&stance, part), NULL);
    }
    return goral_aabb_transform(box, part->to_world);
}

goral_aabb goral_object_bounds(goral_scene *scene, goral_object object) {
    goral_aabb box = goral_aabb_from_points(NULL, 0);
    uint32_t root = gr_hierarchy_slot(&scene->tree, object);
    if (!root && !goral_object_equal(object, (goral_object){0}))
        return box;
    if (!gr_parts_refresh(scene, 0)) {
        (void)gr_scene_out_of_memory(scene);
        return box;
    }
    for (uint32_t i = 0; i < gr_parts_count(scene); i++) {
        gr_part part = gr_part_at(scene, i);
        if (part.slot && lies_within(&scene->tree, part.slot, root))
            box = goral_aabb_union(box, box_of(scene, &part));
    }
    return box;
}
