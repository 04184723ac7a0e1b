// Decodes accessors: every component type, strides, padded columns and sparse changes.
#include "assets/formats/gltf/accessors.h"

#include "assets/formats/gltf/buffers.h"

#include <math.h>

enum {
    BYTE = 5120,
    UNSIGNED_BYTE,
    SHORT,
    UNSIGNED_SHORT,
    INT, // not glTF's, but written for indices all the same
    UNSIGNED_INT,
    FLOAT
};

static const char *const type_names[] = {"SCALAR", "VEC2", "VEC3", "VEC4",
                                         "MAT2",   "MAT3", "MAT4", NULL};

typedef struct layout {
    int32_t component;
    bool is_normalised;
    size_t rows, columns;
} layout;

// Elements in a view.
typedef struct run {
    const uint8_t *bytes;
    size_t stride;
} run;

static size_t component_size(const layout *l) {
    return (size_t)1 << GR_MIN((l->component - BYTE) / 2, 2);
}

// The columns of a matrix begin on multiples of four bytes.
static size_t column_size(const layout *l) {
    size_t size = l->rows * component_size(l);
    return l->columns > 1 ? (size + 3) & ~(size_t)3 : size;
}

static uint32_t load_bits(const uint8_t *b, size_t size) {
    return size == 1   ? b[0]
           : size == 2 ? b[0] | (uint32_t)b[1] << 8
                       : b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

static float to_float(const layout *l, uint32_t bits) {
    float value;
    switch (l->component) {
    case BYTE:
        return l->is_normalised ? fmaxf((float)(int8_t)bits / 127, -1) : (float)(int8_t)bits;
    case UNSIGNED_BYTE:
        return l->is_normalised ? (float)bits / 255 : (float)bits;
    case SHORT:
        return l->is_normalised ? fmaxf((float)(int16_t)bits / 32767, -1) : (float)(int16_t)bits;
    case UNSIGNED_SHORT:
        return l->is_normalised ? (float)bits / 65535 : (float)bits;
    case INT:
        return (float)(int32_t)bits;
    case UNSIGNED_INT:
        return (float)bits;
    default:
        memcpy(&value, &bits, sizeof value);
        return value;
    }
}

// Into whichever of the two is not null.
static void decode(const layout *l, const uint8_t *element, size_t number, float *floats,
                   uint32_t *ints) {
    size_t size = component_size(l), to = number * l->rows * l->columns;
    for (size_t column = 0; column < l->columns; column++, element += column_size(l)) {
        for (size_t row = 0; row < l->rows; row++, to++) {
            uint32_t bits = load_bits(element + row * size, size);
            if (floats)
                floats[to] = to_float(l, bits);
            else if (ints)
                ints[to] = bits;
        }
    }
}

static bool read_component(const gr_json *owner, bool wants_ints, layout *l) {
    gr_json at = gr_json_key(owner, "componentType");
    if (!gr_json_require(at) || !gr_json_int(at, BYTE, FLOAT, &l->component))
        return false;
    return !wants_ints || l->component != FLOAT ||
           gr_json_fail(at, "it is of floats, where whole numbers are needed");
}

static bool read_shape(gr_json use, const gr_json *accessor, unsigned types, layout *l) {
    gr_json at = gr_json_key(accessor, "type");
    int32_t type = 0;
    if (!gr_json_require(at) || !gr_json_choice(at, type_names, &type) ||
        !gr_json_bool(gr_json_key(accessor, "normalized"), &l->is_normalised))
        return false;
    l->rows = (size_t)(type < 4 ? type + 1 : type - 2);
    l->columns = type < 4 ? 1 : l->rows;
    if (types >> type & 1)
        return true;
    gr_json_set_error(use, "accessor %zu is %s, and must be", accessor->index, type_names[type]);
    for (unsigned i = 0; type_names[i]; i++)
        if (types >> i & 1)
            gr_error_append(use.file->error, " %s%s", type_names[i], types >> i > 1 ? " or" : "");
    return false;
}

static bool find_run(gr_gltf *g, const gr_json *owner, const layout *l, int32_t count,
                     bool is_packed, run *found) {
    gr_gltf_bytes view;
    int32_t stride, offset = 0;
    if (!gr_gltf_read_view(g, owner, &view, &stride) ||
        !gr_json_int(gr_json_key(owner, "byteOffset"), 0, INT32_MAX, &offset))
        return false;
    size_t size = l->columns * column_size(l);
    found->stride = stride && !is_packed ? (size_t)stride : size;
    if (found->stride < size)
        return gr_json_fail(*owner, "its elements have %zu bytes, but its view's stride is %d",
                            size, stride);
    uint64_t end = (uint64_t)offset + (count ? (uint64_t)(count - 1) * found->stride + size : 0);
    if (end > view.size)
        return gr_json_fail(*owner, "it ends at byte %llu, but its view has only %zu",
                            (unsigned long long)end, view.size);
    found->bytes = view.bytes + offset;
    return true;
}

static bool apply_sparse(gr_gltf *g, const gr_json *sparse, const layout *l, int32_t count,
                         float *floats, uint32_t *ints) {
    gr_json number = gr_json_key(sparse, "count");
    gr_json indices = gr_json_key(sparse, "indices"), values = gr_json_key(sparse, "values");
    layout index = {.rows = 1, .columns = 1};
    int32_t changes = 0;
    run where, what;
    if (!gr_json_require(number) || !gr_json_int(number, 0, count, &changes))
        return false;
    if (!changes)
        return true;
    if (!read_component(&indices, true, &index) ||
        !find_run(g, &indices, &index, changes, true, &where) ||
        !find_run(g, &values, l, changes, true, &what))
        return false;
    for (size_t i = 0; i < (size_t)changes; i++) {
        uint32_t to = load_bits(where.bytes + i * where.stride, where.stride);
        if (to >= (uint32_t)count)
            return gr_json_fail(indices, "one is %u, but the accessor has %d elements", to, count);
        decode(l, what.bytes + i * what.stride, to, floats, ints);
    }
    return true;
}

static void make_finite(gr_gltf *g, const gr_json *accessor, float *floats, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(floats[i])) {
            gr_gltf_warn(g, *accessor, "a number that is not finite is taken as zero");
            floats[i] = 0;
        }
    }
}

static bool decode_all(gr_gltf *g, const gr_json *accessor, const layout *l, int32_t count,
                       bool wants_ints) {
    gr_json sparse = gr_json_key(accessor, "sparse");
    uint64_t numbers = (uint64_t)count * l->rows * l->columns;
    run dense = {0};
    if ((gr_json_key(accessor, "bufferView").value &&
         !find_run(g, accessor, l, count, false, &dense)) ||
        !gr_gltf_spend(g, *accessor, 4 * numbers))
        return false;
    float *floats = wants_ints ? NULL : gr_gltf_new(g, float, numbers);
    uint32_t *ints = wants_ints ? gr_gltf_new(g, uint32_t, numbers) : NULL;
    if (!floats && !ints)
        return false;
    for (size_t i = 0; dense.bytes && i < (size_t)count; i++)
        decode(l, dense.bytes + i * dense.stride, i, floats, ints);
    if (sparse.value && !apply_sparse(g, &sparse, l, count, floats, ints))
        return false;
    if (floats) {
        make_finite(g, accessor, floats, (size_t)numbers);
        g->accessors[accessor->index].floats = floats;
    } else {
        g->accessors[accessor->index].ints = ints;
    }
    return true;
}

static bool read_values(gr_gltf *g, gr_json at, unsigned types, bool wants_ints,
                        gr_gltf_values *values) {
    gr_json accessor;
    *values = (gr_gltf_values){0};
    if (!at.value)
        return true;
    if (!gr_gltf_follow(g, at, GR_GLTF_ACCESSORS, &accessor))
        return false;
    gr_json count = gr_json_key(&accessor, "count");
    const gr_gltf_decoded *kept = &g->accessors[accessor.index];
    layout l = {0};
    if (!read_shape(at, &accessor, types, &l) || !read_component(&accessor, wants_ints, &l) ||
        !gr_json_require(count) || !gr_json_int(count, 0, INT32_MAX, &values->count))
        return false;
    if ((wants_ints ? !kept->ints : !kept->floats) &&
        !decode_all(g, &accessor, &l, values->count, wants_ints))
        return false;
    values->width = (int32_t)(l.rows * l.columns);
    values->floats = wants_ints ? NULL : kept->floats;
    values->ints = wants_ints ? kept->ints : NULL;
    return true;
}

bool gr_gltf_read_floats(gr_gltf *g, gr_json at, unsigned types, gr_gltf_values *values) {
    return read_values(g, at, types, false, values);
}

bool gr_gltf_read_ints(gr_gltf *g, gr_json at, unsigned types, gr_gltf_values *values) {
    return read_values(g, at, types, true, values);
}
