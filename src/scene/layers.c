// A scene's table of layers.
#include "scene/layers.h"

#include "scene/settings.h"

static const char *const sorts[] = {"depth", "y"};

static const goral_field fields[] = {
    {GORAL_FIELD(goral_layer_desc, layer, INT)},
    {GORAL_FIELD(goral_layer_desc, sort, CHOICE), GR_CHOICES(sorts)},
    {GORAL_OPTIONAL_FIELD(goral_layer_desc, parallax, VEC2)},
    {GORAL_FIELD(goral_layer_desc, unlit, BOOL)},
    {GORAL_FIELD(goral_layer_desc, screen, BOOL)},
    {GORAL_OPTIONAL_FIELD(goral_layer_desc, anchor, VEC2)},
    {GORAL_FIELD(goral_layer_desc, height, FLOAT)},
    {GORAL_FIELD(goral_layer_desc, sharp, BOOL)},
};

const goral_field gr_layers_field = {
    .name = "layers",
    .type = GORAL_FIELD_LIST,
    .offset = offsetof(gr_layer_list, items),
    .item_fields = fields,
    .item_field_count = GR_COUNT_OF(fields),
    .item_size = sizeof(goral_layer_desc),
    .count_offset = offsetof(gr_layer_list, count),
};

static bool is_finite(goral_optional_vec2 v) {
    return !v.set || (isfinite(v.value.x) && isfinite(v.value.y));
}

static bool check(const goral_layer_desc *desc, goral_error *error) {
    const char *fault = NULL;
    if ((unsigned)desc->sort > GORAL_SORT_Y)
        fault = "sort is none of its values";
    else if (!is_finite(desc->parallax) || !is_finite(desc->anchor))
        fault = "parallax and anchor must be finite";
    else if (desc->height != 0 && !(desc->height > 0 && isnormal(desc->height)))
        fault = "height must be above 0";
    else if (desc->screen && desc->parallax.set)
        fault = "a screen layer has no parallax";
    else if (!desc->screen && (desc->anchor.set || desc->height > 0 || desc->sharp))
        fault = "anchor, height and sharp are for a screen layer; set screen too";
    return gr_rank_check("layer", desc->layer, error) &&
           (!fault || gr_fail(error, GORAL_ERROR_ARGUMENT, "layer %d: %s", desc->layer, fault));
}

static bool make_room(goral_scene *scene, size_t count, goral_error *error) {
    if (count > GR_MOST_LAYERS)
        return gr_fail(error, GORAL_ERROR_LIMIT, "a scene may describe %d layers", GR_MOST_LAYERS);
    return gr_array_reserve(&scene->allocator, &scene->layers, count) || gr_out_of_memory(error);
}

static void insert(goral_scene *scene, goral_layer_desc desc) {
    // Only these change sprites' records, their order or their trees.
    const goral_layer_desc *old = gr_layer_find(scene, desc.layer);
    scene->layer_changes += old->screen != desc.screen || old->sort != desc.sort ||
                            old->parallax.set != desc.parallax.set;
    scene->layer_edits++;
    goral_layer_desc *all = scene->layers.items;
    uint32_t place = gr_layer_place(scene, desc.layer);
    if (!gr_layer_is_at(scene, place, desc.layer))
        memmove(all + place + 1, all + place, (scene->layers.count++ - place) * sizeof *all);
    all[place] = desc;
}

bool gr_layers_admit(goral_scene *scene, gr_layer_list list, goral_error *error) {
    if (!make_room(scene, (size_t)list.count, error))
        return false;
    for (int32_t i = 0; i < list.count; i++) {
        if (!check(&list.items[i], error))
            return false;
        for (int32_t k = 0; k < i; k++)
            if (list.items[k].layer == list.items[i].layer)
                return gr_fail(error, GORAL_ERROR_ARGUMENT, "layer %d is there twice",
                               list.items[i].layer);
    }
    return true;
}

void gr_layers_replace(goral_scene *scene, gr_layer_list list) {
    scene->layers.count = 0;
    scene->layer_changes++;
    for (int32_t i = 0; i < list.count; i++)
        insert(scene, list.items[i]);
}

bool gr_layers_sort_by_y(const goral_scene *scene) {
    for (uint32_t i = 0; i < scene->layers.count; i++)
        if (scene->layers.items[i].sort == GORAL_SORT_Y)
            return true;
    return false;
}

bool goral_scene_set_layer(goral_scene *scene, const goral_layer_desc *desc) {
    goral_layer_desc d = desc ? *desc : (goral_layer_desc){0};
    bool is_new = !gr_layer_is_at(scene, gr_layer_place(scene, d.layer), d.layer);
    if (!check(&d, &scene->error) ||
        !make_room(scene, (size_t)scene->layers.count + is_new, &scene->error))
        return gr_scene_report(scene);
    insert(scene, d);
    return true;
}

goral_layer_desc goral_scene_layer(const goral_scene *scene, int32_t layer) {
    goral_layer_desc desc = *gr_layer_find(scene, layer);
    desc.layer = layer;
    return desc;
}
