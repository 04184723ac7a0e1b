// Reads and writes what an object says about being picked.
#include "assets/scene/pickable.h"

#include "assets/scene/read_fields.h"

bool gr_pickable_read(goral_scene *scene, const gr_json *object, uint32_t slot) {
    gr_pickable own = gr_pickable_in(scene, slot);
    bool pickable = !own.opts_out || json_object_get(object->value, "pickable");
    if (!gr_json_bool(gr_json_key(object, "pickable"), &pickable) ||
        (json_object_get(object->value, "pick_mask") &&
         !gr_bits_read(gr_json_key(object, "pick_mask"), &own.mask)))
        return false;
    own.opts_out = !pickable;
    return gr_pickable_set(scene, slot, own, object->file->error) || gr_json_blame(*object);
}

bool gr_pickable_write(gr_field_writer *writer, json_t *object, gr_pickable now, gr_pickable base) {
    return (now.opts_out == base.opts_out ||
            gr_json_put(writer, object, "pickable", json_boolean(!now.opts_out))) &&
           (now.mask == base.mask ||
            gr_json_put(writer, object, "pick_mask", gr_bits_write(writer, now.mask)));
}
