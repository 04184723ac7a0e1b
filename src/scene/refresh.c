// Changes a scene over to the latest versions of its assets, each component through its field
// table.
#include "scene/refresh.h"

#include "base/shared.h"
#include "scene/fields.h"

typedef struct refresher {
    goral_scene *scene;
    bool is_engines; // the component at hand
    gr_arena lists;
    uint32_t changes;
} refresher;

static bool refresh_fields(refresher *r, const goral_field *fields, int32_t count, void *owner);

// A list in a game's own component is the scene's if a file gave it. Any other is left to the game.
static bool refresh_list(refresher *r, const goral_field *field, void *owner) {
    gr_list list = gr_field_list(field, owner);
    size_t size = (size_t)list.count * field->item_size;
    const gr_interner *constants = &r->scene->constants;
    if (!list.items || !size || !gr_fields_hold_assets(field, 1) ||
        (!r->is_engines &&
         gr_interner_bytes(constants, gr_interner_find(constants, list.items, size)) != list.items))
        return true;
    char *items = gr_arena_allocate(&r->lists, 1, size);
    if (!items)
        return false;
    memcpy(items, list.items, size);
    uint32_t changes = r->changes;
    for (size_t at = 0; at < size; at += field->item_size)
        if (!refresh_fields(r, field->item_fields, field->item_field_count, items + at))
            return false;
    if (r->changes == changes)
        return true;
    list.items = r->is_engines ? items : gr_scene_constant(r->scene, items, size);
    if (list.items)
        gr_field_set_list(field, owner, list);
    return list.items != NULL;
}

static bool refresh_fields(refresher *r, const goral_field *fields, int32_t count, void *owner) {
    r->changes += gr_fields_take_latest(fields, count, owner);
    for (int32_t i = 0; i < count; i++)
        if (fields[i].type == GORAL_FIELD_LIST && !refresh_list(r, &fields[i], owner))
            return false;
    return true;
}

bool gr_component_refresh(goral_scene *scene, gr_type *type, uint32_t slot) {
    const gr_type_calls *calls = type->calls;
    gr_description room;
    // For a game's own type it is the data itself, which needs no putting.
    void *desc = (void *)calls->describe(scene, type, slot, &room);
    if (!desc)
        return true;
    refresher r = {scene, type->kind == GR_TYPE_ENGINE, .lists.allocator = scene->allocator};
    goral_error cause;
    bool whole = refresh_fields(&r, type->fields, type->field_count, desc) &&
                 (!r.changes || !r.is_engines ||
                  (calls->refresh ? calls->refresh : calls->put)(scene, type, slot, desc, &cause) ||
                  gr_scene_keep_old(scene, type, &cause));
    gr_arena_free(&r.lists);
    return whole;
}

bool goral_scene_refresh(goral_scene *scene) {
    bool whole = true;
    for (uint32_t i = 0; i < scene->types.count; i++) {
        gr_type *type = scene->types.items[i];
        if (!gr_fields_hold_assets(type->fields, type->field_count))
            continue;
        for (uint32_t slot = 0; (slot = gr_hierarchy_next(&scene->tree, slot, 0));)
            whole &= gr_component_refresh(scene, type, slot);
    }
    return whole || gr_scene_out_of_memory(scene);
}
