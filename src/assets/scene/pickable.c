// Reads and writes what an object says about being picked.
#include "assets/scene/pickable.h"

enum {
    BITS = 64
};

static bool read_mask(gr_json at, uint64_t *mask) {
    if (!gr_json_array(at, BITS))
        return false;
    *mask = 0;
    for (size_t i = 0; i < json_array_size(at.value); i++) {
        gr_json item = gr_json_item(&at, i);
        int32_t bit = 0;
        if (!gr_json_require(item) || !gr_json_int(item, 0, BITS - 1, &bit))
            return false;
        *mask |= UINT64_C(1) << bit;
    }
    return true;
}

bool gr_pickable_read(goral_scene *scene, const gr_json *object, uint32_t slot) {
    gr_pickable own = gr_pickable_in(scene, slot);
    bool pickable = !own.opts_out || json_object_get(object->value, "pickable");
    if (!gr_json_bool(gr_json_key(object, "pickable"), &pickable) ||
        (json_object_get(object->value, "pick_mask") &&
         !read_mask(gr_json_key(object, "pick_mask"), &own.mask)))
        return false;
    own.opts_out = !pickable;
    return gr_pickable_set(scene, slot, own, object->file->error) || gr_json_blame(*object);
}

static json_t *write_mask(gr_field_writer *writer, uint64_t mask) {
    json_t *bits = json_array();
    for (int bit = 0; bits && bit < BITS; bit++)
        if (mask >> bit & 1 && json_array_append_new(bits, json_integer(bit)) != 0) {
            json_decref(bits);
            bits = NULL;
        }
    if (!bits)
        gr_out_of_memory(writer->error);
    return bits;
}

bool gr_pickable_write(gr_field_writer *writer, json_t *object, gr_pickable now, gr_pickable base) {
    return (now.opts_out == base.opts_out ||
            gr_json_put(writer, object, "pickable", json_boolean(!now.opts_out))) &&
           (now.mask == base.mask ||
            gr_json_put(writer, object, "pick_mask", write_mask(writer, now.mask)));
}
