// A model whose clips follow straight lines.
#include "support/crane.h"

#include <stdio.h>

#define HALF_ROOT 0.70710678f
#define MOVE(joint, path, seconds, ...)                                                \
    &(goral_channel){                                                                  \
        joint, GORAL_CHANNEL_##path,  GORAL_INTERPOLATE_LINEAR, (float[]){0, seconds}, \
        2,     (float[]){__VA_ARGS__}},                                                \
        .channel_count = 1

goral_model *new_crane(void) {
    goral_geometry *cube =
        goral_geometry_create_primitive(&(goral_primitive_desc){.size = {0.2f, 0.2f, 0.2f}}, NULL);
    const goral_model_node nodes[] = {
        {.name = "root"},
        {"arm", GORAL_SET(CRANE_ROOT), .position = {0, 1, 0}},
        {"hand", GORAL_SET(CRANE_ARM), {1, 0, 0}, .mesh = GORAL_SET(0)},
    };
    const goral_clip_desc clips[] = {
        {"reach", MOVE(CRANE_HAND, POSITION, 1, 1, 0, 0, 3, 0, 0),
         .events = &(goral_clip_event){"half", 0.5f}, .event_count = 1},
        {"lift", MOVE(CRANE_ARM, POSITION, 2, 0, 1, 0, 0, 5, 0)},
        {"swing", MOVE(CRANE_ARM, ROTATION, 1, 0, 0, 0, 1, 0, 0, HALF_ROOT, HALF_ROOT)},
        {"stroll", MOVE(CRANE_ROOT, POSITION, 1, 0, 0, 0, 0, 0, 2)},
        {"spin", MOVE(CRANE_ROOT, ROTATION, 1, 0, 0, 0, 1, 0, HALF_ROOT, 0, HALF_ROOT)},
    };
    const goral_model_mesh mesh = {.parts = &(goral_model_part){.geometry = cube}, .part_count = 1};
    goral_model *model =
        goral_model_create(&(goral_model_data){nodes, COUNT_OF(nodes), &mesh, 1, .clips = clips,
                                               .clip_count = COUNT_OF(clips)},
                           NULL);
    goral_geometry_release(cube);
    assert_non_null(model);
    return model;
}

goral_object add_crane(goral_scene *scene, goral_model_desc desc) {
    goral_model *own = desc.model ? NULL : new_crane();
    goral_object object = new_object(scene, "crane", no_object);
    desc.model = own ? own : desc.model;
    if (!goral_model_add(scene, object, &desc))
        fail_msg("%s", goral_scene_error(scene)->message);
    goral_model_release(own);
    return object;
}

goral_vec3 joint_position(const goral_scene *scene, goral_object object, int32_t joint) {
    goral_mat4 world = goral_object_joint_matrix(scene, object, joint);
    return (goral_vec3){world.m[12], world.m[13], world.m[14]};
}

const char *events_during(goral_scene *scene, int steps) {
    static const char *const types[] = {"frame", "loop", "finish", "enter", "exit"};
    static char text[2048];
    text[0] = '\0';
    for (int step = 1; step <= steps; step++) {
        run_steps(scene, 1);
        goral_events events = goral_scene_events(scene);
        for (const goral_event *e = events.items; e && e < events.items + events.count; e++) {
            size_t used = strlen(text);
            (void)snprintf(text + used, sizeof text - used, "%s%d:%s/%s/%s/%s", used ? " " : "",
                           step, types[e->type], e->layer ? e->layer : "", e->clip ? e->clip : "",
                           e->name ? e->name : "");
        }
    }
    return text;
}
