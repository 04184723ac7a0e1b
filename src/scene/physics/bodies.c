// The body and mover components. What they hold is in the physics, and nowhere else.
#include "scene/physics/colliders.h"
#include "scene/physics/step.h"

static bool refuse_both(goral_error *error) {
    return gr_fail(error, GORAL_ERROR_ARGUMENT, "an object cannot have both a body and a mover");
}

static bool put_body(goral_scene *scene, gr_type *type, uint32_t slot, const void *desc,
                     goral_error *error) {
    (void)type;
    gr_embodied *own = gr_embody_in_place(scene, slot, error);
    bool done = own && (!own->has_mover || refuse_both(error));
    if (done) {
        goral_body_desc d = *(const goral_body_desc *)desc;
        d.position = own->seen.position;
        d.rotation = own->seen.rotation;
        d.user = gr_user_of(gr_hierarchy_object(&scene->tree, slot));
        done =
            gr_physics_unhush(scene, goral_body_set(gr_physics_hush(scene), own->body, &d), error);
        own->has_body |= done;
        own->is_led &= !done;
    }
    gr_embodied_tidy(scene, slot);
    return done;
}

static const void *describe_body(const goral_scene *scene, const gr_type *type, uint32_t slot,
                                 gr_description *room) {
    (void)type;
    const gr_embodied *own = gr_embodied_in(scene, slot);
    if (!own || !own->has_body || !goral_body_exists(gr_embodiment_of(scene)->physics, own->body))
        return NULL;
    goral_body_desc desc = goral_body_describe(gr_embodiment_of(scene)->physics, own->body);
    desc.gravity_scale.value = desc.gravity_scale.set ? desc.gravity_scale.value : 0;
    return memcpy(room, &desc, sizeof desc);
}

// Its colliders get a static body when it is next looked at, which may need memory.
static void remove_either(goral_scene *scene, gr_type *type, uint32_t slot) {
    gr_embodied *own = gr_embodied_in(scene, slot);
    if (!own || !(type == scene->types.items[GR_BODY_TYPE] ? own->has_body : own->has_mover))
        return;
    own->has_body = own->has_mover = false;
    goral_body_destroy(gr_embodiment_of(scene)->physics, own->body);
    gr_embodied_tidy(scene, slot);
}

static bool set_mover(goral_scene *scene, uint32_t slot, gr_embodied *own, goral_mover_desc d,
                      goral_error *error) {
    d.position = own->seen.position;
    d.user = gr_user_of(gr_hierarchy_object(&scene->tree, slot));
    goral_physics *physics = gr_physics_hush(scene);
    if (own->has_mover)
        return gr_physics_unhush(scene, goral_mover_set(physics, own->body, &d), error);
    gr_embodied next = *own;
    next.body = goral_mover_create(physics, &d);
    next.has_mover = true;
    bool done =
        gr_physics_unhush(scene,
                          next.body.index && goral_body_teleport(physics, next.body, d.position,
                                                                 own->seen.rotation),
                          error) &&
        gr_colliders_build(scene, slot, &next, error);
    goral_body_destroy(physics, done ? own->body : next.body);
    *own = done ? next : *own;
    return done;
}

static bool put_mover(goral_scene *scene, gr_type *type, uint32_t slot, const void *desc,
                      goral_error *error) {
    (void)type;
    gr_embodied *own = gr_embody_in_place(scene, slot, error);
    bool done = own && (!own->has_body || refuse_both(error)) &&
                set_mover(scene, slot, own, *(const goral_mover_desc *)desc, error);
    gr_embodied_tidy(scene, slot);
    return done;
}

static const void *describe_mover(const goral_scene *scene, const gr_type *type, uint32_t slot,
                                  gr_description *room) {
    (void)type;
    const gr_embodied *own = gr_embodied_in(scene, slot);
    if (!own || !own->has_mover || !goral_body_exists(gr_embodiment_of(scene)->physics, own->body))
        return NULL;
    goral_mover_desc desc = goral_mover_describe(gr_embodiment_of(scene)->physics, own->body);
    return memcpy(room, &desc, sizeof desc);
}

static void list_held(const gr_type *type, gr_census *census) {
    gr_keeper_list_held(&((const gr_embodiment *)type)->keeper, census);
}

static const char *const body_types[] = {"dynamic", "kinematic", "static"};

static const goral_field body_fields[] = {
    {GORAL_FIELD(goral_body_desc, type, CHOICE), GR_CHOICES(body_types)},
    {GORAL_FIELD(goral_body_desc, mass, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_body_desc, center_of_mass, VEC3)},
    {GORAL_FIELD(goral_body_desc, velocity, VEC3)},
    {GORAL_FIELD(goral_body_desc, angular_velocity, VEC3)},
    {GORAL_FIELD(goral_body_desc, linear_damping, FLOAT)},
    {GORAL_FIELD(goral_body_desc, angular_damping, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_body_desc, gravity_scale, FLOAT)},
    {GORAL_FIELD(goral_body_desc, freeze_position, CHOICE), GR_CHOICES(gr_axes_names)},
    {GORAL_FIELD(goral_body_desc, freeze_rotation, CHOICE), GR_CHOICES(gr_axes_names)},
    {GORAL_FIELD(goral_body_desc, asleep, BOOL)},
    {GORAL_FIELD(goral_body_desc, no_sleep, BOOL)},
    {GORAL_FIELD(goral_body_desc, disabled, BOOL)},
};

static const goral_field mover_fields[] = {
    {GORAL_FIELD(goral_mover_desc, radius, FLOAT)},
    {GORAL_FIELD(goral_mover_desc, height, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_mover_desc, step_height, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_mover_desc, slope_limit, ANGLE)},
    {GORAL_OPTIONAL_FIELD(goral_mover_desc, gravity_scale, FLOAT)},
    {GORAL_FIELD(goral_mover_desc, mass, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_mover_desc, strength, FLOAT)},
    {GORAL_FIELD(goral_mover_desc, freeze_position, CHOICE), GR_CHOICES(gr_axes_names)},
    GR_FILTER_FIELDS(goral_mover_desc),
    {GORAL_FIELD(goral_mover_desc, walk, VEC3)},
    {GORAL_FIELD(goral_mover_desc, rising_speed, FLOAT)},
};

const gr_type gr_body_type = {
    .name = "body",
    .size = sizeof(goral_body_desc),
    .defaults = &(const goral_body_desc){0},
    .fields = body_fields,
    .field_count = GR_COUNT_OF(body_fields),
    .calls = &(const gr_type_calls){put_body, describe_body, remove_either,
                                    .free = gr_embodiment_free, .list_held = list_held},
    .storage_size = sizeof(gr_embodiment),
};

const gr_type gr_mover_type = {
    .name = "mover",
    .size = sizeof(goral_mover_desc),
    .defaults = &(const goral_mover_desc){0},
    .fields = mover_fields,
    .field_count = GR_COUNT_OF(mover_fields),
    .calls = &(const gr_type_calls){put_mover, describe_mover, remove_either, .free = NULL},
    .storage_size = sizeof(gr_type),
};

bool goral_body_add(goral_scene *scene, goral_object object, const goral_body_desc *desc) {
    return gr_engine_add(scene, object, GR_BODY_TYPE, desc);
}

bool goral_mover_add(goral_scene *scene, goral_object object, const goral_mover_desc *desc) {
    return gr_engine_add(scene, object, GR_MOVER_TYPE, desc);
}

void goral_body_remove(goral_scene *scene, goral_object object) {
    gr_engine_remove(scene, object, GR_BODY_TYPE);
}

void goral_mover_remove(goral_scene *scene, goral_object object) {
    gr_engine_remove(scene, object, GR_MOVER_TYPE);
}
