// Changes a scene over to the latest versions of its assets, each component through its field
// table.
#include "base/shared.h"
#include "scene/fields.h"
#include "scene/state.h"

static bool holds_assets(const goral_field *fields, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        if (gr_field_is_asset(fields[i].type) ||
            (fields[i].type == GORAL_FIELD_LIST &&
             holds_assets(fields[i].item_fields, fields[i].item_field_count)))
            return true;
    return false;
}

typedef struct refresher {
    goral_scene *scene;
    gr_arena lists; // of the component at hand
    bool changed;   // likewise
} refresher;

// A list in a game's own component is the scene's if a file gave it. Any other is left to the game.
static bool refresh_list(refresher *r, const gr_type *type, const goral_field *field, void *desc) {
    gr_list list = gr_field_list(field, desc);
    size_t size = (size_t)list.count * field->item_size;
    const gr_interner *constants = &r->scene->constants;
    bool is_engines = type->kind == GR_TYPE_ENGINE;
    if (!list.items || !size || !holds_assets(field->item_fields, field->item_field_count) ||
        (!is_engines &&
         gr_interner_bytes(constants, gr_interner_find(constants, list.items, size)) != list.items))
        return true;
    char *items = gr_arena_allocate(&r->lists, 1, size);
    if (!items)
        return false;
    memcpy(items, list.items, size);
    bool changed = false;
    for (size_t at = 0; at < size; at += field->item_size)
        changed |= gr_fields_take_latest(field->item_fields, field->item_field_count, items + at);
    if (!changed)
        return true;
    list.items = is_engines ? items : gr_scene_constant(r->scene, items, size);
    if (list.items)
        gr_field_set_list(field, desc, list);
    r->changed = true;
    return list.items != NULL;
}

// False if out of memory.
static bool refresh_component(refresher *r, gr_type *type, uint32_t slot) {
    gr_description room;
    // For a game's own type it is the data itself, which needs no putting.
    void *desc = (void *)type->calls->describe(r->scene, type, slot, &room);
    if (!desc)
        return true;
    r->changed = gr_fields_take_latest(type->fields, type->field_count, desc);
    for (int32_t i = 0; i < type->field_count; i++)
        if (type->fields[i].type == GORAL_FIELD_LIST &&
            !refresh_list(r, type, &type->fields[i], desc))
            return false;
    goral_error cause;
    const gr_type_calls *calls = type->calls;
    return !r->changed || type->kind != GR_TYPE_ENGINE ||
           (calls->refresh ? calls->refresh : calls->put)(r->scene, type, slot, desc, &cause) ||
           gr_scene_keep_old(r->scene, type, &cause);
}

bool goral_scene_refresh(goral_scene *scene) {
    refresher r = {scene, .lists.allocator = scene->allocator};
    bool whole = true;
    for (uint32_t i = 0; i < scene->types.count; i++) {
        gr_type *type = scene->types.items[i];
        if (!holds_assets(type->fields, type->field_count))
            continue;
        for (uint32_t slot = 0; (slot = gr_hierarchy_next(&scene->tree, slot, 0));) {
            whole &= refresh_component(&r, type, slot);
            gr_arena_free(&r.lists);
        }
    }
    return whole || gr_scene_out_of_memory(scene);
}
