// Assimp gives each corner a vertex of its own. Its step that joins them overlooks weights, colours
// and morphs, so they are joined here.
#include "codecs/assimp/vertices.h"

#include "image/image.h"
#include "mesh/weld.h"

_Static_assert(sizeof(struct aiVector3D) == sizeof(goral_vec3), "Assimp must be built for floats");

// Gathers a descriptor's arrays. After running out of memory it does nothing more.
typedef struct table {
    gr_arena *arena;
    size_t count; // of vertices
    gr_column *columns;
    size_t column_count;
    bool has_failed;
} table;

static void *add_column(table *t, const void *source, size_t item_size) {
    void *items =
        source && !t->has_failed ? gr_arena_allocate(t->arena, t->count, item_size) : NULL;
    if (items)
        t->columns[t->column_count++] = (gr_column){items, item_size};
    t->has_failed |= source && !items;
    return items;
}

static void *add_copy(table *t, const void *from, size_t item_size) {
    void *items = add_column(t, from, item_size);
    return items ? memcpy(items, from, t->count * item_size) : NULL;
}

// Exporters write NaN for the normals and uvs of triangles with no area.
static float or_zero(float number) {
    return isfinite(number) ? number : 0;
}

static goral_vec3 *add_normals(table *t, const struct aiVector3D *from) {
    goral_vec3 *normals = add_copy(t, from, sizeof *normals);
    for (goral_vec3 *n = normals; n && n < normals + t->count; n++)
        *n = (goral_vec3){or_zero(n->x), or_zero(n->y), or_zero(n->z)};
    return normals;
}

static goral_vec2 *add_uvs(table *t, const struct aiVector3D *from) {
    goral_vec2 *uvs = add_column(t, from, sizeof *uvs);
    for (size_t i = 0; uvs && i < t->count; i++)
        uvs[i] = (goral_vec2){or_zero(from[i].x), 1 - or_zero(from[i].y)};
    return uvs;
}

static goral_vec4 *add_colors(table *t, const struct aiColor4D *from) {
    goral_vec4 *colors = add_column(t, from, sizeof *colors);
    for (size_t i = 0; colors && i < t->count; i++) {
        goral_vec3 c = gr_color_linear((goral_color){from[i].r, from[i].g, from[i].b, 1});
        colors[i] = (goral_vec4){gr_import_clamp(c.x, 0, 1), gr_import_clamp(c.y, 0, 1),
                                 gr_import_clamp(c.z, 0, 1), gr_import_clamp(from[i].a, 0, 1)};
    }
    return colors;
}

static bool gather(gr_import *import, table *t, const struct aiMesh *mesh, goral_geometry_desc *d) {
    goral_morph *morphs = gr_arena_new(t->arena, goral_morph, (size_t)d->morph_count);
    t->columns = gr_arena_new(t->arena, gr_column, 7 + 2 * (size_t)mesh->mNumAnimMeshes);
    if (!morphs || !t->columns)
        return gr_out_of_memory(import->error);
    d->joints = add_copy(t, d->joints, (size_t)d->influences * sizeof *d->joints);
    d->weights = add_copy(t, d->weights, (size_t)d->influences * sizeof *d->weights);
    d->positions = add_copy(t, mesh->mVertices, sizeof(goral_vec3));
    d->normals = add_normals(t, mesh->mNormals);
    d->uvs = add_uvs(t, mesh->mTextureCoords[0]);
    d->second_uvs = add_uvs(t, mesh->mTextureCoords[1]);
    d->colors = add_colors(t, mesh->mColors[0]);
    d->morphs = morphs;
    for (unsigned i = 0; i < mesh->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *from = mesh->mAnimMeshes[i];
        morphs[i].positions = add_copy(t, from->mVertices, sizeof(goral_vec3));
        if (mesh->mNormals)
            morphs[i].normals = add_normals(t, from->mNormals);
        if (!(morphs[i].name = gr_import_name(import, &from->mName)))
            return false;
    }
    return !t->has_failed || gr_out_of_memory(import->error);
}

// Keeps the vertices that faces of this many corners use, each once, and numbers those faces.
static bool join(gr_import *import, const table *t, const struct aiMesh *mesh, unsigned corners,
                 goral_geometry_desc *d) {
    const uint32_t *firsts = gr_weld(t->arena, t->columns, t->column_count, t->count);
    uint32_t *numbers = gr_arena_new(t->arena, uint32_t, t->count);
    uint32_t *indices = gr_arena_new(t->arena, uint32_t, (size_t)mesh->mNumFaces * corners);
    if (!firsts || !numbers || !indices)
        return gr_out_of_memory(import->error);
    for (const struct aiFace *f = mesh->mFaces; f < mesh->mFaces + mesh->mNumFaces; f++)
        for (unsigned i = 0; f->mNumIndices == corners && i < corners; i++) {
            if (f->mIndices[i] >= t->count)
                return gr_fail(import->error, GORAL_ERROR_FORMAT, "a face uses vertex %u of %zu",
                               f->mIndices[i], t->count);
            numbers[indices[d->index_count++] = firsts[f->mIndices[i]]] = true;
        }
    for (size_t i = 0; i < t->count; i++) {
        if (!numbers[i])
            continue;
        size_t to = numbers[i] = (uint32_t)d->vertex_count++;
        for (const gr_column *c = t->columns; c < t->columns + t->column_count; c++)
            memmove((char *)c->items + to * c->item_size, (char *)c->items + i * c->item_size,
                    c->item_size);
    }
    for (int32_t i = 0; i < d->index_count; i++)
        indices[i] = numbers[indices[i]];
    d->indices = indices;
    return true;
}

static bool has_faces(const struct aiMesh *mesh, unsigned corners) {
    for (unsigned i = 0; mesh->mVertices && i < mesh->mNumFaces; i++)
        if (mesh->mFaces[i].mNumIndices == corners)
            return true;
    return false;
}

bool gr_import_geometries(gr_import *import, gr_arena *scratch, const struct aiMesh *mesh,
                          goral_geometry_desc desc, gr_geometries *made) {
    *made = (gr_geometries){0};
    desc.allocator = *import->allocator;
    for (goral_topology topology = GORAL_TOPOLOGY_TRIANGLES; topology <= GORAL_TOPOLOGY_POINTS;
         topology++) {
        unsigned corners = 3 - (unsigned)topology;
        if (!has_faces(mesh, corners))
            continue;
        goral_geometry_desc d = desc;
        d.topology = topology;
        table t = {.arena = scratch, .count = mesh->mNumVertices};
        if (!gather(import, &t, mesh, &d) || !join(import, &t, mesh, corners, &d))
            return false;
        goral_geometry *geometry = goral_geometry_create(&d, import->error);
        if (!gr_import_own(import, geometry))
            return false;
        made->of[topology] = geometry;
    }
    return true;
}
