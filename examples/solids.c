// The floor and the bodies of the physics examples.
#include "space.h"

bool space_physics(goral_scene *scene, goral_assets *assets, goral_error *error) {
    if (!goral_scene_load(scene, assets, "studio.json", error))
        return false;
    goral_scene_settings settings = goral_scene_get_settings(scene);
    settings.show_colliders = true;
    settings.shadows.distance = 22;
    goral_object_collider floor = {GORAL_COLLIDER_PLANE, .size = {400, 0, 400}};
    return goral_scene_set_settings(scene, &settings) &&
           goral_colliders_add(scene, goral_object_find(scene, "floor"), &floor, 1);
}

goral_object space_solid(goral_scene *scene, const goral_object_desc *desc,
                         const goral_object_collider *collider, goral_color color,
                         const goral_body_desc *body) {
    goral_object object = goral_object_create(scene, desc);
    goral_mesh_desc mesh = {(goral_primitive_shape)collider->shape,
                            collider->size,
                            collider->radius,
                            collider->height,
                            .color = GORAL_SET(color),
                            .roughness = GORAL_SET(0.6f)};
    return goral_mesh_add(scene, object, &mesh) && (!body || goral_body_add(scene, object, body)) &&
                   goral_colliders_add(scene, object, collider, 1)
               ? object
               : (goral_object){0};
}
