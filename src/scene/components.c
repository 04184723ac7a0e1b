// The public functions on a game's own components and behaviours.
#include "scene/components.h"

#include "scene/behaviours.h"
#include "scene/fields.h"

enum {
    LARGEST_STRUCT = 1 << 24
};

static bool fill_pool(gr_pool *pool, const goral_behaviour_desc *desc, goral_error *error) {
    gr_type *type = &pool->type;
    void *defaults = gr_arena_allocate(&pool->arena, 1, desc->size);
    type->name = desc->name ? gr_arena_text(&pool->arena, desc->name, strlen(desc->name)) : NULL;
    if (!defaults || (desc->name && !type->name))
        return gr_out_of_memory(error);
    type->defaults = desc->defaults ? memcpy(defaults, desc->defaults, desc->size) : defaults;
    type->fields =
        gr_fields_adopt(desc->fields, desc->field_count, desc->size, &pool->arena, error);
    type->field_count = desc->field_count;
    pool->calls = (goral_behaviour_desc){.start = desc->start,
                                         .update = desc->update,
                                         .stop = desc->stop,
                                         .context = desc->context,
                                         .pose = desc->pose,
                                         .event = desc->event};
    return type->fields != NULL;
}

// A component is registered as a behaviour with no functions of its own.
static gr_pool *add_pool(goral_scene *scene, gr_type_kind kind, const goral_behaviour_desc *desc,
                         goral_error *error) {
    gr_pool *pool = gr_allocate(&scene->lasting, sizeof *pool);
    if (!pool) {
        gr_out_of_memory(error);
        return NULL;
    }
    pool->arena.allocator = scene->lasting;
    pool->type.kind = kind;
    pool->type.size = desc->size;
    gr_pool_init(pool);
    if (fill_pool(pool, desc, error) &&
        (gr_array_push(&scene->lasting, &scene->types, &pool->type) || gr_out_of_memory(error)))
        return pool;
    gr_arena_free(&pool->arena);
    gr_free(&scene->lasting, pool, sizeof *pool);
    return NULL;
}

bool gr_types_copy(goral_scene *to, const goral_scene *from, goral_error *error) {
    for (uint32_t i = 0; i < gr_pool_count(from); i++) {
        const gr_type *type = &gr_pool_at(from, i)->type;
        goral_behaviour_desc desc = {type->name, type->size, type->defaults,
                                     type->field_count ? type->fields : NULL,
                                     .field_count = type->field_count};
        if (!add_pool(to, type->kind, &desc, error))
            return false;
    }
    return true;
}

static bool check_new_type(const goral_scene *scene, gr_type_kind kind,
                           const goral_behaviour_desc *desc, goral_error *error) {
    if (desc->name ? !*desc->name : kind == GR_TYPE_COMPONENT)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "it needs a name");
    if (goral_type_find(scene, desc->name).index)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "a different type has that name already");
    if (desc->size > LARGEST_STRUCT)
        return gr_fail(error, GORAL_ERROR_LIMIT, "its size is past the limit of %d bytes",
                       LARGEST_STRUCT);
    if (desc->defaults && !desc->size)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "it has defaults but no size");
    return true;
}

static goral_type register_type(goral_scene *scene, gr_type_kind kind,
                                const goral_behaviour_desc *desc) {
    if (check_new_type(scene, kind, desc, &scene->error) &&
        add_pool(scene, kind, desc, &scene->error))
        return (goral_type){gr_pool_count(scene)};
    gr_error_prefix(&scene->error, "%s \"%s\"",
                    kind == GR_TYPE_COMPONENT ? "component" : "behaviour",
                    desc->name ? desc->name : "");
    gr_scene_log_error(scene);
    return (goral_type){0};
}

static gr_pool *pool_of(const goral_scene *scene, goral_type type) {
    return type.index - 1 < gr_pool_count(scene) ? gr_pool_at(scene, type.index - 1) : NULL;
}

goral_type goral_component_register(goral_scene *scene, const goral_component_desc *desc) {
    goral_component_desc d = desc ? *desc : (goral_component_desc){0};
    goral_type type = register_type(scene, GR_TYPE_COMPONENT,
                                    &(goral_behaviour_desc){d.name, d.size, d.defaults, d.fields,
                                                            d.field_count, .context = d.context});
    gr_pool *pool = pool_of(scene, type);
    if (pool)
        pool->update_batch = d.update;
    return type;
}

// Defaults are left out: each call of goral_behaviour_add may bring its own.
static bool is_same_behaviour(const gr_pool *pool, const goral_behaviour_desc *desc) {
    const gr_type *type = &pool->type;
    bool same_name =
        type->name && desc->name ? strcmp(type->name, desc->name) == 0 : type->name == desc->name;
    return type->kind == GR_TYPE_BEHAVIOUR && same_name && type->size == desc->size &&
           type->field_count == desc->field_count && pool->calls.start == desc->start &&
           pool->calls.update == desc->update && pool->calls.stop == desc->stop &&
           pool->calls.pose == desc->pose && pool->calls.event == desc->event &&
           pool->calls.context == desc->context;
}

goral_type goral_behaviour_register(goral_scene *scene, const goral_behaviour_desc *desc) {
    goral_behaviour_desc d = desc ? *desc : (goral_behaviour_desc){0};
    for (uint32_t i = 0; i < gr_pool_count(scene); i++)
        if (is_same_behaviour(gr_pool_at(scene, i), &d))
            return (goral_type){i + 1};
    return register_type(scene, GR_TYPE_BEHAVIOUR, &d);
}

goral_type goral_type_find(const goral_scene *scene, const char *name) {
    for (uint32_t i = 0; name && i < gr_pool_count(scene); i++) {
        const char *known = gr_pool_at(scene, i)->type.name;
        if (known && strcmp(known, name) == 0)
            return (goral_type){i + 1};
    }
    return (goral_type){0};
}

void *goral_component_add(goral_scene *scene, goral_object object, goral_type type,
                          const void *data) {
    gr_pool *pool = pool_of(scene, type);
    if (!pool) {
        (void)gr_scene_fail(scene, GORAL_ERROR_ARGUMENT,
                            "the type is not registered with this scene");
        return NULL;
    }
    gr_behaviour_stop(scene, pool, object);
    uint32_t slot = gr_scene_slot(scene, object);
    if (slot && !pool->type.calls->put(scene, &pool->type, slot, data ? data : pool->type.defaults,
                                       &scene->error))
        gr_scene_log_error(scene);
    return gr_pool_find(pool, slot).data;
}

void *goral_behaviour_add(goral_scene *scene, goral_object object,
                          const goral_behaviour_desc *desc) {
    uint32_t known = gr_pool_count(scene);
    goral_type type = goral_behaviour_register(scene, desc);
    // These defaults may have been meant for this object alone.
    if (type.index > known)
        gr_pool_at(scene, known)->writes_defaults = true;
    return type.index ? goral_component_add(scene, object, type, desc ? desc->defaults : NULL)
                      : NULL;
}

void *goral_component_get(const goral_scene *scene, goral_object object, goral_type type) {
    const gr_pool *pool = pool_of(scene, type);
    return pool ? gr_pool_find(pool, gr_hierarchy_slot(&scene->tree, object)).data : NULL;
}

void goral_component_remove(goral_scene *scene, goral_object object, goral_type type) {
    gr_pool *pool = pool_of(scene, type);
    if (!pool)
        return;
    gr_behaviour_stop(scene, pool, object);
    pool->type.calls->remove(scene, &pool->type, gr_hierarchy_slot(&scene->tree, object));
}

int32_t goral_component_objects(const goral_scene *scene, goral_type type, goral_object *objects,
                                int32_t capacity) {
    const gr_pool *pool = pool_of(scene, type);
    if (!pool)
        return 0;
    int32_t filled = 0;
    for (uint32_t i = 0; i < pool->count && filled < capacity; i++) {
        goral_object object = *gr_pool_entry(pool, i).object;
        if (object.index)
            objects[filled++] = object;
    }
    return (int32_t)(pool->count - pool->blanks);
}
