// Lets a behaviour tell a saved game from a new one.
#include "assets/scene/started.h"

#include "assets/scene/object_keys.h"
#include "scene/pool.h"

#define KEY "started"

bool gr_started_read(goral_scene *scene, const gr_json *object, uint32_t slot) {
    gr_json names = gr_json_key(object, KEY);
    if (!gr_json_array(names, GR_MOST_TYPES_NAMED))
        return false;
    for (size_t i = 0; i < json_array_size(names.value); i++) {
        const char *name = "";
        if (!gr_json_text(gr_json_item(&names, i), &name))
            return false;
        goral_type type = goral_type_find(scene, name);
        const gr_pool *pool = type.index ? gr_pool_at(scene, type.index - 1) : NULL;
        uint8_t *life = pool && pool->calls.start ? gr_pool_find(pool, slot).life : NULL;
        if (life)
            *life = GR_RESUMING;
    }
    return true;
}

bool gr_started_write(gr_field_writer *writer, json_t *object, uint32_t slot) {
    for (uint32_t k = 0; k < gr_pool_count(writer->scene); k++) {
        const gr_pool *pool = gr_pool_at(writer->scene, k);
        gr_pool_item entry = gr_pool_find(pool, slot);
        if (!entry.object || !pool->calls.start || *entry.life == GR_WAITING)
            continue;
        if (!gr_json_append(writer, object, KEY, pool->type.name))
            return false;
    }
    return true;
}
