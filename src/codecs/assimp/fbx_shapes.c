// An FBX geometry's blend shapes, as morphs of the meshes that Assimp has made of it.
#include "codecs/assimp/fbx.h"

#define SAME_PLACE 1e-5 // of a coordinate: Assimp reads decimals roughly

static const gr_fbx_object *geometry_of(const gr_import *import, const gr_origin *origin) {
    const gr_fbx_object *model = import->fbx->models[origin - import->origins.items];
    const gr_fbx_link *link = model ? gr_fbx_find(model->inputs, "Geometry", "Mesh") : NULL;
    return link ? link->from : NULL;
}

// Returns how many there are. `channels` may be null.
static int32_t list_channels(const gr_fbx_object *geometry, const gr_fbx_object **channels) {
    int32_t count = 0;
    GR_FBX_EACH (set, geometry, "Deformer", "BlendShape") {
        GR_FBX_EACH (link, set->from, "Deformer", "BlendShapeChannel") {
            if (channels)
                channels[count] = link->from;
            count += count < INT32_MAX;
        }
    }
    return count;
}

bool gr_fbx_list_shapes(gr_import *import, gr_origin *origin) {
    const gr_fbx_object *geometry = geometry_of(import, origin);
    origin->morph_count = geometry ? list_channels(geometry, NULL) : 0;
    if (!origin->morph_count)
        return true;
    origin->shapes = gr_import_new(import, const gr_fbx_object *, (size_t)origin->morph_count);
    origin->weights = gr_import_new(import, float, (size_t)origin->morph_count);
    if (!origin->shapes || !origin->weights)
        return false;
    list_channels(geometry, origin->shapes);
    for (int32_t i = 0; i < origin->morph_count; i++) {
        const gr_fbx_record *percent = gr_fbx_child(origin->shapes[i]->record, "DeformPercent");
        origin->weights[i] = gr_import_float(gr_fbx_value_at(percent, 0).number / 100);
    }
    return true;
}

typedef struct builder {
    gr_arena *scratch;
    goral_error *error;
    const struct aiMesh *mesh;
    gr_fbx_array coordinates; // three for each of the geometry's points
    size_t *points;           // for each of the mesh's vertices
    size_t paired;            // how many of those are known
} builder;

static bool is_at(const builder *b, size_t vertex, double point) {
    if (vertex >= b->mesh->mNumVertices || 3 * point + 3 > (double)b->coordinates.count)
        return false;
    const double *want = b->coordinates.items + 3 * (size_t)point;
    struct aiVector3D v = b->mesh->mVertices[vertex];
    return fabs(v.x - want[0]) + fabs(v.y - want[1]) + fabs(v.z - want[2]) <=
           SAME_PLACE * (fabs(want[0]) + fabs(want[1]) + fabs(want[2]));
}

// A mesh has a vertex for each corner of the polygons of one material, in the file's order. A
// polygon's last corner is written as -1 less its point.
static void pair_points(builder *b, gr_fbx_array corners) {
    bool fits = true;
    for (size_t i = 0, vertex = 0; i < corners.count; i++) {
        double point = corners.items[i] < 0 ? fabs(corners.items[i] + 1) : corners.items[i];
        fits = fits && is_at(b, vertex, point);
        if (fits)
            b->points[vertex++] = (size_t)point;
        if (corners.items[i] < 0) {
            vertex = b->paired = fits ? vertex : b->paired;
            fits = true;
        }
    }
}

// A shape lists only the points that it moves. `*vectors` stays null if it has no such array.
static bool spread(const builder *b, const gr_fbx_record *shape, const char *name,
                   struct aiVector3D **vectors) {
    gr_fbx_array moved, changes;
    if (!gr_fbx_read_array(shape, "Indexes", b->scratch, &moved, b->error) ||
        !gr_fbx_read_array(shape, name, b->scratch, &changes, b->error))
        return false;
    if (!changes.count)
        return true;
    size_t count = b->coordinates.count / 3;
    struct aiVector3D *of_points = gr_arena_new(b->scratch, struct aiVector3D, count);
    *vectors = gr_arena_new(b->scratch, struct aiVector3D, b->mesh->mNumVertices);
    if (!of_points || !*vectors)
        return gr_out_of_memory(b->error);
    for (size_t i = 0; i < GR_MIN(moved.count, changes.count / 3); i++) {
        const double *c = changes.items + 3 * i;
        if (moved.items[i] >= 0 && moved.items[i] < (double)count)
            of_points[(size_t)moved.items[i]] = (struct aiVector3D){
                gr_import_float(c[0]), gr_import_float(c[1]), gr_import_float(c[2])};
    }
    for (size_t i = 0; i < b->paired; i++)
        (*vectors)[i] = of_points[b->points[i]];
    return true;
}

// Of a channel's shapes, the last is its whole effect, and any others are stages on the way.
static bool add_shape(const builder *b, const gr_fbx_object *channel, struct aiAnimMesh *morph) {
    const gr_fbx_record *shape = NULL;
    GR_FBX_EACH (link, channel, "Geometry", "Shape") {
        shape = link->from->record;
    }
    morph->mName = gr_fbx_string(gr_fbx_name(channel));
    return spread(b, shape, "Vertices", &morph->mVertices) &&
           spread(b, shape, "Normals", &morph->mNormals);
}

bool gr_fbx_add_shapes(gr_import *import, gr_arena *scratch, const gr_origin *origin,
                       struct aiMesh *mesh) {
    size_t count = mesh->mNumAnimMeshes = (unsigned)origin->morph_count;
    const gr_fbx_record *geometry = geometry_of(import, origin)->record;
    builder b = {scratch, import->error, mesh,
                 .points = gr_arena_new(scratch, size_t, mesh->mNumVertices)};
    struct aiAnimMesh *morphs = gr_arena_new(scratch, struct aiAnimMesh, count);
    mesh->mAnimMeshes = gr_arena_new(scratch, struct aiAnimMesh *, count);
    if (!b.points || !morphs || !mesh->mAnimMeshes)
        return gr_out_of_memory(b.error);
    gr_fbx_array corners;
    if (!gr_fbx_read_array(geometry, "Vertices", scratch, &b.coordinates, b.error) ||
        !gr_fbx_read_array(geometry, "PolygonVertexIndex", scratch, &corners, b.error))
        return false;
    pair_points(&b, corners);
    if (b.paired < mesh->mNumVertices)
        gr_import_warn(import, "the blend shapes of \"%s\" do not fit all of it", mesh->mName.data);
    for (size_t i = 0; i < count; i++)
        if (!add_shape(&b, origin->shapes[i], mesh->mAnimMeshes[i] = &morphs[i]))
            return false;
    return true;
}
