// Bodies, colliders, constraints and movers as components.
// Include <goral/scene.h>, which says how calls fail.
//
// A body follows its object when a game moves that, and the object follows its body in each step.
// All the rest is done to the body itself, with <goral/physics.h>:
//
//     goral_body_add_impulse(goral_scene_physics(scene), goral_object_body(scene, crate), kick);
#ifndef GORAL_SCENE_PHYSICS_H
#define GORAL_SCENE_PHYSICS_H

#include <goral/model.h>
#include <goral/physics.h>
#include <goral/scene/object.h>

GORAL_BEGIN_DECLARATIONS

// The scene steps it, gives it its settings and destroys it. Null if out of memory.
goral_physics *goral_scene_physics(goral_scene *scene);

// That of its body, mover or colliders, or zero. If the object has been moved, the body follows
// now, and not in the next step.
goral_body goral_object_body(goral_scene *scene, goral_object object);

// A body's `user` is its object's id. Leave that zero in one that you make in the scene's physics.
goral_object goral_body_object(const goral_scene *scene, goral_body body);

// ---- Bodies and movers. An object has one or the other, which gives its place and its `user`.

// These add one, or replace the object's.
bool goral_body_add(goral_scene *scene, goral_object object, const goral_body_desc *desc);
bool goral_mover_add(goral_scene *scene, goral_object object, const goral_mover_desc *desc);

void goral_body_remove(goral_scene *scene, goral_object object);
void goral_mover_remove(goral_scene *scene, goral_object object);

// ---- Colliders

typedef enum goral_collider_shape {
    GORAL_COLLIDER_BOX, // these five are as in goral_form
    GORAL_COLLIDER_SPHERE,
    GORAL_COLLIDER_CAPSULE,
    GORAL_COLLIDER_CYLINDER,
    GORAL_COLLIDER_PLANE,
    GORAL_COLLIDER_HULL,  // round `model` or, if that is null, the object's own model or mesh
    GORAL_COLLIDER_MESH,  // likewise, triangle for triangle
    GORAL_COLLIDER_TILES, // walls round the solid tiles of the object's tilemap, `size.z` deep
} goral_collider_shape;

// As in goral_form and goral_collider_desc. It is scaled with its object.
typedef struct goral_object_collider {
    goral_collider_shape shape;
    goral_vec3 size;
    float radius, height;
    const goral_model *model;      // it is retained
    const goral_image *height_map; // likewise; it makes a plane a height field, as it does a mesh
    // All this layer's tiles are solid. With null, those of any layer are if they have collision
    // shapes, or if they or the layer have a property "solid" that is true.
    const char *layer;

    goral_vec3 position;
    goral_quat rotation;
    float density;
    goral_optional_float friction;
    float restitution;
    goral_collision_filter filter;
    bool trigger, one_way;
} goral_object_collider;

// Replaces all the object's. With no body or mover, they are static.
bool goral_colliders_add(goral_scene *scene, goral_object object,
                         const goral_object_collider *colliders, int32_t count);
void goral_colliders_remove(goral_scene *scene, goral_object object);

// Fills in up to `capacity`, and returns how many it has.
int32_t goral_colliders_describe(const goral_scene *scene, goral_object object,
                                 goral_object_collider *colliders, int32_t capacity);

// ---- Constraints

// Joins its body to the other's or, for zero, to the world. That is done in the first step in which
// both have bodies. It is removed when it breaks, or when the other loses its body.
bool goral_constraint_add(goral_scene *scene, goral_object object, goral_object other,
                          const goral_constraint_desc *desc);
void goral_constraint_remove(goral_scene *scene, goral_object object);

// Makes it now, if that is still to do. Zero if there is none.
goral_constraint goral_object_constraint(goral_scene *scene, goral_object object);

GORAL_END_DECLARATIONS

#endif
