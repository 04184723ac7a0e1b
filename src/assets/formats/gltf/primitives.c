// Gathers a primitive's attributes, joints and morph targets.
#include "assets/formats/gltf/primitives.h"

#include "assets/formats/gltf/accessors.h"
#include "assets/formats/gltf/topology.h"
#include "mesh/geometry.h"

#include <math.h>

enum {
    JOINT_BYTES = 48 // that a geometry takes for each joint up to its highest, used or not
};

typedef struct making {
    gr_gltf *g;
    gr_json attributes;
    gr_arena scratch;
    int32_t stored_count;    // of vertices in the accessors
    const uint32_t *sources; // for each vertex kept, its number there; null if all are kept
    goral_geometry_desc desc;
} making;

// An array that the geometry will hold a copy of.
static void *for_each_vertex(making *m, size_t size) {
    if (!gr_gltf_spend(m->g, m->attributes, (uint64_t)m->desc.vertex_count * size))
        return NULL;
    void *items = gr_arena_allocate(&m->scratch, (size_t)m->desc.vertex_count, size);
    if (!items)
        gr_gltf_out_of_memory(m->g);
    return items;
}

static size_t source_of(const making *m, size_t vertex) {
    return m->sources ? m->sources[vertex] : vertex;
}

// Exporters often give all of a mesh's primitives the same vertices, with indices of their own. One
// that uses under half of them keeps only those.
static bool drop_unused(making *m, uint32_t *indices, gr_gltf_renumbering *r) {
    size_t count = (size_t)m->desc.index_count;
    if (r->room < m->stored_count) {
        r->room = (int32_t)GR_MIN(2 * (int64_t)m->stored_count, INT32_MAX);
        if (!(r->places = gr_gltf_new(m->g, uint32_t, r->room)))
            return false;
    }
    uint32_t *sources = gr_arena_new(&m->scratch, uint32_t, GR_MIN(count, (size_t)m->stored_count));
    if (!sources)
        return gr_gltf_out_of_memory(m->g);
    uint32_t used = 0;
    for (size_t i = 0; i < count; i++) {
        if (!r->places[indices[i]]) {
            sources[used] = indices[i];
            r->places[indices[i]] = ++used;
        }
    }
    m->sources = 2 * used < (uint32_t)m->stored_count ? sources : NULL;
    m->desc.vertex_count = m->sources ? (int32_t)used : m->stored_count;
    for (size_t i = 0; m->sources && i < count; i++)
        indices[i] = r->places[indices[i]] - 1;
    for (uint32_t i = 0; i < used; i++)
        r->places[sources[i]] = 0;
    return true;
}

static bool covers_vertices(const making *m, gr_json at, const gr_gltf_values *values) {
    if (at.value && values->count < m->stored_count)
        gr_gltf_warn(m->g, at, "it has %d values for %d vertices, and is left out", values->count,
                     m->stored_count);
    return values->count >= m->stored_count;
}

// `out` points to a pointer to vectors of `width` floats. What an element lacks of those is 1.
static bool read_attribute(making *m, const gr_json *owner, const char *name, unsigned types,
                           size_t width, void *out) {
    gr_json at = gr_json_key(owner, name);
    gr_gltf_values values;
    if (!gr_gltf_read_floats(m->g, at, types, &values))
        return false;
    if (!covers_vertices(m, at, &values))
        return true;
    float *items = for_each_vertex(m, width * sizeof(float));
    if (!items)
        return false;
    for (size_t i = 0; i < (size_t)m->desc.vertex_count; i++) {
        const float *from = values.floats + source_of(m, i) * (size_t)values.width;
        for (size_t k = 0; k < width; k++)
            items[i * width + k] = k < (size_t)values.width ? from[k] : 1;
    }
    memcpy(out, (const void *)&items, sizeof items);
    return true;
}

static bool read_attributes(making *m) {
    goral_geometry_desc *d = &m->desc;
    const gr_json *at = &m->attributes;
    const unsigned either = GR_GLTF_VEC3 | GR_GLTF_VEC4;
    return read_attribute(m, at, "POSITION", GR_GLTF_VEC3, 3, (void *)&d->positions) &&
           read_attribute(m, at, "NORMAL", GR_GLTF_VEC3, 3, (void *)&d->normals) &&
           (!d->normals || read_attribute(m, at, "TANGENT", either, 4, (void *)&d->tangents)) &&
           read_attribute(m, at, "TEXCOORD_0", GR_GLTF_VEC2, 2, (void *)&d->uvs) &&
           read_attribute(m, at, "TEXCOORD_1", GR_GLTF_VEC2, 2, (void *)&d->second_uvs) &&
           read_attribute(m, at, "COLOR_0", either, 4, (void *)&d->colors);
}

static bool merge_influences(making *m, const gr_gltf_values *joints, const gr_gltf_values *weights,
                             size_t width) {
    uint16_t *all_joints = for_each_vertex(m, width * sizeof(uint16_t));
    float *all_weights = all_joints ? for_each_vertex(m, width * sizeof(float)) : NULL;
    if (!all_weights)
        return false;
    for (size_t i = 0; i < (size_t)m->desc.vertex_count; i++) {
        float sum = 0;
        for (size_t k = 0; k < width; k++) {
            size_t from = 4 * source_of(m, i) + k % 4;
            float weight = fmaxf(weights[k / 4].floats[from], 0);
            uint32_t joint = joints[k / 4].ints[from];
            if (joint > UINT16_MAX && weight > 0)
                return gr_json_fail(m->attributes, "a joint is %u, which is past 65535", joint);
            all_joints[i * width + k] = (uint16_t)joint;
            sum += all_weights[i * width + k] = weight;
        }
        if (fabsf(sum - 1) > 0.02f)
            gr_gltf_warn(m->g, m->attributes,
                         "a vertex's weights add up to %g, and are scaled to 1", (double)sum);
    }
    m->desc.influences = (int32_t)width;
    m->desc.joints = all_joints;
    m->desc.weights = all_weights;
    return true;
}

static bool read_influences(making *m) {
    static const char *const names[][2] = {{"JOINTS_0", "WEIGHTS_0"}, {"JOINTS_1", "WEIGHTS_1"}};
    gr_gltf_values joints[2], weights[2];
    size_t sets = 0;
    for (; sets < GR_COUNT_OF(names); sets++) {
        gr_json which = gr_json_key(&m->attributes, names[sets][0]);
        gr_json how_much = gr_json_key(&m->attributes, names[sets][1]);
        if (!gr_gltf_read_ints(m->g, which, GR_GLTF_VEC4, &joints[sets]) ||
            !gr_gltf_read_floats(m->g, how_much, GR_GLTF_VEC4, &weights[sets]))
            return false;
        if (!which.value != !how_much.value)
            gr_gltf_warn(m->g, m->attributes, "%s and %s are of no use apart, and are left out",
                         names[sets][0], names[sets][1]);
        if (!covers_vertices(m, which, &joints[sets]) ||
            !covers_vertices(m, how_much, &weights[sets]))
            break;
    }
    gr_json third = gr_json_key(&m->attributes, "JOINTS_2");
    if (third.value)
        gr_gltf_warn(m->g, third, "only the first 8 joints of a vertex are read");
    return !sets || merge_influences(m, joints, weights, 4 * sets);
}

static bool read_morphs(making *m, gr_json targets, int32_t count, const json_t *names) {
    goral_morph *morphs = gr_arena_new(&m->scratch, goral_morph, (size_t)count);
    if (!morphs)
        return gr_gltf_out_of_memory(m->g);
    m->desc.morphs = morphs;
    m->desc.morph_count = count;
    for (size_t i = 0; i < (size_t)count; i++) {
        gr_json at = gr_json_item(&targets, i);
        goral_morph *morph = &morphs[i];
        morph->name = json_string_value(json_array_get(names, i));
        if (!gr_json_object(at) ||
            !read_attribute(m, &at, "POSITION", GR_GLTF_VEC3, 3, (void *)&morph->positions) ||
            (m->desc.normals &&
             !read_attribute(m, &at, "NORMAL", GR_GLTF_VEC3, 3, (void *)&morph->normals)) ||
            (m->desc.tangents && !read_attribute(m, &at, "TANGENT", GR_GLTF_VEC3 | GR_GLTF_VEC4, 3,
                                                 (void *)&morph->tangents)))
            return false;
    }
    return true;
}

static bool finish(making *m, const gr_json *at, const goral_geometry **made) {
    goral_geometry *geometry = goral_geometry_create(&m->desc, m->g->error);
    if (!geometry)
        return gr_json_blame(*at);
    *made = geometry;
    return gr_gltf_own(m->g, geometry) &&
           gr_gltf_spend(m->g, *at, (uint64_t)geometry->joints_needed * JOINT_BYTES);
}

bool gr_gltf_read_primitive(gr_gltf *g, const gr_json *at, int32_t morph_count, const json_t *names,
                            gr_gltf_renumbering *renumbering, const goral_geometry **geometry) {
    making m = {g, gr_json_key(at, "attributes"), .scratch.allocator = g->arena.allocator,
                .desc.allocator = g->arena.allocator};
    gr_gltf_values positions;
    *geometry = NULL;
    if (!gr_json_object(m.attributes) ||
        !gr_gltf_read_floats(g, gr_json_key(&m.attributes, "POSITION"), GR_GLTF_VEC3, &positions))
        return false;
    if (!positions.count) {
        gr_gltf_warn(g, *at, "it has no positions, and is left out");
        return true;
    }
    m.stored_count = positions.count;
    uint32_t *indices = NULL;
    bool read = gr_gltf_read_topology(g, at, m.stored_count, &m.scratch, &m.desc, &indices);
    if (read && m.desc.index_count)
        read = drop_unused(&m, indices, renumbering) && read_attributes(&m) &&
               read_influences(&m) &&
               read_morphs(&m, gr_json_key(at, "targets"), morph_count, names) &&
               finish(&m, at, geometry);
    gr_arena_free(&m.scratch);
    return read;
}
