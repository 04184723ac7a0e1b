// Each node's meshes become one mesh of several parts, with one skin for all their bones.
#include "codecs/assimp/fbx.h"
#include "codecs/assimp/vertices.h"
#include "mesh/model.h"

enum {
    MOST_VERTICES = 1 << 27 // made in all, and again for each morph
};

typedef struct joint {
    int32_t node;
    goral_mat4 inverse_bind;
} joint;

typedef struct builder {
    gr_import *import;
    gr_geometries *plain; // for each of Assimp's meshes: those with no skin, once made
    uint64_t vertices;
    // These last for one node.
    gr_origin *origin;
    gr_interner joints; // a joint's number is one less than its number here
    gr_arena scratch;
} builder;

static bool add_joint(builder *b, int32_t node, goral_mat4 offset, uint16_t *number) {
    joint key = {node, goral_mat4_mul(offset, b->origin->to_node)};
    uint32_t kept = gr_interner_add(&b->joints, b->import->allocator, &key, sizeof key);
    if (!kept)
        return gr_out_of_memory(b->import->error);
    *number = (uint16_t)(kept - 1);
    return kept <= GR_MODEL_MOST_JOINTS ||
           gr_fail(b->import->error, GORAL_ERROR_LIMIT, "its skin is past the limit of %d joints",
                   GR_MODEL_MOST_JOINTS);
}

// Keeps a vertex's heaviest joints, in order. Returns how many it now needs at least.
static int32_t add_influence(uint16_t *joints, float *weights, uint16_t number, float weight) {
    int32_t needed = 0;
    for (int32_t i = 0; i < GR_GEOMETRY_MOST_INFLUENCES; i++)
        if (weight > weights[i]) {
            GR_SWAP(weight, weights[i]);
            GR_SWAP(number, joints[i]);
            needed = i + 1;
        }
    return needed;
}

// A vertex that no bone moves stays with the mesh's own node.
static bool weigh(builder *b, const struct aiMesh *mesh, goral_geometry_desc *d) {
    const size_t most = GR_GEOMETRY_MOST_INFLUENCES;
    uint16_t *joints = gr_arena_new(&b->scratch, uint16_t, most * mesh->mNumVertices), number;
    float *weights = gr_arena_new(&b->scratch, float, most * mesh->mNumVertices);
    if (!joints || !weights)
        return gr_out_of_memory(b->import->error);
    int32_t needed = 1;
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        int32_t node = gr_import_find(b->import, bone->mName.data);
        if (node < 0) {
            gr_import_warn(b->import, "no node is the bone \"%s\"", bone->mName.data);
            continue;
        }
        if (!add_joint(b, node, gr_import_matrix(&bone->mOffsetMatrix), &number))
            return false;
        for (unsigned k = 0; k < bone->mNumWeights; k++) {
            struct aiVertexWeight w = bone->mWeights[k];
            size_t at = most * w.mVertexId;
            int32_t count = w.mVertexId < mesh->mNumVertices
                                ? add_influence(joints + at, weights + at, number, w.mWeight)
                                : 0;
            needed = GR_MAX(needed, count);
        }
    }
    for (size_t i = 0; i < mesh->mNumVertices; i++) {
        int32_t own = (int32_t)(b->origin - b->import->origins.items);
        if (weights[most * i] == 0 && !add_joint(b, own, goral_mat4_identity(), &joints[most * i]))
            return false;
        memmove(joints + (size_t)needed * i, joints + most * i, (size_t)needed * sizeof *joints);
        memmove(weights + (size_t)needed * i, weights + most * i, (size_t)needed * sizeof *weights);
    }
    d->influences = needed;
    d->joints = joints;
    d->weights = weights;
    return true;
}

static bool add_parts(builder *b, unsigned number, bool is_skinned, goral_model_mesh *to) {
    gr_import *import = b->import;
    struct aiMesh copy = *import->scene->mMeshes[number], *mesh = &copy;
    copy.mNumAnimMeshes = 0;
    goral_geometry_desc desc = {.morph_count = b->origin->morph_count};
    gr_geometries own = {0}, *made = is_skinned || desc.morph_count ? &own : &b->plain[number];
    if (!made->of[GORAL_TOPOLOGY_TRIANGLES] && !made->of[GORAL_TOPOLOGY_LINES] &&
        !made->of[GORAL_TOPOLOGY_POINTS]) {
        b->vertices += (uint64_t)mesh->mNumVertices * (1 + (uint64_t)desc.morph_count);
        if (b->vertices > MOST_VERTICES)
            return gr_fail(import->error, GORAL_ERROR_LIMIT,
                           "the file is past the limit of %d vertices", MOST_VERTICES);
        bool is_made =
            (!is_skinned || weigh(b, mesh, &desc)) &&
            (!desc.morph_count || gr_fbx_add_shapes(import, &b->scratch, b->origin, mesh)) &&
            gr_import_geometries(import, &b->scratch, mesh, desc, made);
        gr_arena_free(&b->scratch);
        if (!is_made)
            return false;
    }
    goral_optional_int surface = {mesh->mMaterialIndex < import->scene->mNumMaterials,
                                  (int32_t)mesh->mMaterialIndex};
    for (int i = 0; i < GR_TOPOLOGY_COUNT; i++)
        if (made->of[i])
            ((goral_model_part *)to->parts)[to->part_count++] =
                (goral_model_part){made->of[i], surface};
    return true;
}

static bool add_skin(builder *b, goral_model_node *node) {
    gr_import *import = b->import;
    uint32_t count = b->joints.entries.count - 1;
    int32_t *nodes = gr_import_new(import, int32_t, count);
    goral_mat4 *binds = gr_import_new(import, goral_mat4, count);
    if (!nodes || !binds)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        joint kept;
        memcpy(&kept, gr_interner_bytes(&b->joints, i + 1), sizeof kept);
        nodes[i] = kept.node;
        binds[i] = kept.inverse_bind;
    }
    node->skin = (goral_optional_int)GORAL_SET(import->data.skin_count);
    ((goral_model_skin *)import->data.skins)[import->data.skin_count++] =
        (goral_model_skin){node->name, nodes, (int32_t)count, binds};
    return true;
}

static bool is_identity(goral_mat4 m) {
    for (int i = 0; i < 16; i++)
        if (m.m[i] != (float)(i % 5 == 0))
            return false;
    return true;
}

static bool add_mesh(builder *b, const struct aiNode *source) {
    gr_import *import = b->import;
    gr_origin *origin = b->origin;
    bool is_skinned = false;
    for (unsigned i = 0; i < source->mNumMeshes; i++) {
        if (source->mMeshes[i] >= import->scene->mNumMeshes)
            return gr_fail(import->error, GORAL_ERROR_FORMAT, "it uses a mesh that is not there");
        is_skinned |= import->scene->mMeshes[source->mMeshes[i]]->mNumBones > 0;
    }
    if (import->fbx && !gr_fbx_list_shapes(import, origin))
        return false;
    goral_model_mesh mesh = {
        .name = import->nodes.items[origin->mesh_node].name,
        .parts =
            gr_import_new(import, goral_model_part, (size_t)GR_TOPOLOGY_COUNT * source->mNumMeshes),
    };
    for (unsigned i = 0; i < source->mNumMeshes; i++)
        if (!mesh.parts || !add_parts(b, source->mMeshes[i], is_skinned, &mesh))
            return false;
    if (!mesh.part_count) {
        origin->morph_count = 0;
        return true;
    }
    if (!is_skinned && !is_identity(origin->to_node)) {
        goral_model_node child = {.name = mesh.name, .parent = GORAL_SET(origin->mesh_node)};
        origin->mesh_node = (int32_t)import->nodes.count;
        if (!gr_import_add_node(import, child, origin->to_node))
            return false;
    }
    goral_model_node *node = &import->nodes.items[origin->mesh_node];
    node->mesh = (goral_optional_int)GORAL_SET(import->data.mesh_count);
    ((goral_model_mesh *)import->data.meshes)[import->data.mesh_count++] = mesh;
    node->weights = origin->weights;
    node->weight_count = origin->morph_count;
    return !is_skinned || add_skin(b, node);
}

bool gr_import_meshes(gr_import *import) {
    builder b = {.import = import, .scratch.allocator = *import->allocator};
    if (!(b.plain = gr_import_new(import, gr_geometries, import->scene->mNumMeshes)) ||
        !(import->data.meshes = gr_import_new(import, goral_model_mesh, import->origins.count)) ||
        !(import->data.skins = gr_import_new(import, goral_model_skin, import->origins.count)))
        return false;
    for (uint32_t i = 0; i < import->origins.count; i++) {
        b.origin = &import->origins.items[i];
        const struct aiNode *source = b.origin->source;
        bool is_added = !source->mNumMeshes || add_mesh(&b, source);
        gr_interner_free(&b.joints, import->allocator);
        b.joints = (gr_interner){0};
        if (!is_added) {
            gr_error_prefix(import->error, "\"%s\"",
                            import->nodes.items[i].name ? import->nodes.items[i].name : "");
            return false;
        }
    }
    return true;
}
