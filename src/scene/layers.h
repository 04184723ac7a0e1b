// What a scene says about its layers, and the keys by which things in them are sorted.
#ifndef GR_SCENE_LAYERS_H
#define GR_SCENE_LAYERS_H

#include "base/radix.h"
#include "scene/state.h"

enum {
    GR_MOST_LAYERS = 256
};

typedef struct gr_layer_list {
    const goral_layer_desc *items;
    int32_t count;
} gr_layer_list;

// Describes a gr_layer_list.
extern const goral_field gr_layers_field;

static inline gr_layer_list gr_scene_layers(const goral_scene *scene) {
    return (gr_layer_list){scene->layers.items, (int32_t)scene->layers.count};
}

// Checks a list and makes room for it, after which replacing the scene's with it cannot fail.
bool gr_layers_admit(goral_scene *scene, gr_layer_list list, goral_error *error);
void gr_layers_replace(goral_scene *scene, gr_layer_list list);

// Of the first that is not below `layer`.
static inline uint32_t gr_layer_place(const goral_scene *scene, int32_t layer) {
    uint32_t low = 0;
    for (uint32_t high = scene->layers.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (scene->layers.items[middle].layer < layer)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static inline bool gr_layer_is_at(const goral_scene *scene, uint32_t place, int32_t layer) {
    return place < scene->layers.count && scene->layers.items[place].layer == layer;
}

// All zero, its number too, for a layer that is not described.
static inline const goral_layer_desc *gr_layer_find(const goral_scene *scene, int32_t layer) {
    static const goral_layer_desc plain;
    uint32_t place = gr_layer_place(scene, layer);
    return gr_layer_is_at(scene, place, layer) ? &scene->layers.items[place] : &plain;
}

bool gr_layers_sort_by_y(const goral_scene *scene);

static inline float gr_layer_pixels_per_unit(const goral_scene *scene, int32_t layer) {
    return scene->layers.count && gr_layer_find(scene, layer)->screen
               ? 1
               : gr_scene_pixels_per_unit(scene);
}

// Grows with the layer, then the order, and then toward the top as the layer sorts.
static inline uint64_t gr_sort_key(const goral_scene *scene, int32_t layer, int32_t order,
                                   goral_vec3 origin, goral_vec3 toward_viewer) {
    float nearness = goral_vec3_dot(origin, toward_viewer);
    if (scene->layers.count) {
        const goral_layer_desc *desc = gr_layer_find(scene, layer);
        nearness = desc->sort == GORAL_SORT_Y ? -origin.y : desc->screen ? origin.z : nearness;
    }
    return (uint64_t)(layer - INT16_MIN) << 48 | (uint64_t)(order - INT16_MIN) << 32 |
           gr_sortable_bits(nearness);
}

#endif
