// What a scene holds for the objects that have a body in its physics.
#ifndef GR_SCENE_PHYSICS_STORE_H
#define GR_SCENE_PHYSICS_STORE_H

#include "scene/keeper.h"
#include "scene/state.h"

typedef struct gr_embodied {
    goral_body body;      // static, unless the object has a body or a mover
    goral_transform seen; // the object's in the world, when the two last agreed
    uint32_t colliders;   // in the keeper
    uint64_t source;      // a digest of the components that those were made from, or zero
    uint64_t settled;     // the step in which it last followed its body
    uint64_t born;        // how many steps the physics had taken when it got its body
    bool has_body, has_mover;
    bool has_moved; // its body has, and the object is yet to follow
    bool is_driven; // its mover has root motion added to `walk` for this step
    goral_vec3 walk;
    bool is_led; // its kinematic body is going to where the game put the object
} gr_embodied;

// The storage of the type "body".
typedef struct gr_embodiment {
    gr_type type;
    goral_physics *physics; // null until it is needed
    gr_members members;
    GR_ARRAY(gr_embodied) all; // by dense index; its count is not used
    gr_keeper keeper;
    gr_bits led;         // the slots of all that are led or driven, and perhaps of others
    bool has_loose_ties; // a constraint may be waiting to be made
    bool is_hushed;      // the scene reports failures itself, with the object's name
} gr_embodiment;

extern const gr_type gr_body_type, gr_mover_type, gr_collider_type, gr_constraint_type;

static inline gr_embodiment *gr_embodiment_of(const goral_scene *scene) {
    return (gr_embodiment *)scene->types.items[GR_BODY_TYPE];
}

// Null if the object has none.
static inline gr_embodied *gr_embodied_in(const goral_scene *scene, uint32_t slot) {
    const gr_embodiment *e = gr_embodiment_of(scene);
    uint32_t index = gr_members_find(&e->members, slot);
    return index == GR_ABSENT ? NULL : &e->all.items[index];
}

static inline uint64_t gr_user_of(goral_object object) {
    return (uint64_t)object.generation << 32 | object.index;
}

static inline goral_object gr_object_of_user(uint64_t user) {
    return (goral_object){(uint32_t)user, (uint32_t)(user >> 32)};
}

// Calls to the physics between these two log nothing. The second passes on `done`, and the cause.
goral_physics *gr_physics_hush(const goral_scene *scene);
bool gr_physics_unhush(const goral_scene *scene, bool done, goral_error *error);

goral_transform gr_world_transform(const goral_scene *scene, uint32_t slot);

// The same, brought within the physics' reach with a warning.
goral_transform gr_place_for_body(goral_scene *scene, uint32_t slot);

// Gives it a static body if it has none. After a failure, as after a removal, tidy it.
gr_embodied *gr_embody(goral_scene *scene, uint32_t slot, goral_error *error);

// Takes its body away if no component needs that.
void gr_embodied_tidy(goral_scene *scene, uint32_t slot);

void gr_embodiment_free(goral_scene *scene, gr_type *type);

#endif
