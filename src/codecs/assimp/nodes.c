// The hierarchy, with FBX's helper nodes folded away, under a root that gives metres and Y up.
#include "codecs/assimp/import.h"

#define HELPER "_$AssimpFbx$_"

// Assimp spells out an FBX node's pivots and offsets as a chain of these above it.
static bool is_helper(const gr_import *import, const struct aiNode *node) {
    return import->request->format == GORAL_MODEL_FBX && node->mParent &&
           strstr(node->mName.data, HELPER);
}

// A geometric transform moves a node's meshes and not its children, so Assimp puts it above the
// node and its inverse below.
static bool is_geometric(const struct aiNode *helper) {
    return strstr(helper->mName.data, HELPER "Geometric") != NULL;
}

static bool leads_to_node(const gr_import *import, const struct aiNode *node) {
    return node && is_helper(import, node) &&
           !(is_geometric(node) && strstr(strstr(node->mName.data, HELPER), "Inverse"));
}

static bool add_name(gr_import *import, const struct aiNode *source) {
    uint32_t name = gr_interner_add_text(&import->names, import->allocator, source->mName.data);
    if (!name || !gr_array_reserve(import->allocator, &import->named_nodes, (size_t)name + 1))
        return gr_out_of_memory(import->error);
    if (gr_interner_uses(&import->names, name) == 1)
        import->named_nodes.items[name] = import->nodes.count;
    return true;
}

static double setting(const struct aiMetadata *settings, const char *key, double usual) {
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (entry->mData && strcmp(settings->mKeys[i].data, key) == 0)
            return entry->mType == AI_INT32    ? *(const int32_t *)entry->mData
                   : entry->mType == AI_FLOAT  ? (double)*(const float *)entry->mData
                   : entry->mType == AI_DOUBLE ? *(const double *)entry->mData
                                               : usual;
    }
    return usual;
}

// The file says which of its axes point right, up and to the front, and how many cm its unit is.
static goral_mat4 fbx_to_world(const gr_import *import) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const struct aiMetadata *settings = import->scene->mMetaData;
    double centimetres = setting(settings, "UnitScaleFactor", 1);
    float metres = centimetres > 1e-9 && centimetres < 1e9 ? (float)(centimetres / 100) : 0.01f;
    goral_mat4 m = {.m[15] = 1};
    unsigned used = 0;
    for (int row = 0; row < 3; row++) {
        int axis = (int)gr_import_clamp((float)setting(settings, keys[row][0], row), 0, 2);
        m.m[4 * axis + row] = setting(settings, keys[row][1], 1) < 0 ? -metres : metres;
        used |= 1u << axis;
    }
    if (used == 7)
        return m;
    gr_import_warn(import, "it gives one axis two directions; taking Y as up");
    return (goral_mat4){{[0] = metres, [5] = metres, [10] = metres, [15] = 1}};
}

static bool add_node(gr_import *import, const struct aiNode *source, goral_optional_int parent) {
    gr_origin origin = {.source = source,
                        .to_node = goral_mat4_identity(),
                        .mesh_node = (int32_t)import->nodes.count};
    goral_model_node node = {.name = gr_import_name(import, &source->mName), .parent = parent};
    if (!node.name || !add_name(import, source))
        return false;
    goral_mat4 local = gr_import_matrix(&source->mTransformation);
    for (const struct aiNode *up = source->mParent; leads_to_node(import, up); up = up->mParent) {
        goral_mat4 *part = is_geometric(up) ? &origin.to_node : &local;
        *part = goral_mat4_mul(gr_import_matrix(&up->mTransformation), *part);
    }
    if (!parent.set) {
        goral_model_format format = import->request->format;
        local = format == GORAL_MODEL_FBX ? fbx_to_world(import) : local;
        import->metres = goral_vec3_length((goral_vec3){local.m[0], local.m[1], local.m[2]});
        // These two have no root of their own, and Assimp makes up a name.
        node.name = format == GORAL_MODEL_FBX || format == GORAL_MODEL_OBJ ? NULL : node.name;
    }
    return gr_import_add_node(import, node, local) &&
           (gr_array_push(import->allocator, &import->origins, origin) ||
            gr_out_of_memory(import->error));
}

bool gr_import_nodes(gr_import *import) {
    typedef struct waiting {
        const struct aiNode *source;
        goral_optional_int parent;
    } waiting;
    if (!import->scene->mRootNode)
        return gr_fail(import->error, GORAL_ERROR_FORMAT, "it holds nothing");
    GR_ARRAY(waiting) stack = {0};
    waiting next = {.source = import->scene->mRootNode};
    bool is_well = true;
    for (; is_well; next = stack.items[--stack.count]) {
        if (!is_helper(import, next.source)) {
            is_well = add_node(import, next.source, next.parent);
            next.parent = (goral_optional_int)GORAL_SET((int32_t)import->nodes.count - 1);
        }
        for (unsigned i = next.source->mNumChildren; is_well && i-- > 0;) {
            waiting child = {next.source->mChildren[i], next.parent};
            is_well =
                gr_array_push(import->allocator, &stack, child) || gr_out_of_memory(import->error);
        }
        if (!stack.count)
            break;
    }
    gr_array_free(import->allocator, &stack);
    return is_well;
}
