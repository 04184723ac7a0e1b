// Makes a scene's physics when it is first needed, and gives objects their bodies in it.
#include "scene/physics/store.h"

#include "physics/world.h"
#include "scene/placement.h"

const char *const gr_axes_names[] = {"none", "x", "y", "xy", "z", "xz", "yz", "xyz"};

static void pass_on(const goral_log_message *message, void *context) {
    goral_scene *scene = context;
    if (!gr_embodiment_of(scene)->is_hushed)
        gr_scene_warn(scene, message->text);
}

goral_physics *gr_physics_hush(const goral_scene *scene) {
    gr_embodiment_of(scene)->is_hushed = true;
    return gr_embodiment_of(scene)->physics;
}

bool gr_physics_unhush(const goral_scene *scene, bool done, goral_error *error) {
    gr_embodiment *e = gr_embodiment_of(scene);
    e->is_hushed = false;
    if (!done && error)
        *error = *goral_physics_error(e->physics);
    return done;
}

// Its colliders will need another.
static void miss_body(void *context, uint64_t user) {
    goral_scene *scene = context;
    gr_bits_add(&scene->transforms.nudged,
                gr_hierarchy_slot(&scene->tree, gr_object_of_user(user)));
}

static goral_physics *physics_of(goral_scene *scene, goral_error *error) {
    gr_embodiment *e = gr_embodiment_of(scene);
    if (!e->physics)
        e->physics = goral_physics_create(
            &(goral_physics_desc){
                scene->settings.physics, scene->lasting, {pass_on, scene}, scene->jobs},
            error);
    if (e->physics)
        e->physics->on_destroy = miss_body;
    return e->physics;
}

goral_physics *goral_scene_physics(goral_scene *scene) {
    if (!physics_of(scene, &scene->error))
        gr_scene_log_error(scene);
    return gr_embodiment_of(scene)->physics;
}

goral_object goral_body_object(const goral_scene *scene, goral_body body) {
    const goral_physics *physics = gr_embodiment_of(scene)->physics;
    goral_object object = gr_object_of_user(physics ? goral_body_describe(physics, body).user : 0);
    return goral_object_exists(scene, object) ? object : (goral_object){0};
}

goral_transform gr_world_transform(const goral_scene *scene, uint32_t slot) {
    return scene->transforms.flags.items[slot] & GR_HAS_PARENT
               ? goral_mat4_to_transform(
                     gr_transforms_world(&scene->transforms, &scene->tree, slot, 0))
               : gr_object_transform(scene, slot);
}

goral_transform gr_place_for_body(goral_scene *scene, uint32_t slot) {
    goral_transform place = gr_world_transform(scene, slot);
    if (gr_is_in_world(place.position))
        return place;
    gr_scene_warn_of(scene, slot, "it is over 100 km from the origin, where its body stops");
    place.position = gr_nearest_in_world(place.position);
    return place;
}

gr_embodied *gr_embody(goral_scene *scene, uint32_t slot, goral_error *error) {
    gr_embodiment *e = gr_embodiment_of(scene);
    if (!physics_of(scene, error))
        return NULL;
    if (gr_members_find(&e->members, slot) == GR_ABSENT) {
        if (!gr_bits_reach(&e->led, &scene->allocator, slot) ||
            !gr_array_reserve(&scene->allocator, &e->all, (size_t)e->members.slots.count + 1) ||
            !gr_members_add(&e->members, &scene->allocator, slot)) {
            gr_out_of_memory(error);
            return NULL;
        }
        e->all.items[e->members.slots.count - 1] = (gr_embodied){0};
    }
    gr_embodied *own = &e->all.items[gr_members_find(&e->members, slot)];
    if (goral_body_exists(e->physics, own->body))
        return own;
    *own = (gr_embodied){.seen = gr_place_for_body(scene, slot),
                         .colliders = own->colliders,
                         .born = e->physics->state.clock.steps};
    own->body = goral_body_create(
        gr_physics_hush(scene),
        &(goral_body_desc){GORAL_BODY_STATIC, own->seen.position, own->seen.rotation,
                           .user = gr_user_of(gr_hierarchy_object(&scene->tree, slot))});
    return gr_physics_unhush(scene, own->body.index, error) ? own : NULL;
}

void gr_embodied_tidy(goral_scene *scene, uint32_t slot) {
    gr_embodiment *e = gr_embodiment_of(scene);
    gr_embodied *own = gr_embodied_in(scene, slot);
    if (!own || own->has_body || own->has_mover || own->colliders)
        return;
    goral_body_destroy(e->physics, own->body);
    *own = e->all.items[gr_members_remove(&e->members, gr_members_find(&e->members, slot))];
}

void gr_embodiment_free(goral_scene *scene, gr_type *type) {
    gr_embodiment *e = (gr_embodiment *)type;
    goral_physics_destroy(e->physics);
    gr_members_free(&e->members, &scene->allocator);
    gr_array_free(&scene->allocator, &e->all);
    gr_array_free(&scene->allocator, &e->led);
    gr_keeper_free(&e->keeper, &scene->allocator);
}
