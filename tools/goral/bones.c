// A bone runs from a joint to one of its children.
#include "bones.h"

#include "caption.h"
#include "command.h"
#include "hierarchy.h"
#include "report.h"
#include "studio.h"

#include <stdlib.h>

#define BONE_COLOR ((goral_color){0.9f, 0.35f, 0.1f, 1}) // to be seen on light and on dark
#define LINE_COLOR ((goral_color){0, 1, 1, 1})
#define KNUCKLE 0.15f // of a bone's length, from its joint to its widest part
#define GIRTH 0.1f    // of its length, from its axis to a corner

enum { // what is known of a node
    IN_SKIN = 1,
    TRAVELS = 2,
    LEADS_ON = 4,
    ENDS_BONE = 8,
};

static void mark_nodes(const goral_model_data *data, uint8_t *marks) {
    for (const goral_model_skin *s = data->skins; s && s < data->skins + data->skin_count; s++)
        for (int32_t i = 0; i < s->joint_count; i++)
            marks[s->joints[i]] |= IN_SKIN;
    for (int32_t i = 0; i < data->clip_count; i++)
        for (int32_t k = 0; k < data->clips[i].channel_count; k++) {
            const goral_channel *c = &data->clips[i].channels[k];
            if (c->path == GORAL_CHANNEL_POSITION && c->key_count > 1)
                marks[c->joint] |= TRAVELS;
        }
    for (int32_t i = 0; i < data->node_count; i++)
        if (data->nodes[i].parent.set && goral_vec3_length(data->nodes[i].position) > 0)
            marks[data->nodes[i].parent.value] |= LEADS_ON;
}

// Null if out of memory.
static uint8_t *find_bones(const goral_model_data *data) {
    uint8_t *marks = calloc((size_t)data->node_count + 1, 1);
    if (marks)
        mark_nodes(data, marks);
    for (int32_t i = 0; marks && i < data->node_count; i++) {
        const goral_model_node *node = &data->nodes[i];
        if (!node->parent.set || goral_vec3_length(node->position) == 0)
            continue;
        // At the top of a file, what stands alone is a camera, a light or a marker, and what
        // travels is not tied to the origin.
        bool is_loose = !data->nodes[node->parent.value].parent.set &&
                        (!(marks[i] & LEADS_ON) || marks[i] & TRAVELS);
        if (data->skin_count ? marks[i] & marks[node->parent.value] & IN_SKIN : !is_loose)
            marks[i] |= ENDS_BONE;
    }
    return marks;
}

// ---- As solids

enum {
    BONE_VERTICES = 6, // its joint, its end, and four round its widest part
    BONE_INDICES = 24,
};

// One skinned mesh. It has no bind pose: each vertex is given in the space of its only joint.
typedef struct figure {
    goral_model_node *nodes; // the model's, and one for the mesh
    int32_t *skin;           // nodes
    int32_t *places;         // of each node in the skin, counted from 1
    goral_vec3 *positions;
    uint16_t *joints;
    float *weights;
    uint32_t *indices;
    int32_t skin_count, bone_count;
} figure;

static uint16_t place_in_skin(figure *f, int32_t node) {
    if (!f->places[node]) {
        f->skin[f->skin_count++] = node;
        f->places[node] = f->skin_count;
    }
    return (uint16_t)(f->places[node] - 1); // goral_model_create refuses a skin that is longer
}

static void add_bone(figure *f, int32_t end) {
    static const uint32_t faces[BONE_INDICES] = {0, 3, 2, 0, 4, 3, 0, 5, 4, 0, 2, 5,
                                                 1, 2, 3, 1, 3, 4, 1, 4, 5, 1, 5, 2};
    static const goral_vec3 shape[BONE_VERTICES] = {[2] = {0, GIRTH, -KNUCKLE},
                                                    {GIRTH, 0, -KNUCKLE},
                                                    {0, -GIRTH, -KNUCKLE},
                                                    {-GIRTH, 0, -KNUCKLE}};
    const goral_model_node *node = &f->nodes[end];
    goral_quat along = goral_quat_look(node->position, (goral_vec3){0, 1, 0});
    int32_t first = BONE_VERTICES * f->bone_count;
    for (int32_t i = 0; i < BONE_VERTICES; i++) {
        f->positions[first + i] =
            goral_vec3_scale(goral_quat_rotate(along, shape[i]), goral_vec3_length(node->position));
        f->joints[first + i] = place_in_skin(f, i == 1 ? end : node->parent.value);
        f->weights[first + i] = 1;
    }
    for (int32_t i = 0; i < BONE_INDICES; i++)
        f->indices[BONE_INDICES * f->bone_count + i] = (uint32_t)first + faces[i];
    f->bone_count++;
}

static goral_model *assemble(const goral_model *model, const uint8_t *marks, figure *f,
                             goral_error *error) {
    goral_model_data data = *goral_model_contents(model);
    for (int32_t i = 0; i < data.node_count; i++) {
        f->nodes[i] = data.nodes[i];
        f->nodes[i].skin.set = false;
        if (marks[i] & ENDS_BONE)
            add_bone(f, i);
    }
    if (!f->bone_count)
        return goral_model_retain(model);
    goral_geometry_desc desc = {.positions = f->positions,
                                .vertex_count = BONE_VERTICES * f->bone_count,
                                .indices = f->indices,
                                .index_count = BONE_INDICES * f->bone_count,
                                .influences = 1,
                                .joints = f->joints,
                                .weights = f->weights};
    goral_geometry *solids = goral_geometry_create(&desc, error);
    f->nodes[data.node_count++] = (goral_model_node){.mesh = GORAL_SET(0), .skin = GORAL_SET(0)};
    data.nodes = f->nodes;
    data.meshes =
        &(goral_model_mesh){.parts = &(goral_model_part){solids, GORAL_SET(0)}, .part_count = 1};
    data.skins = &(goral_model_skin){.joints = f->skin, .joint_count = f->skin_count};
    data.surfaces = &(goral_surface){.color = GORAL_SET(BONE_COLOR)};
    data.mesh_count = data.skin_count = data.surface_count = 1;
    goral_model *made = solids ? goral_model_create(&data, error) : NULL;
    goral_geometry_release(solids);
    return made;
}

goral_model *bones_make_figure(const goral_model *model, goral_error *error) {
    size_t room = (size_t)goral_model_contents(model)->node_count + 1;
    uint8_t *marks = find_bones(goral_model_contents(model));
    figure f = {.nodes = calloc(room, sizeof *f.nodes),
                .skin = calloc(room, sizeof *f.skin),
                .places = calloc(room, sizeof *f.places),
                .positions = calloc(BONE_VERTICES * room, sizeof *f.positions),
                .joints = calloc(BONE_VERTICES * room, sizeof *f.joints),
                .weights = calloc(BONE_VERTICES * room, sizeof *f.weights),
                .indices = calloc(BONE_INDICES * room, sizeof *f.indices)};
    goral_model *made = NULL;
    if (marks && f.nodes && f.skin && f.places && f.positions && f.joints && f.weights && f.indices)
        made = assemble(model, marks, &f, error);
    else
        (void)fail(error, "out of memory");
    free(marks);
    free(f.nodes);
    free(f.skin);
    free(f.places);
    free(f.positions);
    free(f.joints);
    free(f.weights);
    free(f.indices);
    return made;
}

// ---- As lines over the picture

static bool pixel_of(const goral_scene *scene, goral_view view, goral_object object, int32_t joint,
                     goral_vec2 *pixel) {
    goral_vec3 point = goral_mat4_transform_point(goral_object_joint_matrix(scene, object, joint),
                                                  (goral_vec3){0});
    return goral_world_to_screen(scene, &(goral_sight){.view = view}, point, pixel);
}

bool bones_draw(goral_scene *scene, goral_view view) {
    bool drawn = true;
    for (walk at = {.scene = scene}; drawn && walk_next(&at);) {
        const goral_model *model = model_of(scene, at.object);
        const goral_model_data *data = model ? goral_model_contents(model) : NULL;
        uint8_t *marks = data && (data->skin_count || data->clip_count) ? find_bones(data) : NULL;
        for (int32_t i = 0; marks && drawn && i < data->node_count; i++) {
            goral_vec2 from, to;
            if (marks[i] & ENDS_BONE && pixel_of(scene, view, at.object, i, &to) &&
                pixel_of(scene, view, at.object, data->nodes[i].parent.value, &from))
                drawn = caption_link(scene, view, from, to, LINE_COLOR);
        }
        free(marks);
    }
    return drawn;
}
