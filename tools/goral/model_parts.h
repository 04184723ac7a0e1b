// Visits the parts that a model shows.
#ifndef MODEL_PARTS_H
#define MODEL_PARTS_H

#include <goral/model.h>

static inline bool node_is_hidden(const goral_model_data *data, int32_t node) {
    while (!data->nodes[node].hidden && data->nodes[node].parent.set)
        node = data->nodes[node].parent.value;
    return data->nodes[node].hidden;
}

// `for (part_walk at = {.model = model}; part_walk_next(&at);)`
typedef struct part_walk {
    const goral_model *model;
    int32_t node, next;
    const goral_geometry *geometry;
    bool bent; // by a skin or a morph, so it is not drawn where its vertices are
} part_walk;

static inline bool part_walk_next(part_walk *at) {
    const goral_model_data *data = goral_model_contents(at->model);
    for (; at->node < data->node_count; at->node++, at->next = 0) {
        const goral_model_node *node = &data->nodes[at->node];
        if (!node->mesh.set || at->next == data->meshes[node->mesh.value].part_count ||
            node_is_hidden(data, at->node))
            continue;
        at->geometry = data->meshes[node->mesh.value].parts[at->next++].geometry;
        at->bent = node->skin.set || goral_geometry_describe(at->geometry)->morph_count;
        return true;
    }
    return false;
}

#endif
