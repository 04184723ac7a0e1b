#include "scene/physics/colliders.h"

#include "base/numbers.h"
#include "physics/colliders.h"
#include "physics/world.h"
#include "scene/physics/solids.h"
#include "scene/physics/step.h"

#define USUAL_RADIUS 0.5f

typedef struct collider_list {
    const goral_object_collider *items;
    int32_t count;
} collider_list;

static const char *const shapes[] = {"box",   "sphere", "capsule", "cylinder",
                                     "plane", "hull",   "mesh",    "tiles"};

static const goral_field item_fields[] = {
    {GORAL_FIELD(goral_object_collider, shape, CHOICE), GR_CHOICES(shapes)},
    {GORAL_FIELD(goral_object_collider, size, VEC3)},
    {GORAL_FIELD(goral_object_collider, radius, FLOAT)},
    {GORAL_FIELD(goral_object_collider, height, FLOAT)},
    {.name = "file", .type = GORAL_FIELD_MODEL, .offset = offsetof(goral_object_collider, model)},
    {GORAL_FIELD(goral_object_collider, height_map, IMAGE)},
    {GORAL_FIELD(goral_object_collider, layer, TEXT)},
    {GORAL_FIELD(goral_object_collider, position, VEC3)},
    {GORAL_FIELD(goral_object_collider, rotation, ROTATION)},
    {GORAL_FIELD(goral_object_collider, density, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_object_collider, friction, FLOAT)},
    {GORAL_FIELD(goral_object_collider, restitution, FLOAT)},
    GR_FILTER_FIELDS(goral_object_collider),
    {GORAL_FIELD(goral_object_collider, trigger, BOOL)},
    {GORAL_FIELD(goral_object_collider, one_way, BOOL)},
};

static const goral_field fields[] = {
    {GORAL_FIELD(collider_list, items, LIST),
     GR_ITEMS(item_fields, goral_object_collider, collider_list, count)}};
static const gr_table table = {fields, 1, sizeof(collider_list)};

static collider_list list_of(const goral_scene *scene, const gr_embodied *own) {
    collider_list list = {0};
    gr_keeper_read(&gr_embodiment_of(scene)->keeper, own ? own->colliders : 0, &list);
    return list;
}

// Whether a collider is refused must not hang on its object's scale, or a game could be saved that
// would not load. So a length is held within the limits, and only its sign can be wrong.
static float stretch(float length, float usual, float scale) {
    length = length == 0 ? usual : length;
    return copysignf(gr_length_in_world(fabsf(length) * scale), length);
}

static float radius_of(const goral_object_collider *c) {
    return c->radius == 0 ? USUAL_RADIUS : c->radius;
}

// What is round stays so, and takes the largest scale across it.
static void scale_primitive(const goral_object_collider *c, goral_vec3 scale,
                            goral_collider_desc *desc) {
    goral_quat q = goral_quat_normalize(c->rotation);
    float along[3];
    for (int i = 0; i < 3; i++)
        along[i] = v_length(v_mul(scale, q_rotate(q, v_axis(i, 1))));
    if (scale.x == scale.y && scale.x == scale.z)
        along[0] = along[1] = along[2] = fabsf(scale.x);
    float across = GR_MAX(along[0], along[2]);
    goral_form *form = &desc->form;
    form->shape = (goral_form_shape)c->shape;
    form->size = (goral_vec3){stretch(c->size.x, 1, along[0]), stretch(c->size.y, 1, along[1]),
                              stretch(c->size.z, 1, along[2])};
    form->radius = stretch(c->radius, USUAL_RADIUS,
                           c->shape == GORAL_COLLIDER_SPHERE ? GR_MAX(across, along[1]) : across);
    if (c->shape == GORAL_COLLIDER_CAPSULE) {
        form->radius = GR_MIN(form->radius, GR_WORLD_REACH / 2);
        form->height = GR_MAX(stretch(c->height, 4 * radius_of(c), along[1]), 2 * form->radius);
    } else {
        form->height = stretch(c->height, 1, along[1]);
    }
    desc->position = gr_nearest_in_world(v_mul(c->position, scale));
    // As a mirror shows it.
    desc->rotation =
        (goral_quat){q.x * copysignf(1, scale.y * scale.z), q.y * copysignf(1, scale.x * scale.z),
                     q.z * copysignf(1, scale.x * scale.y), q.w};
}

static bool check(const goral_object_collider *c, goral_error *error) {
    if ((unsigned)c->shape > GORAL_COLLIDER_TILES)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "shape is no goral_collider_shape");
    if (c->model && c->shape != GORAL_COLLIDER_HULL && c->shape != GORAL_COLLIDER_MESH)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "only the shapes \"hull\" and \"mesh\" are made from a model");
    if (c->height_map && c->shape != GORAL_COLLIDER_PLANE)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "only the shape \"plane\" has a height_map");
    return gr_check_numbers("size", &c->size, 1, sizeof c->size, error) &&
           gr_check_numbers("radius", &c->radius, 1, sizeof c->radius, error) &&
           gr_check_numbers("height", &c->height, 1, sizeof c->height, error) &&
           gr_check_numbers("position", &c->position, 1, sizeof c->position, error) &&
           gr_check_numbers("rotation", &c->rotation, 1, sizeof c->rotation, error) &&
           (c->shape != GORAL_COLLIDER_CAPSULE || c->height == 0 ||
            gr_check_capsule(radius_of(c), c->height, error));
}

// By what it is declared to be, since for now it may be empty, or have a stand-in.
static bool is_surface(const goral_object_collider *c) {
    return c->shape >= GORAL_COLLIDER_MESH || c->height_map;
}

// It changes `old` or, if that is zero, makes a new one.
static bool build_one(goral_scene *scene, uint32_t slot, const gr_embodied *own,
                      const goral_object_collider *c, goral_collider old, goral_error *error) {
    goral_collider_desc desc = {.density = c->density,
                                .friction = c->friction,
                                .restitution = c->restitution,
                                .filter = c->filter,
                                .trigger = c->trigger,
                                .one_way = c->one_way};
    goral_solid *solid = NULL;
    const gr_body *body = &gr_embodiment_of(scene)->physics->state.bodies.items[own->body.index];
    if (!check(c, error) || (is_surface(c) && !gr_surface_suits(body->type, error)))
        return false;
    if (c->shape < GORAL_COLLIDER_HULL)
        scale_primitive(c, own->seen.scale, &desc);
    else if (!gr_solid_make(scene, slot, c, own->seen.scale, &solid, &desc, error))
        return false;
    if (c->height_map && !(solid = gr_solid_of_heights(scene, c->height_map, desc.form.size,
                                                       own->seen.scale, error)))
        return false;
    desc.form.solid = solid;
    goral_physics *physics = gr_physics_hush(scene);
    bool done = true;
    if (!solid && v_is_zero(desc.form.size))
        goral_collider_destroy(physics, old);
    else
        done = old.index ? goral_collider_set(physics, old, &desc)
                         : goral_collider_create(physics, own->body, &desc).index != 0;
    goral_solid_release(solid);
    return gr_physics_unhush(scene, done, error);
}

// The new ones are made first, and then come last in the body's list. A mover's capsule is first.
bool gr_colliders_build(goral_scene *scene, uint32_t slot, gr_embodied *own, goral_error *error) {
    goral_physics *physics = gr_embodiment_of(scene)->physics;
    const gr_physics_state *s = &physics->state;
    collider_list list = list_of(scene, own);
    uint32_t last_old = s->bodies.items[own->body.index].last_collider;
    bool done = true, has_source = false, has_surface = false;
    for (int32_t i = 0; i < list.count; i++) {
        done = done && build_one(scene, slot, own, &list.items[i], (goral_collider){0}, error);
        has_source |= list.items[i].shape >= GORAL_COLLIDER_HULL && !list.items[i].model;
        has_surface |= is_surface(&list.items[i]);
    }
    if (done)
        s->bodies.items[own->body.index].awaits_surface = has_surface;
    own->source = has_source ? gr_solid_source(scene, slot) : 0;
    uint32_t first = s->bodies.items[own->body.index].first_collider;
    bool is_old = last_old;
    for (uint32_t c = first, next; c; c = next) {
        next = s->colliders.items[c].next;
        if (is_old == done && !(own->has_mover && c == first))
            goral_collider_destroy(physics, gr_collider_id(s, c));
        is_old &= c != last_old;
    }
    return done;
}

bool gr_colliders_refit(goral_scene *scene, uint32_t slot, gr_embodied *own, goral_error *error) {
    const goral_physics *physics = gr_embodiment_of(scene)->physics;
    const gr_physics_state *s = &physics->state;
    collider_list list = list_of(scene, own);
    if (goral_body_colliders(physics, own->body, NULL, 0) != list.count + own->has_mover)
        return gr_colliders_build(scene, slot, own, error);
    uint32_t c = s->bodies.items[own->body.index].first_collider;
    c = own->has_mover ? s->colliders.items[c].next : c;
    bool done = true;
    for (int32_t i = 0; done && i < list.count; i++) {
        goral_collider old = gr_collider_id(s, c);
        c = s->colliders.items[c].next;
        done = build_one(scene, slot, own, &list.items[i], old, error);
    }
    own->source = own->source ? gr_solid_source(scene, slot) : 0;
    return done;
}

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *desc,
                goral_error *error) {
    (void)type;
    gr_keeper *keeper = &gr_embodiment_of(scene)->keeper;
    gr_embodied *own = gr_embody_in_place(scene, slot, error), next = own ? *own : (gr_embodied){0};
    bool done =
        own && gr_keeper_take(keeper, &scene->allocator, &table, desc, &next.colliders, error);
    if (done) {
        done = gr_colliders_build(scene, slot, &next, error);
        gr_keeper_drop(keeper, &scene->allocator, done ? own->colliders : next.colliders);
        *own = done ? next : *own;
    }
    gr_embodied_tidy(scene, slot);
    return done;
}

static const void *describe(const goral_scene *scene, const gr_type *type, uint32_t slot,
                            gr_description *room) {
    (void)type;
    collider_list list = list_of(scene, gr_embodied_in(scene, slot));
    return list.count ? memcpy(room, &list, sizeof list) : NULL;
}

static void remove_all(goral_scene *scene, gr_type *type, uint32_t slot) {
    (void)type;
    gr_embodiment *e = gr_embodiment_of(scene);
    gr_embodied *own = gr_embodied_in(scene, slot);
    if (!own)
        return;
    gr_keeper_drop(&e->keeper, &scene->allocator, own->colliders);
    own->colliders = 0;
    if (goral_body_exists(e->physics, own->body))
        gr_colliders_build(scene, slot, own, NULL);
    gr_embodied_tidy(scene, slot);
}

const gr_type gr_collider_type = {
    .name = "collider",
    .size = sizeof(collider_list),
    .defaults = &(const collider_list){0},
    .fields = fields,
    .field_count = 1,
    .is_list = true,
    .calls = &(const gr_type_calls){put, describe, remove_all, .free = NULL},
    .storage_size = sizeof(gr_type),
};

bool goral_colliders_add(goral_scene *scene, goral_object object,
                         const goral_object_collider *colliders, int32_t count) {
    if (count < 0 || (count > 0 && !colliders))
        return gr_scene_fail(scene, GORAL_ERROR_ARGUMENT,
                             "colliders has no array to go with its count of %d", count);
    return gr_engine_add(scene, object, GR_COLLIDER_TYPE, &(collider_list){colliders, count});
}

void goral_colliders_remove(goral_scene *scene, goral_object object) {
    gr_engine_remove(scene, object, GR_COLLIDER_TYPE);
}

int32_t goral_colliders_describe(const goral_scene *scene, goral_object object,
                                 goral_object_collider *colliders, int32_t capacity) {
    collider_list list =
        list_of(scene, gr_embodied_in(scene, gr_hierarchy_slot(&scene->tree, object)));
    for (int32_t i = 0; colliders && i < GR_MIN(capacity, list.count); i++)
        colliders[i] = list.items[i];
    return list.count;
}
