// Keeps, for each spawned sprite, the map and the id that it came from.
#include "scene/tilemap/spawned_from.h"

#include "scene/plain.h"

static const goral_field fields[] = {
    {GORAL_FIELD(gr_spawned_from, file, MAP)},
    {GORAL_FIELD(gr_spawned_from, id, INT)},
};

const gr_type gr_spawned_from_type = {
    .name = "spawned_from",
    .size = sizeof(gr_spawned_from),
    .defaults = &(const gr_spawned_from){0},
    .fields = fields,
    .field_count = GR_COUNT_OF(fields),
    .calls = &(const gr_type_calls){gr_plain_put, gr_plain_describe, gr_plain_remove,
                                    .free = gr_plain_free, .list_held = gr_plain_list_held},
    .storage_size = sizeof(gr_plain),
};

const goral_map_object *goral_tilemap_spawned_from(const goral_scene *scene, goral_object spawned) {
    gr_spawned_from from;
    return gr_engine_describe(scene, spawned, GR_SPAWNED_FROM_TYPE, &from)
               ? goral_map_object_with_id(from.file, from.id)
               : NULL;
}
