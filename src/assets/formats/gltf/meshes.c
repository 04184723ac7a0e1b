// Reads meshes, and makes one geometry for all primitives that differ only in their material.
#include "assets/formats/gltf/meshes.h"

#include "assets/formats/gltf/primitives.h"
#include "mesh/geometry.h"

typedef struct shapes {
    gr_interner keys;
    GR_ARRAY(const goral_geometry *) made; // by the key's number, from 1
    gr_gltf_renumbering renumbering;
    GR_ARRAY(char) key;
    const goral_allocator *allocator;
} shapes;

static int add_to_key(const char *text, size_t size, void *context) {
    shapes *s = context;
    if (size > UINT32_MAX / 2 - s->key.count ||
        !gr_array_reserve(s->allocator, &s->key, s->key.count + (uint32_t)size))
        return -1;
    if (size)
        memcpy(s->key.items + s->key.count, text, size);
    s->key.count += (uint32_t)size;
    return 0;
}

// The number of the text of all that decides a primitive's geometry. Zero if out of memory.
static uint32_t key_of(shapes *s, const gr_json *at, int32_t morph_count, const json_t *names) {
    const json_t *const parts[] = {
        json_object_get(at->value, "attributes"), json_object_get(at->value, "indices"),
        json_object_get(at->value, "mode"), json_object_get(at->value, "targets"), names};
    const size_t flags = JSON_ENCODE_ANY | JSON_COMPACT | JSON_SORT_KEYS;
    s->key.count = 0;
    bool failed = add_to_key((const char *)&morph_count, sizeof morph_count, s);
    for (size_t i = 0; !failed && i < GR_COUNT_OF(parts); i++)
        failed = json_dump_callback(parts[i] ? parts[i] : json_null(), add_to_key, s, flags) ||
                 add_to_key(";", 1, s);
    return failed ? 0 : gr_interner_add(&s->keys, s->allocator, s->key.items, s->key.count);
}

// Not in the specification, but where every exporter puts them.
static const json_t *names_in(const gr_json *object) {
    return json_object_get(json_object_get(object->value, "extras"), "targetNames");
}

static bool find_shape(gr_gltf *g, shapes *s, const gr_json *mesh, const gr_json *at,
                       const goral_geometry **geometry) {
    gr_json targets = gr_json_key(at, "targets");
    int32_t given = (int32_t)json_array_size(targets.value);
    int32_t morph_count = given ? g->meshes[mesh->index].morph_count : 0;
    if (given != morph_count)
        gr_gltf_warn(g, targets, "there are %d, where another primitive has %d", given,
                     morph_count);
    const json_t *names = !given ? NULL : names_in(mesh) ? names_in(mesh) : names_in(at);
    uint32_t number = key_of(s, at, morph_count, names);
    if (!number || !gr_array_reserve(s->allocator, &s->made, number))
        return gr_gltf_out_of_memory(g);
    // Writing a key is slow, for its size.
    if (!gr_gltf_spend(g, *at, 32 * ((uint64_t)s->key.count + (uint64_t)morph_count)))
        return false;
    const goral_geometry **kept = &s->made.items[number - 1];
    if (number > s->made.count) {
        if (!gr_gltf_read_primitive(g, at, morph_count, names, &s->renumbering, kept))
            return false;
        s->made.count++;
    }
    *geometry = *kept;
    return true;
}

static bool count_morphs(const gr_json *primitives, int32_t *count) {
    for (size_t i = 0; i < json_array_size(primitives->value); i++) {
        gr_json at = gr_json_item(primitives, i), targets = gr_json_key(&at, "targets");
        if (!gr_json_object(at) || !gr_json_array(targets, GR_GEOMETRY_MOST_MORPHS))
            return false;
        *count = GR_MAX(*count, (int32_t)json_array_size(targets.value));
    }
    return true;
}

static bool read_mesh(gr_gltf *g, shapes *s, gr_json at, goral_model_mesh *mesh) {
    gr_json primitives = gr_json_key(&at, "primitives");
    gr_gltf_mesh_facts *facts = &g->meshes[at.index];
    if (!gr_json_array(primitives, GR_GLTF_MOST_ITEMS) ||
        !count_morphs(&primitives, &facts->morph_count))
        return false;
    goral_model_part *parts = gr_gltf_new(g, goral_model_part, json_array_size(primitives.value));
    *mesh = (goral_model_mesh){gr_gltf_name(&at), parts, 0};
    bool has_morphs = false;
    for (size_t i = 0; parts && i < json_array_size(primitives.value); i++) {
        gr_json primitive = gr_json_item(&primitives, i);
        goral_optional_int surface;
        const goral_geometry *geometry = NULL;
        if (!gr_gltf_index(g, gr_json_key(&primitive, "material"), GR_GLTF_MATERIALS, &surface) ||
            !find_shape(g, s, &at, &primitive, &geometry))
            return false;
        if (!geometry)
            continue;
        if (!surface.set) {
            surface =
                (goral_optional_int){.value = gr_gltf_count(g, GR_GLTF_MATERIALS), .set = true};
            g->data.surface_count = surface.value + 1;
        }
        parts[mesh->part_count++] = (goral_model_part){geometry, surface};
        has_morphs |= geometry->desc.morph_count > 0;
        facts->joint_count = GR_MAX(facts->joint_count, geometry->joints_needed);
    }
    facts->morph_count = has_morphs ? facts->morph_count : 0;
    return parts != NULL;
}

bool gr_gltf_read_meshes(gr_gltf *g) {
    g->data.mesh_count = gr_gltf_count(g, GR_GLTF_MESHES);
    goral_model_mesh *meshes = gr_gltf_new(g, goral_model_mesh, g->data.mesh_count);
    g->data.meshes = meshes;
    shapes s = {.allocator = &g->arena.allocator};
    bool read = meshes != NULL;
    for (int32_t i = 0; read && i < g->data.mesh_count; i++)
        read = read_mesh(g, &s, gr_gltf_item(g, GR_GLTF_MESHES, i), &meshes[i]);
    gr_interner_free(&s.keys, s.allocator);
    gr_array_free(s.allocator, &s.made);
    gr_array_free(s.allocator, &s.key);
    return read;
}
