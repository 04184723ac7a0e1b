// A scene's failures and constants.
#include "scene/state.h"

#include "base/hash.h"
#include "scene/fields.h"

const goral_error *goral_scene_error(const goral_scene *scene) {
    return &scene->error;
}

const char *const gr_filter_names[] = {"nearest", "linear"};
const char *const gr_blend_names[] = {"alpha", "additive", "multiply", "cutout"};
const char *const gr_billboard_names[] = {"none", "facing", "upright"};

// Notes the message, if it has not been logged lately.
static bool is_news(goral_scene *scene, const char *message) {
    uint64_t hash = gr_hash_text(0, message);
    for (size_t i = 0; i < GR_COUNT_OF(scene->logged); i++)
        if (scene->logged[i] == hash)
            return false;
    scene->logged[scene->logged_count++ % GR_COUNT_OF(scene->logged)] = hash;
    return true;
}

void gr_scene_log_error(goral_scene *scene) {
    if (is_news(scene, scene->error.message))
        gr_log_error(&scene->log, &scene->error);
}

void gr_scene_warn(goral_scene *scene, const char *message) {
    if (is_news(scene, message))
        gr_warn(&scene->log, "%s", message);
}

void gr_scene_warn_of(goral_scene *scene, uint32_t slot, const char *message) {
    const char *name = gr_interner_bytes(&scene->texts, scene->names.items[slot]);
    goral_error note;
    gr_error_set(&note, GORAL_OK, "%s: %s", name ? name : "an object", message);
    gr_scene_warn(scene, note.message);
}

void gr_scene_log_error_in(goral_scene *scene, uint32_t slot) {
    const char *name = gr_interner_bytes(&scene->texts, scene->names.items[slot]);
    if (name)
        gr_error_prefix(&scene->error, "%s", name);
    gr_scene_log_error(scene);
}

uint32_t gr_scene_slot(goral_scene *scene, goral_object object) {
    uint32_t slot = gr_hierarchy_slot(&scene->tree, object);
    if (!slot)
        (void)gr_scene_fail(scene, GORAL_ERROR_ARGUMENT,
                            object.index
                                ? "the object has been destroyed"
                                : "the object is the zero id: was it not found, or not created?");
    return slot;
}

const void *gr_scene_constant(goral_scene *scene, const void *bytes, size_t size) {
    uint32_t number = gr_interner_find(&scene->constants, bytes, size);
    if (!number)
        number = gr_interner_add(&scene->constants, &scene->lasting, bytes, size);
    return gr_interner_bytes(&scene->constants, number);
}

bool gr_scene_keep_old(goral_scene *scene, const gr_type *type, goral_error *cause) {
    if (cause->code == GORAL_ERROR_MEMORY)
        return false;
    gr_error_prefix(cause, "a %s cannot take the reloaded assets", type->name);
    gr_scene_warn(scene, cause->message);
    return true;
}

bool gr_engine_add(goral_scene *scene, goral_object object, uint32_t type, const void *desc) {
    gr_type *kind = scene->types.items[type];
    uint32_t slot = gr_scene_slot(scene, object);
    if (!slot)
        return false;
    desc = desc ? desc : kind->defaults;
    gr_description latest;
    memcpy(&latest, desc, kind->size);
    if (gr_fields_take_latest(kind->fields, kind->field_count, &latest)) {
        goral_error cause;
        if (kind->calls->put(scene, kind, slot, &latest, &cause))
            return true;
        if (!gr_scene_keep_old(scene, kind, &cause))
            return gr_scene_out_of_memory(scene);
    }
    return kind->calls->put(scene, kind, slot, desc, &scene->error) ||
           gr_scene_report_in(scene, slot);
}

void gr_engine_remove(goral_scene *scene, goral_object object, uint32_t type) {
    gr_type *kind = scene->types.items[type];
    kind->calls->remove(scene, kind, gr_hierarchy_slot(&scene->tree, object));
}

bool gr_engine_describe(const goral_scene *scene, goral_object object, uint32_t type, void *desc) {
    const gr_type *kind = scene->types.items[type];
    gr_description room;
    const void *found =
        kind->calls->describe(scene, kind, gr_hierarchy_slot(&scene->tree, object), &room);
    memcpy(desc, found ? found : kind->defaults, kind->size);
    return found != NULL;
}

static void report_lack(goral_scene *scene, uint32_t slot, const gr_type *type) {
    gr_error_set(&scene->error, GORAL_ERROR_NOT_FOUND, "the object has no %s", type->name);
    gr_scene_log_error_in(scene, slot);
}

bool gr_engine_require(goral_scene *scene, goral_object object, uint32_t type, void *desc) {
    uint32_t slot = gr_scene_slot(scene, object);
    if (!slot || gr_engine_describe(scene, object, type, desc))
        return slot;
    report_lack(scene, slot, scene->types.items[type]);
    return false;
}

uint32_t gr_engine_member(goral_scene *scene, goral_object object, const gr_type *type,
                          const gr_members *members) {
    uint32_t slot = gr_scene_slot(scene, object);
    uint32_t index = gr_members_find(members, slot);
    if (slot && index == GR_ABSENT)
        report_lack(scene, slot, type);
    return index;
}
