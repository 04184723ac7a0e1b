// Checks and copies each of a model's lists, those that refer to others last.
#include "mesh/model_copy.h"

#include "anim/channel.h"
#include "anim/skeleton.h"
#include "mesh/copier.h"
#include "mesh/surface.h"

#include <string.h>

// What a mesh asks of the nodes that use it.
typedef struct needs {
    int32_t joints, morphs;
} needs;

typedef struct builder {
    gr_copier copier;
    goral_model *model;
    const goral_model_data *data;
    needs *needs;   // for each mesh
    int32_t joints; // of all skins so far
    goral_error *error;
} builder;

// `items` is the address of the list's pointer. `adopt` is given each item of the copy.
static bool copy_list(builder *b, const char *name, void *items, const void *given, int32_t count,
                      size_t size, bool (*adopt)(builder *b, void *item)) {
    if (!gr_check_array(name, given, count, GR_MODEL_MOST_ITEMS, b->error) ||
        !gr_copy(&b->copier, (void *)&given, (size_t)count, size))
        return false;
    memcpy(items, (const void *)&given, sizeof given);
    for (size_t i = 0; i < (size_t)count; i++)
        if (!adopt(b, (char *)given + i * size)) {
            gr_error_prefix(b->error, "%s[%zu]", name, i);
            return false;
        }
    return true;
}

#define COPY_LIST(owner, field, count, adopt)                                     \
    copy_list(b, #field, (void *)&(owner)->field, (owner)->field, (owner)->count, \
              sizeof *(owner)->field, adopt)

static bool check_number(builder *b, const char *name, int32_t number, int32_t count) {
    return (number >= 0 && number < count) ||
           gr_fail(b->error, GORAL_ERROR_ARGUMENT, "%s is %d, but the model has %d to choose from",
                   name, number, count);
}

static bool check_optional(builder *b, const char *name, goral_optional_int number, int32_t count) {
    return !number.set || check_number(b, name, number.value, count);
}

static bool check_size(builder *b, const char *name, float size) {
    return gr_check_between(name, size, 0, FLT_MAX, b->error);
}

static bool adopt_surface(builder *b, void *item) {
    goral_surface *surface = item;
    for (int i = 0; i < GR_SURFACE_MAP_COUNT; i++)
        if (!gr_model_own(b->model, gr_surface_map(surface, i)->image))
            return gr_out_of_memory(b->error);
    return gr_surface_check(surface, b->error) && gr_copy_name(&b->copier, &surface->name);
}

static bool adopt_part(builder *b, void *item) {
    const goral_model_part *part = item;
    if (!part->geometry)
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "a part needs a geometry");
    return check_optional(b, "surface", part->surface, b->data->surface_count) &&
           (gr_model_own(b->model, part->geometry) || gr_out_of_memory(b->error));
}

static bool adopt_mesh(builder *b, void *item) {
    goral_model_mesh *mesh = item;
    if (!gr_copy_name(&b->copier, &mesh->name) || !COPY_LIST(mesh, parts, part_count, adopt_part))
        return false;
    needs *wanted = &b->needs[mesh - b->data->meshes];
    for (int32_t i = 0; i < mesh->part_count; i++) {
        const goral_geometry *geometry = mesh->parts[i].geometry;
        int32_t morphs = geometry->desc.morph_count;
        if (morphs && wanted->morphs && morphs != wanted->morphs)
            return gr_fail(b->error, GORAL_ERROR_ARGUMENT,
                           "parts[%d] has %d morphs, but an earlier part has %d", i, morphs,
                           wanted->morphs);
        wanted->morphs = GR_MAX(wanted->morphs, morphs);
        wanted->joints = GR_MAX(wanted->joints, geometry->joints_needed);
    }
    return true;
}

static bool adopt_skin(builder *b, void *item) {
    goral_model_skin *skin = item;
    size_t count = (size_t)skin->joint_count;
    if (!gr_check_array("joints", skin->joints, skin->joint_count, GR_MODEL_MOST_JOINTS, b->error))
        return false;
    if ((b->joints += skin->joint_count) > GR_MODEL_MOST_ITEMS)
        return gr_fail(b->error, GORAL_ERROR_LIMIT, "the skins are past the limit of %d joints",
                       GR_MODEL_MOST_ITEMS);
    for (size_t i = 0; i < count; i++)
        if (!check_number(b, "its node", skin->joints[i], b->data->node_count)) {
            gr_error_prefix(b->error, "joints[%zu]", i);
            return false;
        }
    return gr_copy_name(&b->copier, &skin->name) &&
           gr_copy(&b->copier, (void *)&skin->joints, count, sizeof *skin->joints) &&
           gr_copy_numbers(&b->copier, "inverse_binds", (void *)&skin->inverse_binds, count,
                           sizeof(goral_mat4));
}

static needs needs_of(const builder *b, const goral_model_node *node) {
    return node->mesh.set ? b->needs[node->mesh.value] : (needs){0};
}

static bool adopt_node(builder *b, void *item) {
    goral_model_node *node = item;
    const goral_model_data *d = b->data;
    if (!check_optional(b, "mesh", node->mesh, d->mesh_count) ||
        !check_optional(b, "skin", node->skin, d->skin_count) ||
        !check_optional(b, "camera", node->camera, d->camera_count) ||
        !check_optional(b, "light", node->light, d->light_count) ||
        !gr_check_array("weights", node->weights, node->weight_count, GR_GEOMETRY_MOST_MORPHS,
                        b->error))
        return false;
    needs wanted = needs_of(b, node);
    if (node->weight_count > wanted.morphs)
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "it has %d weights for %d morphs",
                       node->weight_count, wanted.morphs);
    if (node->skin.set && wanted.joints > d->skins[node->skin.value].joint_count)
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT,
                       "its mesh uses joint %d, but its skin has %d joints", wanted.joints - 1,
                       d->skins[node->skin.value].joint_count);
    return gr_copy_name(&b->copier, &node->name) &&
           gr_copy_numbers(&b->copier, "weights", (void *)&node->weights,
                           (size_t)node->weight_count, sizeof(float));
}

// Takes over a block that was just made, or fails if it was not.
static bool keep(builder *b, const void *block) {
    bool is_kept = block && (gr_model_own(b->model, block) || gr_out_of_memory(b->error));
    gr_shared_release(block);
    return is_kept;
}

static bool make_skeleton(builder *b, gr_arena *scratch) {
    goral_model_node *nodes = (goral_model_node *)b->data->nodes;
    int32_t count = b->data->node_count;
    goral_joint *joints = gr_arena_new(scratch, goral_joint, (size_t)count);
    if (!joints)
        return gr_out_of_memory(b->error);
    for (int32_t i = 0; i < count; i++)
        joints[i] = (goral_joint){
            .name = nodes[i].name,
            .parent = nodes[i].parent,
            .position = nodes[i].position,
            .rotation = nodes[i].rotation,
            .scale = nodes[i].scale,
            .weight_count = needs_of(b, &nodes[i]).morphs,
        };
    goral_skeleton *skeleton = gr_skeleton_create(
        &(goral_skeleton_desc){joints, count, b->data->allocator}, "nodes", b->error);
    if (!keep(b, skeleton))
        return false;
    for (int32_t i = 0; i < count; i++) {
        nodes[i].rotation = skeleton->joints[i].rotation;
        for (int32_t k = 0; k < nodes[i].weight_count; k++)
            goral_pose_set_weight((goral_pose *)skeleton->rest, i, k, nodes[i].weights[k]);
    }
    b->model->skeleton = skeleton;
    return true;
}

static bool adopt_channel(builder *b, void *item) {
    goral_channel *c = item;
    size_t keys = (size_t)c->key_count, each = gr_channel_values_per_key(c);
    size_t width = (size_t)gr_channel_width(b->model->skeleton, c);
    if (!gr_copy(&b->copier, (void *)&c->times, keys, sizeof(float)) ||
        !gr_copy(&b->copier, (void *)&c->values, keys * each, width * sizeof(float)))
        return false;
    for (size_t i = 0; c->path == GORAL_CHANNEL_ROTATION && i < keys; i++) {
        goral_quat *rotation = (goral_quat *)c->values + i * each + each / 2;
        *rotation = goral_quat_normalize(*rotation);
    }
    return true;
}

static bool adopt_clip(builder *b, void *item) {
    goral_clip_desc *desc = item;
    goral_clip *clip = goral_clip_create(b->model->skeleton, desc, b->error);
    if (!keep(b, clip))
        return false;
    goral_clip_info info = goral_clip_get_info(clip);
    b->model->clips[desc - b->data->clips] = (goral_named_clip){clip, info.name};
    desc->name = info.name;
    desc->duration = info.duration;
    desc->events = info.events;
    return COPY_LIST(desc, channels, channel_count, adopt_channel);
}

static bool adopt_camera(builder *b, void *item) {
    goral_model_camera *camera = item;
    if (!gr_check_between("fov", camera->fov, 0, GORAL_PI, b->error) ||
        !check_size(b, "ortho_height", camera->ortho_height) ||
        !check_size(b, "near_plane", camera->near_plane) ||
        !check_size(b, "far_plane", camera->far_plane))
        return false;
    if ((camera->fov > 0) == (camera->ortho_height > 0))
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "give one of fov and ortho_height");
    if (camera->far_plane > 0 && camera->far_plane <= camera->near_plane)
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "far_plane is not beyond near_plane");
    return gr_copy_name(&b->copier, &camera->name);
}

static bool adopt_light(builder *b, void *item) {
    goral_model_light *light = item;
    if ((unsigned)light->kind > GORAL_LIGHT_DIRECTIONAL)
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "kind is not a goral_light_kind");
    return gr_check_numbers("color", &light->color, 1, sizeof light->color, b->error) &&
           check_size(b, "intensity", light->intensity) && check_size(b, "range", light->range) &&
           gr_check_between("outer_cone", light->outer_cone, 0, GORAL_PI, b->error) &&
           gr_check_between("inner_cone", light->inner_cone, 0, light->outer_cone, b->error) &&
           gr_copy_name(&b->copier, &light->name);
}

static bool adopt_role(builder *b, void *item) {
    goral_model_role *role = item;
    return check_number(b, "node", role->node, b->data->node_count) &&
           gr_copy_name(&b->copier, &role->name);
}

bool gr_model_copy(goral_model *model, gr_arena *scratch, goral_error *error) {
    goral_model_data *d = &model->data;
    if (!gr_check_array("meshes", d->meshes, d->mesh_count, GR_MODEL_MOST_ITEMS, error) ||
        !gr_check_array("clips", d->clips, d->clip_count, GR_MODEL_MOST_ITEMS, error))
        return false;
    builder *b = &(builder){
        .copier = {.arena = &model->arena, .error = error},
        .model = model,
        .data = d,
        .needs = gr_arena_new(scratch, needs, (size_t)d->mesh_count),
        .error = error,
    };
    model->clips = gr_arena_new(&model->arena, goral_named_clip, (size_t)d->clip_count);
    if (!b->needs || !model->clips)
        return gr_out_of_memory(error);
    return COPY_LIST(d, surfaces, surface_count, adopt_surface) &&
           COPY_LIST(d, meshes, mesh_count, adopt_mesh) &&
           COPY_LIST(d, skins, skin_count, adopt_skin) &&
           COPY_LIST(d, cameras, camera_count, adopt_camera) &&
           COPY_LIST(d, lights, light_count, adopt_light) &&
           COPY_LIST(d, nodes, node_count, adopt_node) && make_skeleton(b, scratch) &&
           COPY_LIST(d, clips, clip_count, adopt_clip) &&
           COPY_LIST(d, roles, role_count, adopt_role);
}
