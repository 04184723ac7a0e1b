// Reads skins, and the humanoids of VRM 0.x and 1.0.
#include "assets/formats/gltf/rigs.h"

#include "assets/formats/gltf/accessors.h"
#include "mesh/model.h"

enum {
    MOST_ROLES = 256 // VRM has 55
};

static bool read_skin(gr_gltf *g, gr_json at, goral_model_skin *skin) {
    gr_json list = gr_json_key(&at, "joints"), binds = gr_json_key(&at, "inverseBindMatrices");
    gr_gltf_values matrices;
    if (!gr_json_require(list) || !gr_json_array(list, GR_MODEL_MOST_JOINTS) ||
        !gr_gltf_read_floats(g, binds, GR_GLTF_MAT4, &matrices))
        return false;
    int32_t count = (int32_t)json_array_size(list.value);
    if (binds.value && matrices.count < count)
        return gr_json_fail(binds, "there are %d for %d joints", matrices.count, count);
    int32_t *joints = gr_gltf_new(g, int32_t, count);
    *skin =
        (goral_model_skin){gr_gltf_name(&at), joints, count, (const goral_mat4 *)matrices.floats};
    for (int32_t i = 0; joints && i < count; i++) {
        gr_json item = gr_json_item(&list, (size_t)i);
        goral_optional_int node;
        if (!gr_json_require(item) || !gr_gltf_index(g, item, GR_GLTF_NODES, &node))
            return false;
        joints[i] = node.value;
    }
    return joints != NULL;
}

bool gr_gltf_read_skins(gr_gltf *g) {
    g->data.skin_count = gr_gltf_count(g, GR_GLTF_SKINS);
    goral_model_skin *skins = gr_gltf_new(g, goral_model_skin, g->data.skin_count);
    g->data.skins = skins;
    for (int32_t i = 0; skins && i < g->data.skin_count; i++)
        if (!read_skin(g, gr_gltf_item(g, GR_GLTF_SKINS, i), &skins[i]))
            return false;
    return skins != NULL;
}

// VRM 1.0 moved the names of the thumb's bones along by one.
static const char *newer_name(const char *name) {
    static const char *const renamed[][2] = {
        {"leftThumbProximal", "leftThumbMetacarpal"},
        {"leftThumbIntermediate", "leftThumbProximal"},
        {"rightThumbProximal", "rightThumbMetacarpal"},
        {"rightThumbIntermediate", "rightThumbProximal"},
    };
    for (size_t i = 0; name && i < GR_COUNT_OF(renamed); i++)
        if (strcmp(name, renamed[i][0]) == 0)
            return renamed[i][1];
    return name;
}

// The model shows as well without, so a wrong role is no error. Node -1 is a bone that is not
// there.
static void add_role(gr_gltf *g, gr_json bone, const char *name, goral_model_role *roles) {
    gr_json at = gr_json_key(&bone, "node");
    goral_optional_int node;
    if (!at.value || json_number_value(at.value) == -1)
        return;
    if (name && *name && gr_gltf_index(g, at, GR_GLTF_NODES, &node) &&
        g->data.role_count < MOST_ROLES)
        roles[g->data.role_count++] = (goral_model_role){name, node.value};
    else
        gr_gltf_warn(g, bone, "it does not give a role to a node, and is left out");
}

bool gr_gltf_read_roles(gr_gltf *g) {
    gr_json newer = gr_json_key(&g->extensions, "VRMC_vrm");
    gr_json vrm = newer.value ? newer : gr_json_key(&g->extensions, "VRM");
    gr_json humanoid = gr_json_key(&vrm, "humanoid"), bones = gr_json_key(&humanoid, "humanBones");
    if (!bones.value)
        return true;
    goral_model_role *roles = gr_gltf_new(g, goral_model_role, MOST_ROLES);
    if (!(g->data.roles = roles))
        return false;
    const char *name;
    json_t *value;
    json_object_foreach (bones.value, name, value)
        add_role(g, gr_json_key(&bones, name), name, roles);
    for (size_t i = 0; i < json_array_size(bones.value); i++) {
        gr_json bone = gr_json_item(&bones, i);
        add_role(g, bone, newer_name(json_string_value(gr_json_key(&bone, "bone").value)), roles);
    }
    return true;
}
