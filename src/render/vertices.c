// Uploads a geometry into one buffer, and draws it.
#include "render/vertices.h"

#include "base/error.h"

#include <string.h>

enum {
    CORNERS = 6,
    INSTANCE_VECTORS = sizeof(gr_instance) / sizeof(goral_vec4)
};

static const void *at_offset(size_t offset) {
    return (const void *)offset; // NOLINT(performance-no-int-to-ptr)
}

static void point_at(GLuint attribute, GLint floats, size_t stride, size_t offset) {
    glVertexAttribPointer(attribute, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride,
                          at_offset(offset));
    glEnableVertexAttribArray(attribute);
}

static void point_at_whole(GLuint attribute, GLint count, GLenum type, size_t stride,
                           size_t offset) {
    glVertexAttribIPointer(attribute, count, type, (GLsizei)stride, at_offset(offset));
    glEnableVertexAttribArray(attribute);
}

typedef struct joint_set {
    uint16_t joints[GR_JOINTS_IN_A_SET];
    float weights[GR_JOINTS_IN_A_SET];
} joint_set;

static size_t sets_each(const goral_geometry_desc *desc) {
    return ((size_t)desc->influences + GR_JOINTS_IN_A_SET - 1) / GR_JOINTS_IN_A_SET;
}

// The heaviest go first, so that the shader can stop at the first with no weight.
static void sort_joints(const goral_geometry_desc *desc, size_t vertex, joint_set *sets) {
    size_t each = (size_t)desc->influences;
    const float *weights = desc->weights + vertex * each;
    for (size_t i = 0; i < each; i++) {
        size_t rank = 0;
        for (size_t k = 0; k < each; k++)
            rank += weights[k] > weights[i] || (weights[k] == weights[i] && k < i);
        joint_set *set = &sets[rank / GR_JOINTS_IN_A_SET];
        set->joints[rank % GR_JOINTS_IN_A_SET] = desc->joints[vertex * each + i];
        set->weights[rank % GR_JOINTS_IN_A_SET] = weights[i];
    }
}

static void write_skin(const goral_geometry_desc *desc, size_t offset, size_t length) {
    size_t stride = sets_each(desc) * sizeof(joint_set);
    char *to =
        glMapBufferRange(GL_ARRAY_BUFFER, (GLintptr)offset, (GLsizeiptr)length, GL_MAP_WRITE_BIT);
    for (size_t i = 0; to && i < (size_t)desc->vertex_count; i++) {
        joint_set sets[GR_GEOMETRY_MOST_INFLUENCES / GR_JOINTS_IN_A_SET] = {0};
        sort_joints(desc, i, sets);
        memcpy(to + i * stride, sets, stride);
    }
    glUnmapBuffer(GL_ARRAY_BUFFER);
    for (GLuint i = 0; i < sets_each(desc); i++, offset += sizeof(joint_set)) {
        point_at_whole(GR_ATTRIBUTE_SKIN + 2 * i, GR_JOINTS_IN_A_SET, GL_UNSIGNED_SHORT, stride,
                       offset);
        point_at(GR_ATTRIBUTE_SKIN + 2 * i + 1, GR_JOINTS_IN_A_SET, stride,
                 offset + offsetof(joint_set, weights));
    }
}

// Each of these returns the size of what it uploads.

static size_t upload_indices(const goral_geometry *geometry, gr_vertices *vertices) {
    GLsizeiptr length = (GLsizeiptr)sizeof(uint32_t) * geometry->desc.index_count;
    GLsizeiptr size = vertices->chunks.count ? 2 * length : length;
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, vertices->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, size, NULL, GL_STATIC_DRAW);
    glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, 0, length, geometry->desc.indices);
    uint32_t *sorted =
        size > length ? glMapBufferRange(GL_ELEMENT_ARRAY_BUFFER, length, length, GL_MAP_WRITE_BIT)
                      : NULL;
    if (sorted) {
        gr_chunks_fill(geometry, vertices->chunks.items, sorted);
        glUnmapBuffer(GL_ELEMENT_ARRAY_BUFFER);
    }
    return (size_t)size;
}

// They go end to end.
static size_t upload_arrays(const goral_geometry_desc *desc) {
    const void *const arrays[] = {desc->positions, desc->normals,    desc->tangents,
                                  desc->uvs,       desc->second_uvs, desc->colors};
    static const GLint floats[] = {3, 3, 4, 2, 2, 4};
    size_t column = sizeof(float) * (size_t)desc->vertex_count;
    size_t skin = sets_each(desc) * sizeof(joint_set) * (size_t)desc->vertex_count, size = skin;
    for (size_t i = 0; i < GR_COUNT_OF(arrays); i++)
        size += arrays[i] ? column * (size_t)floats[i] : 0;
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, NULL, GL_STATIC_DRAW);
    size_t offset = 0;
    for (GLuint i = 0; i < GR_COUNT_OF(arrays); i++) {
        if (!arrays[i])
            continue;
        size_t length = column * (size_t)floats[i];
        glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)offset, (GLsizeiptr)length, arrays[i]);
        point_at(i, floats[i], 0, offset);
        offset += length;
    }
    if (skin)
        write_skin(desc, offset, skin);
    return size;
}

// Each corner of a line's rectangle has both ends, then both their colours, and then their numbers.
static size_t upload_lines(const goral_geometry_desc *desc) {
    size_t step = desc->topology == GORAL_TOPOLOGY_LINES ? 2 : 1;
    size_t lines = (size_t)desc->index_count / step;
    struct corner {
        goral_vec3 ends[2];
        goral_vec4 colors[2];
        uint32_t numbers[2];
    } corner;
    bool may_move = desc->influences || desc->morph_count;
    size_t stride = may_move       ? sizeof corner
                    : desc->colors ? offsetof(struct corner, numbers)
                                   : sizeof corner.ends;
    size_t size = lines * CORNERS * stride;
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, NULL, GL_STATIC_DRAW);
    char *to = glMapBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)size, GL_MAP_WRITE_BIT);
    for (size_t line = 0; to && line < lines; line++) {
        for (size_t end = 0; end < 2; end++) {
            uint32_t vertex = desc->indices[line * step + end * (step - 1)];
            corner.numbers[end] = vertex;
            corner.ends[end] = desc->positions[vertex];
            corner.colors[end] = desc->colors ? desc->colors[vertex] : (goral_vec4){0};
        }
        for (int i = 0; i < CORNERS; i++, to += stride)
            memcpy(to, &corner, stride);
    }
    glUnmapBuffer(GL_ARRAY_BUFFER);
    point_at(GR_ATTRIBUTE_POSITION, 3, stride, 0);
    point_at(GR_ATTRIBUTE_NORMAL, 3, stride, sizeof(goral_vec3));
    if (desc->colors) {
        point_at(GR_ATTRIBUTE_COLOR, 4, stride, sizeof corner.ends);
        point_at(GR_ATTRIBUTE_TANGENT, 4, stride, sizeof corner.ends + sizeof(goral_vec4));
    }
    if (may_move)
        point_at_whole(GR_ATTRIBUTE_LINE_ENDS, 2, GL_INT, stride, offsetof(struct corner, numbers));
    return size;
}

static bool upload(gr_residents *r, const goral_geometry *geometry, gr_vertices *vertices,
                   goral_error *error) {
    if (!gr_array_reserve(&r->allocator, &vertices->chunks, gr_chunk_count(geometry)))
        return gr_out_of_memory(error);
    vertices->chunks.count = gr_chunk_count(geometry);
    (void)glGetError(); // a host's own
    glGenVertexArrays(1, &vertices->array);
    glGenBuffers(2, vertices->buffers);
    glBindVertexArray(vertices->array);
    glBindBuffer(GL_ARRAY_BUFFER, vertices->buffers[0]);
    vertices->bytes = geometry->desc.topology == GORAL_TOPOLOGY_TRIANGLES
                          ? upload_arrays(&geometry->desc) + upload_indices(geometry, vertices)
                          : upload_lines(&geometry->desc);
    r->bytes += vertices->bytes;
    r->uploaded_bytes += vertices->bytes;
    for (GLuint i = 0; i < INSTANCE_VECTORS; i++)
        glVertexAttribDivisor(GR_ATTRIBUTE_INSTANCE + i, 1);
    if (glGetError() == GL_NO_ERROR)
        return true;
    gr_residents_delete_vertices(r, vertices);
    return gr_fail(error, GORAL_ERROR_DEVICE, "the GPU has no room for a geometry of %d vertices",
                   geometry->desc.vertex_count);
}

// Neighbours that both show are one draw.
static void draw_chunks(goral_render_stats *stats, const gr_vertices *vertices,
                        uint32_t first_index, const gr_instance *instance, goral_mat4 to_clip) {
    const goral_vec4 *r = instance->rows;
    goral_mat4 to_eye = {{r[0].x, r[1].x, r[2].x, 0, r[0].y, r[1].y, r[2].y, 0, r[0].z, r[1].z,
                          r[2].z, 0, r[0].w, r[1].w, r[2].w, 1}};
    goral_frustum frustum = goral_frustum_from_mat4(to_clip);
    for (uint32_t i = 0, count = 0; i <= vertices->chunks.count; i++) {
        const gr_chunk *chunk = vertices->chunks.items + i;
        if (i < vertices->chunks.count &&
            (!chunk->count ||
             !goral_frustum_culls_aabb(frustum, goral_aabb_transform(chunk->box, to_eye)))) {
            count += chunk->count;
        } else if (count) {
            size_t first = (size_t)first_index + chunk[-1].first + chunk[-1].count - count;
            glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)count, GL_UNSIGNED_INT,
                                    at_offset(first * sizeof(uint32_t)), 1);
            stats->draws++;
            stats->triangles += count / 3;
            count = 0;
        }
    }
}

bool gr_vertices_draw(const gr_drawing *d, const goral_geometry *geometry, GLuint buffer,
                      gr_span instances, const goral_mat4 *to_clip) {
    const goral_geometry_desc *desc = &geometry->desc;
    if (!desc->index_count)
        return true;
    gr_resident *resident = gr_residents_find(&d->kit->residents, geometry, d->error);
    gr_vertices *vertices = resident ? &resident->vertices : NULL;
    if (!vertices ||
        (!vertices->array && !upload(&d->kit->residents, geometry, vertices, d->error)))
        return false;
    glBindVertexArray(vertices->array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    for (GLuint i = 0; i < INSTANCE_VECTORS; i++)
        point_at(GR_ATTRIBUTE_INSTANCE + i, 4, sizeof(gr_instance),
                 instances.first * sizeof(gr_instance) + i * sizeof(goral_vec4));
    if (to_clip && vertices->chunks.count && instances.count == 1) {
        draw_chunks(&d->kit->stats, vertices, (uint32_t)desc->index_count,
                    &d->list->instances.items[instances.first], *to_clip);
        return true;
    }
    GLsizei corners = desc->index_count;
    if (desc->topology == GORAL_TOPOLOGY_TRIANGLES) {
        glDrawElementsInstanced(GL_TRIANGLES, corners, GL_UNSIGNED_INT, NULL,
                                (GLsizei)instances.count);
    } else {
        corners *= desc->topology == GORAL_TOPOLOGY_LINES ? CORNERS / 2 : CORNERS;
        glDrawArraysInstanced(GL_TRIANGLES, 0, corners, (GLsizei)instances.count);
    }
    d->kit->stats.draws++;
    d->kit->stats.triangles += (int64_t)(corners / 3) * instances.count;
    return true;
}
