// Reads nodes, joins them into trees, and hides those that are not in the default scene.
#include "assets/formats/gltf/nodes.h"

#include <float.h>
#include <math.h>

// Of a matrix's column, by which it may differ once taken apart: files round them to few digits.
#define SHEAR_TOLERANCE 2e-3f

static bool recomposes(goral_transform transform, const goral_mat4 *given) {
    goral_mat4 made = goral_mat4_from_transform(transform);
    const float scales[] = {transform.scale.x, transform.scale.y, transform.scale.z};
    for (int i = 0; i < 12; i++)
        if (fabsf(made.m[i] - given->m[i]) > SHEAR_TOLERANCE * fabsf(scales[i / 4]))
            return false;
    return true;
}

static bool read_transform(gr_gltf *g, const gr_json *at, goral_model_node *node) {
    gr_json matrix = gr_json_key(at, "matrix");
    const goral_mat4 identity = goral_mat4_identity();
    goral_mat4 m = identity;
    float p[3] = {0}, q[4] = {0, 0, 0, 1}, s[3] = {1, 1, 1};
    if (!gr_json_floats(matrix, 16, m.m) || !gr_json_floats(gr_json_key(at, "translation"), 3, p) ||
        !gr_json_floats(gr_json_key(at, "rotation"), 4, q) ||
        !gr_json_floats(gr_json_key(at, "scale"), 3, s))
        return false;
    goral_transform t = {{p[0], p[1], p[2]}, {q[0], q[1], q[2], q[3]}, {s[0], s[1], s[2]}};
    bool has_matrix = false; // some exporters write the identity beside the real transform
    for (int i = 0; i < 16; i++)
        has_matrix |= m.m[i] != identity.m[i];
    if (has_matrix) {
        t = goral_mat4_to_transform(m);
        if (!recomposes(t, &m))
            gr_gltf_warn(g, matrix, "it shears, which a node cannot, so the shear is dropped");
    }
    node->position = t.position;
    node->rotation = t.rotation;
    node->scale = (goral_optional_vec3){.value = t.scale, .set = true};
    return true;
}

static bool read_weights(gr_gltf *g, const gr_json *at, goral_model_node *node) {
    gr_json mesh = gr_gltf_item(g, GR_GLTF_MESHES, node->mesh.value);
    gr_json given = gr_json_key(gr_json_key(at, "weights").value ? at : &mesh, "weights");
    size_t morphs = (size_t)g->meshes[mesh.index].morph_count;
    size_t count = GR_MIN(json_array_size(given.value), morphs);
    if (!gr_json_array(given, GR_GLTF_MOST_ITEMS) || !gr_gltf_spend(g, *at, 8 * morphs))
        return false;
    if (given.value && json_array_size(given.value) != morphs)
        gr_gltf_warn(g, given, "there are %zu for %zu morph targets", json_array_size(given.value),
                     morphs);
    float *weights = gr_gltf_new(g, float, count);
    node->weights = weights;
    node->weight_count = (int32_t)count;
    for (size_t i = 0; weights && i < count; i++)
        if (!gr_gltf_float(g, gr_json_item(&given, i), -FLT_MAX, FLT_MAX, &weights[i]))
            return false;
    return weights != NULL;
}

static bool check_skin(const gr_gltf *g, gr_json at, goral_model_node *node) {
    int32_t needed = node->mesh.set ? g->meshes[node->mesh.value].joint_count : 0;
    if (!needed)
        node->skin = (goral_optional_int){0};
    if (!node->skin.set || needed <= g->data.skins[node->skin.value].joint_count)
        return true;
    return gr_json_fail(at, "it has %d joints, but mesh %d uses joint %d",
                        g->data.skins[node->skin.value].joint_count, node->mesh.value, needed - 1);
}

static bool read_node(gr_gltf *g, gr_json at, goral_model_node *node) {
    gr_json extensions = gr_json_key(&at, "extensions"), skin = gr_json_key(&at, "skin");
    gr_json punctual = gr_json_key(&extensions, "KHR_lights_punctual");
    node->name = gr_gltf_name(&at);
    return read_transform(g, &at, node) &&
           gr_gltf_index(g, gr_json_key(&at, "mesh"), GR_GLTF_MESHES, &node->mesh) &&
           gr_gltf_index(g, skin, GR_GLTF_SKINS, &node->skin) &&
           gr_gltf_index(g, gr_json_key(&at, "camera"), GR_GLTF_CAMERAS, &node->camera) &&
           gr_gltf_index(g, gr_json_key(&punctual, "light"), GR_GLTF_LIGHTS, &node->light) &&
           check_skin(g, skin, node) && (!node->mesh.set || read_weights(g, &at, node));
}

static bool adopt_children(gr_gltf *g, gr_json at, goral_model_node *nodes) {
    gr_json children = gr_json_key(&at, "children");
    if (!gr_json_array(children, GR_GLTF_MOST_ITEMS))
        return false;
    for (size_t i = 0; i < json_array_size(children.value); i++) {
        gr_json item = gr_json_item(&children, i);
        goral_optional_int child;
        if (!gr_json_require(item) || !gr_gltf_index(g, item, GR_GLTF_NODES, &child))
            return false;
        goral_optional_int *parent = &nodes[child.value].parent;
        if (parent->set && (size_t)parent->value != at.index)
            return gr_json_fail(item, "node %d is already a child of node %d", child.value,
                                parent->value);
        *parent = (goral_optional_int){.value = (int32_t)at.index, .set = true};
    }
    return true;
}

// Each node is climbed through twice at most, however deep the tree.
static bool find_roots(gr_gltf *g, const goral_model_node *nodes, int32_t *roots) {
    enum {
        UNSEEN = -1,
        CLIMBING = -2
    };
    for (int32_t i = 0; i < g->data.node_count; i++)
        roots[i] = nodes[i].parent.set ? UNSEEN : i;
    for (int32_t i = 0; i < g->data.node_count; i++) {
        int32_t top = i;
        for (; roots[top] == UNSEEN; top = nodes[top].parent.value)
            roots[top] = CLIMBING;
        if (roots[top] == CLIMBING)
            return gr_json_fail(gr_gltf_item(g, GR_GLTF_NODES, top), "it is beneath itself");
        for (int32_t k = i; k != top; k = nodes[k].parent.value)
            roots[k] = roots[top];
    }
    return true;
}

// A file with no scene is a library of parts, and shows them all.
static bool hide_others(gr_gltf *g, goral_model_node *nodes, const int32_t *roots) {
    goral_optional_int chosen;
    if (!gr_gltf_count(g, GR_GLTF_SCENES))
        return true;
    if (!gr_gltf_index(g, gr_json_key(&g->root, "scene"), GR_GLTF_SCENES, &chosen))
        return false;
    gr_json scene = gr_gltf_item(g, GR_GLTF_SCENES, chosen.value);
    gr_json listed = gr_json_key(&scene, "nodes");
    if (!gr_json_array(listed, GR_GLTF_MOST_ITEMS))
        return false;
    for (int32_t i = 0; i < g->data.node_count; i++)
        nodes[i].hidden = true;
    for (size_t i = 0; i < json_array_size(listed.value); i++) {
        gr_json item = gr_json_item(&listed, i);
        goral_optional_int node;
        if (!gr_json_require(item) || !gr_gltf_index(g, item, GR_GLTF_NODES, &node))
            return false;
        if (nodes[node.value].parent.set)
            gr_gltf_warn(g, item, "node %d is not a root, so all its tree is shown", node.value);
        nodes[roots[node.value]].hidden = false;
    }
    for (int32_t i = 0; i < g->data.node_count; i++)
        nodes[i].hidden = nodes[roots[i]].hidden;
    return true;
}

bool gr_gltf_read_nodes(gr_gltf *g) {
    int32_t count = g->data.node_count = gr_gltf_count(g, GR_GLTF_NODES);
    goral_model_node *nodes = gr_gltf_new(g, goral_model_node, count);
    int32_t *roots = gr_gltf_new(g, int32_t, count);
    g->data.nodes = nodes;
    if (!nodes || !roots)
        return false;
    for (int32_t i = 0; i < count; i++) {
        gr_json at = gr_gltf_item(g, GR_GLTF_NODES, i);
        if (!read_node(g, at, &nodes[i]) || !adopt_children(g, at, nodes))
            return false;
    }
    return find_roots(g, nodes, roots) && hide_others(g, nodes, roots);
}
