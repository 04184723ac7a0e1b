// Puts a model into a scene by itself, and makes lines for a skeleton that has nothing on it.
#include "studio.h"

#include "report.h"

#include <stdio.h>
#include <stdlib.h>

#define BONE_COLOR \
    { 0.9f, 0.35f, 0.1f, 1 }                           // to be seen on light and on dark
#define SUNLIGHT ((goral_vec3){0.66f, -0.58f, -0.62f}) // the way that it shines, in a camera's axes
#define SUN_COLOR \
    { 1, 0.98f, 0.94f, 1 }

typedef struct bone {
    goral_model_part part;
    goral_geometry *line;
    bool leads_on;
} bone;

// Each bone is a node of its own, under its parent and with its name, so that a click names the
// joint that turns it.
static bool add_bones(goral_model_data *data, goral_model_node *nodes, goral_model_mesh *meshes,
                      bone *bones, goral_error *error) {
    const goral_model_node *joints = data->nodes;
    int32_t joint_count = data->node_count;
    for (int32_t i = 0; i < joint_count; i++)
        if (joints[i].parent.set && goral_vec3_length(joints[i].position) > 0)
            bones[joints[i].parent.value].leads_on = true;
    for (int32_t i = 0; i < joint_count; i++) {
        nodes[i] = joints[i];
        nodes[i].mesh.set = nodes[i].skin.set = false;
        nodes[i].weight_count = 0;
        if (!joints[i].parent.set || goral_vec3_length(joints[i].position) == 0)
            continue;
        // What stands alone at the top of a file is a camera, a light or a marker.
        if (!bones[i].leads_on && !joints[joints[i].parent.value].parent.set)
            continue;
        goral_vec3 ends[2] = {{0}, joints[i].position};
        bones[i].line = goral_geometry_create(
            &(goral_geometry_desc){GORAL_LINES, .positions = ends, .vertex_count = 2}, error);
        if (!bones[i].line)
            return false;
        bones[i].part = (goral_model_part){bones[i].line, GORAL_SET(0)};
        meshes[data->mesh_count] = (goral_model_mesh){.parts = &bones[i].part, .part_count = 1};
        nodes[data->node_count++] =
            (goral_model_node){joints[joints[i].parent.value].name, .parent = joints[i].parent,
                               .mesh = GORAL_SET(data->mesh_count++)};
    }
    data->nodes = nodes;
    data->meshes = meshes;
    return true;
}

static goral_model *skeleton_of(const goral_model *model, goral_error *error) {
    const goral_model_data *own = goral_model_contents(model);
    goral_model_data data = {.nodes = own->nodes,
                             .node_count = own->node_count,
                             .surfaces =
                                 &(goral_surface){.color = GORAL_SET(BONE_COLOR), .unlit = true},
                             .surface_count = 1,
                             .cameras = own->cameras,
                             .camera_count = own->camera_count,
                             .lights = own->lights,
                             .light_count = own->light_count};
    size_t room = (size_t)own->node_count + 1;
    goral_model_node *nodes = calloc(2 * room, sizeof *nodes);
    goral_model_mesh *meshes = calloc(room, sizeof *meshes);
    bone *bones = calloc(room, sizeof *bones);
    bool made = nodes && meshes && bones ? add_bones(&data, nodes, meshes, bones, error)
                                         : fail(error, "out of memory");
    goral_model *skeleton = made ? goral_model_create(&data, error) : NULL;
    for (size_t i = 0; bones && i < room; i++)
        goral_geometry_release(bones[i].line);
    free(nodes);
    free(meshes);
    free(bones);
    return skeleton;
}

static bool is_empty(const goral_model *model) {
    goral_aabb box = goral_model_bounds(model);
    return box.min.x > box.max.x;
}

bool studio_add(const document *file, goral_object *subject, goral_error *error) {
    goral_model *model =
        is_empty(file->model) ? skeleton_of(file->model, error) : goral_model_retain(file->model);
    if (!model)
        return false;
    if (is_empty(model))
        fprintf(stderr, "warning: %s: there is no mesh or skeleton to show\n", file->path);
    *subject = goral_object_create(file->scene, NULL);
    bool added = goral_model_add(file->scene, *subject, &(goral_model_desc){.model = model});
    goral_model_release(model);
    return document_check(file, added, error);
}

bool studio_light(goral_scene *scene, goral_object subject, goral_quat camera) {
    const goral_model_data *data = goral_model_contents(model_of(scene, subject));
    for (int32_t i = 0; i < data->light_count; i++)
        if (data->lights[i].kind == GORAL_LIGHT_DIRECTIONAL)
            return true;
    goral_object_desc place = {
        .rotation = goral_quat_look(goral_quat_rotate(camera, SUNLIGHT), (goral_vec3){0, 1, 0})};
    goral_light_desc sun = {GORAL_LIGHT_DIRECTIONAL, .color = GORAL_SET(SUN_COLOR)};
    return goral_light_add(scene, goral_object_create(scene, &place), &sun);
}
