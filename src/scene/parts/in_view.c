// The public queries for the objects in a frustum.
#include "scene/camera.h"
#include "scene/lens.h"
#include "scene/parts/store.h"

static bool is_shown(const goral_scene *scene, const gr_lens *lens, uint32_t number) {
    const gr_parts *parts = gr_parts_of(scene);
    const gr_figure *figure = gr_figure_in(gr_figures_of(scene, parts->links.items[number].source),
                                           parts->owners.items[number].slot);
    return gr_lens_shows(scene, lens, gr_figure_look_of(scene, figure)->traits.layer);
}

static void keep_shown(const goral_scene *scene, const gr_lens *lens, gr_index_array *found) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found->count; i++)
        if (is_shown(scene, lens, found->items[i]))
            found->items[kept++] = found->items[i];
    found->count = kept;
}

static void keep_first_of_each(gr_part_chain *chains, gr_index_array *slots) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < slots->count; i++) {
        uint32_t slot = slots->items[kept] = slots->items[i];
        kept += !chains[slot].listed;
        chains[slot].listed = true;
    }
    slots->count = kept;
    for (uint32_t i = 0; i < kept; i++)
        chains[slots->items[i]].listed = false;
}

// Turns parts' numbers into their objects' slots, each once.
static void find_owners(gr_parts *parts, gr_index_array *found) {
    const gr_part_owner *owners = parts->owners.items;
    uint32_t *items = found->items;
    unsigned may_repeat = 0;
    for (uint32_t i = 0, count = found->count; i < count; i++) {
        gr_part_owner owner = owners[items[i]];
        items[i] = owner.slot;
        may_repeat |= owner.has_others;
    }
    if (may_repeat)
        keep_first_of_each(parts->chains.items, found);
}

// With a lens, only those in the layers that it shows.
static int32_t list(goral_scene *scene, const goral_frustum *frustum, float lag,
                    const gr_lens *lens, goral_object *objects, int32_t capacity) {
    gr_parts *parts = gr_parts_of(scene);
    if (!gr_parts_refresh(scene, lag) ||
        !gr_parts_cull(scene, frustum->planes, GR_COUNT_OF(frustum->planes), &parts->found, NULL)) {
        (void)gr_scene_out_of_memory(scene);
        return -1;
    }
    gr_index_array found = parts->found;
    while (found.count && found.items[found.count - 1] >= parts->links.count)
        found.count--;
    if (lens)
        keep_shown(scene, lens, &found);
    find_owners(parts, &found);
    const uint32_t *generations = scene->tree.ids.generations.items;
    int32_t count = (int32_t)found.count;
    for (int32_t i = 0; i < GR_MIN(count, capacity); i++)
        objects[i] = (goral_object){found.items[i], generations[found.items[i]]};
    return count;
}

int32_t goral_objects_in_frustum(goral_scene *scene, const goral_frustum *frustum,
                                 goral_object *objects, int32_t capacity) {
    return list(scene, frustum, 0, NULL, objects, capacity);
}

int32_t goral_objects_in_view(goral_scene *scene, const goral_sight *sight, goral_object *objects,
                              int32_t capacity) {
    uint32_t slot = gr_hierarchy_slot(&scene->tree, sight->camera);
    gr_lens lens = gr_lens_of_camera(
        scene, gr_camera_in(scene, slot) ? slot : gr_main_camera(scene), &sight->view);
    goral_frustum frustum = goral_frustum_from_mat4(lens.world_to_clip);
    bool shows_all =
        !scene->layers.count && !lens.camera.first_layer.set && !lens.camera.last_layer.set;
    return list(scene, &frustum, sight->view.lag, shows_all ? NULL : &lens, objects, capacity);
}
