#include "info_physics.h"

#include "report.h"

#include <stdio.h>

typedef struct facts {
    const char *type;       // null if it has no body
    const char *constraint; // likewise
    double mass;            // zero unless it is dynamic
    int32_t collider_count;
} facts;

static facts facts_of(goral_scene *scene, goral_object object) {
    static const char *const types[] = {"dynamic", "kinematic", "static"};
    static const char *const kinds[] = {"ball", "hinge", "slider", "distance", "weld", "pull"};
    goral_body body = goral_object_body(scene, object);
    if (!body.index)
        return (facts){0};
    const goral_physics *physics = goral_scene_physics(scene);
    goral_body_type type = goral_body_describe(physics, body).type;
    goral_constraint constraint = goral_object_constraint(scene, object);
    return (facts){goral_mover_describe(physics, body).radius > 0 ? "mover" : types[type],
                   constraint.index ? kinds[goral_constraint_describe(physics, constraint).kind]
                                    : NULL,
                   type == GORAL_BODY_DYNAMIC ? (double)goral_body_mass(physics, body).mass : 0,
                   goral_colliders_describe(scene, object, NULL, 0)};
}

void info_physics_text(goral_scene *scene, goral_object object) {
    facts f = facts_of(scene, object);
    if (f.type)
        printf("; %s body", f.type);
    if (f.mass > 0)
        printf(" of %g kg", f.mass);
    if (f.collider_count)
        printf(" with %d collider%s", f.collider_count, plural(f.collider_count));
    if (f.constraint)
        printf("; %s constraint", f.constraint);
}

void info_physics_json(json *out, goral_scene *scene, goral_object object) {
    facts f = facts_of(scene, object);
    if (!f.type)
        return;
    json_begin_object(out, "body");
    json_text(out, "type", f.type);
    if (f.mass > 0)
        json_double(out, "mass", f.mass);
    json_int(out, "collider_count", f.collider_count);
    if (f.constraint)
        json_text(out, "constraint", f.constraint);
    json_end_object(out);
}
