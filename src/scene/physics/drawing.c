// Shows a scene's colliders as lines.
#include "physics/world.h"
#include "scene/parts/stamps.h"
#include "scene/physics/step.h"

static goral_color color_of(const goral_physics *physics, const gr_collider *collider,
                            goral_collider id) {
    const gr_body *body = &physics->state.bodies.items[collider->body];
    if (collider->desc.trigger)
        return goral_collider_touching(physics, id, NULL, 0) ? (goral_color){1, 0.25f, 0.2f, 1}
                                                             : (goral_color){1, 0.85f, 0.1f, 1};
    if (!gr_is_dynamic(body))
        return body->type == GORAL_BODY_STATIC ? (goral_color){0.85f, 0.85f, 0.85f, 1}
                                               : (goral_color){0.9f, 0.4f, 1, 1};
    return body->flags & GR_BODY_AWAKE ? (goral_color){0.2f, 1, 0.35f, 1}
                                       : (goral_color){0.25f, 0.55f, 1, 1};
}

bool gr_colliders_draw(goral_scene *scene) {
    const goral_physics *physics = gr_embodiment_of(scene)->physics;
    GR_ARRAY(goral_vec3) points = {0};
    bool whole = true;
    for (uint32_t i = 1; physics && whole && i < physics->state.collider_ids.generations.count;
         i++) {
        const gr_collider *collider = &physics->state.colliders.items[i];
        if (!collider->leaf)
            continue;
        goral_collider id = gr_collider_id(&physics->state, i);
        int32_t count = goral_collider_outline(physics, id, NULL, 0);
        whole = gr_array_reserve(&scene->allocator, &points, (size_t)count) &&
                gr_draw_segments(scene, points.items,
                                 (size_t)goral_collider_outline(physics, id, points.items, count),
                                 color_of(physics, collider, id));
    }
    gr_array_free(&scene->allocator, &points);
    return whole;
}
