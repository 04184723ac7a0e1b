// Gathers the evidence from which a rig's roles are found.
#include "character/survey.h"

#include "character/bind_pose.h"
#include "character/measures.h"

#include <string.h>

enum {
    MOST_FLESH = 1 << 17, // vertices that are looked at
    MOST_DEPTH = 128,     // of a joint that has a role
};

static const float NAME_COST = 1.5f;
static const float BARE_COST = 2;       // of a joint that moves no vertex
static const float SAME_PLACE = 0.002f; // of the way to where the branch ends

static void read_hints(gr_survey *s, const goral_model_data *data) {
    for (int32_t joint = 0; joint < s->tree->count; joint++)
        s->joints[joint].hint = gr_hint_of_name(s->skeleton->joints[joint].name);
    for (int32_t i = 0; i < data->role_count; i++) {
        for (goral_role role = 0; goral_role_name(role); role++) {
            if (strcmp(data->roles[i].name, goral_role_name(role)) != 0)
                continue;
            for (int32_t joint = 0; joint < s->tree->count; joint++)
                if (s->joints[joint].hint.leftness == gr_hint_of_role(role).leftness)
                    s->joints[joint].hint.kinds &= ~gr_hint_of_role(role).kinds;
            s->joints[data->roles[i].node].hint = gr_hint_of_role(role);
        }
    }
}

// In a rig of rigid parts each mesh is a bone. One that hangs from a bare joint is only its flesh.
static bool is_attachment(const gr_survey *s, const goral_model_data *data, int32_t joint) {
    if (!data->nodes || s->joints[joint].is_skinned || s->tree->size[joint] > 1)
        return false;
    const goral_model_node *node = &data->nodes[joint];
    return node->camera.set || node->light.set || node->skin.set ||
           (node->mesh.set && node->parent.set && !data->nodes[node->parent.value].mesh.set);
}

static void mark_bones(gr_survey *s, const goral_model_data *data) {
    for (int32_t i = 0; i < data->skin_count; i++)
        for (int32_t k = 0; k < data->skins[i].joint_count; k++)
            s->joints[data->skins[i].joints[k]].is_skinned = true;
    for (int32_t joint = 0; joint < s->tree->count; joint++) {
        s->joints[joint].is_bone =
            s->tree->depth[joint] < MOST_DEPTH && !is_attachment(s, data, joint);
        s->joints[joint].heir = -1;
    }
}

static gr_flesh flesh_of(const gr_survey *s, const goral_model_data *data, int32_t node,
                         const goral_geometry_desc *geometry, int32_t vertex) {
    goral_vec3 position = geometry->positions[vertex];
    if (data->nodes[node].skin.set && geometry->influences) {
        const goral_model_skin *skin = &data->skins[data->nodes[node].skin.value];
        size_t first = (size_t)vertex * (size_t)geometry->influences, most = first;
        for (size_t i = first; i < first + (size_t)geometry->influences; i++)
            most = geometry->weights[i] > geometry->weights[most] ? i : most;
        int32_t joint = geometry->joints[most];
        if (joint >= skin->joint_count)
            return (gr_flesh){node, .pin = position};
        if (skin->inverse_binds)
            position = goral_mat4_transform_point(skin->inverse_binds[joint], position);
        gr_flesh flesh = {skin->joints[joint], .pin = position};
        for (size_t i = first; i < first + (size_t)geometry->influences; i++)
            if (i != most && geometry->weights[i] > flesh.other_share &&
                geometry->joints[i] < skin->joint_count) {
                flesh.other = skin->joints[geometry->joints[i]];
                flesh.other_share = geometry->weights[i];
            }
        return flesh;
    }
    int32_t parent = s->tree->parents[node];
    if (s->joints[node].is_bone || parent < 0)
        return (gr_flesh){node, .pin = position};
    goral_mat4 local = goral_mat4_from_transform(s->shape.local[node]);
    return (gr_flesh){parent, .pin = goral_mat4_transform_point(local, position)};
}

// Keeps one vertex in every `stride`, if there is room yet, and returns how many there are in all.
static int64_t visit_vertices(gr_survey *s, const goral_model_data *data, int64_t stride) {
    int64_t total = 0;
    for (int32_t node = 0; node < data->node_count; node++) {
        if (!data->nodes[node].mesh.set || data->nodes[node].hidden)
            continue;
        const goral_model_mesh *mesh = &data->meshes[data->nodes[node].mesh.value];
        for (int32_t i = 0; i < mesh->part_count; i++) {
            const goral_geometry_desc *geometry = goral_geometry_describe(mesh->parts[i].geometry);
            for (int64_t v = (stride - total % stride) % stride;
                 s->flesh && v < geometry->vertex_count; v += stride)
                s->flesh[s->flesh_count++] = flesh_of(s, data, node, geometry, (int32_t)v);
            total += geometry->vertex_count;
        }
    }
    return total;
}

static bool gather_flesh(gr_survey *s, const goral_model_data *data, gr_arena *arena) {
    int64_t total = visit_vertices(s, data, 1), stride = total / MOST_FLESH + 1;
    s->flesh = gr_arena_new(arena, gr_flesh, (size_t)(total / stride + 1));
    goral_aabb *boxes = gr_arena_new(arena, goral_aabb, (size_t)s->tree->count);
    if (!s->flesh || !boxes)
        return false;
    visit_vertices(s, data, stride);
    for (int32_t i = 0; i < s->flesh_count; i++) {
        gr_flesh vertex = s->flesh[i];
        goral_aabb *box = &boxes[vertex.joint];
        bool is_first = !s->joints[vertex.joint].vertices++;
        box->min = is_first ? vertex.pin : goral_vec3_min(box->min, vertex.pin);
        box->max = is_first ? vertex.pin : goral_vec3_max(box->max, vertex.pin);
    }
    for (int32_t joint = 0; joint < s->tree->count; joint++) {
        gr_joint_facts *facts = &s->joints[joint];
        goral_vec3 low = gr_figure_point(&s->shape, joint, boxes[joint].min);
        goral_vec3 high = gr_figure_point(&s->shape, joint, boxes[joint].max);
        facts->bulk = goral_vec3_distance(low, high);
        facts->far = facts->heart = goral_vec3_lerp(low, high, 0.5f);
    }
    return true;
}

// Importers put nodes above a joint, at the same place, to hold its pivots.
static bool is_pivot(const gr_survey *s, int32_t joint) {
    const gr_lineage *tree = s->tree;
    const gr_joint_facts *facts = &s->joints[joint];
    if (tree->size[joint] < 2 || facts->vertices || facts->is_skinned)
        return false;
    int32_t child = tree->order[tree->place[joint] + 1];
    float reach = goral_vec3_distance(facts->far, gr_figure_at(&s->shape, joint));
    return tree->size[child] == tree->size[joint] - 1 && s->joints[child].bones &&
           (tree->size[child] > 1 || s->joints[child].is_skinned) &&
           gr_figure_distance(&s->shape, joint, child) <= SAME_PLACE * reach;
}

static void sum_branches(gr_survey *s) {
    for (int32_t i = s->tree->count; i-- > 0;) {
        int32_t joint = s->tree->order[i], parent = s->tree->parents[joint];
        gr_joint_facts *facts = &s->joints[joint];
        facts->is_bone = facts->is_bone && !is_pivot(s, joint);
        for (int role = 0; role < GR_ROLE_COUNT; role++)
            facts->is_bone |= s->chosen[role] == joint;
        facts->bones += facts->is_bone;
        facts->vertices_within += facts->vertices;
        if (parent < 0 || !facts->bones)
            continue;
        gr_joint_facts *above = &s->joints[parent];
        above->bones += facts->bones;
        if (above->heir < 0 || facts->bones >= s->joints[above->heir].bones)
            above->heir = joint;
        above->chains += facts->bones > 1;
        above->vertices_within += facts->vertices_within;
        goral_vec3 at = gr_figure_at(&s->shape, parent);
        if (goral_vec3_distance(facts->far, at) > goral_vec3_distance(above->far, at))
            above->far = facts->far;
    }
}

bool gr_survey_take(gr_survey *s, gr_arena *arena) {
    static const goral_model_data nothing = {0};
    const goral_model_data *data = s->model ? goral_model_contents(s->model) : &nothing;
    s->joints = gr_arena_new(arena, gr_joint_facts, (size_t)s->tree->count);
    if (!s->joints || !gr_figure_init(&s->shape, s->tree, s->skeleton, arena) ||
        (s->model && !gr_figure_bind(&s->shape, s->model, arena)))
        return false;
    read_hints(s, data);
    mark_bones(s, data);
    if (!gather_flesh(s, data, arena))
        return false;
    sum_branches(s);
    return true;
}

bool gr_is_end(const gr_survey *s, int32_t joint) {
    const gr_joint_facts *facts = &s->joints[joint];
    int32_t parent = s->tree->parents[joint];
    if (parent < 0 || facts->vertices_within)
        return false;
    for (int role = 0; role < GR_ROLE_COUNT; role++)
        if (s->chosen[role] == joint)
            return false;
    return (s->trusts_names && facts->hint.is_end) ||
           (facts->bones == 1 && !facts->is_skinned && s->joints[parent].vertices &&
            !(s->trusts_names && facts->hint.kinds));
}

float gr_role_cost(const gr_survey *s, int32_t joint, goral_role kind) {
    for (goral_role role = 0; goral_role_name(role); role++)
        if (s->chosen[role] == joint)
            return gr_kind_of(role) == kind ? -GR_CHOICE_COST : GR_CHOICE_COST;
    const gr_joint_facts *facts = &s->joints[joint];
    float cost = s->flesh_count && !facts->vertices_within ? BARE_COST : 0;
    if (s->trusts_names && (facts->hint.kinds || facts->hint.is_helper))
        cost += facts->hint.kinds >> kind & 1 ? -NAME_COST : NAME_COST;
    return cost;
}
