// Sharing of descriptors, shapes and surfaces among all that have equal ones.
#include "scene/parts/looks.h"

#include "base/heap.h"
#include "scene/fields.h"

typedef struct look_key {
    const gr_type *type;
    gr_description desc;
} look_key;

// Copies field by field, so that neither padding nor the value of an unset optional tells two keys
// apart. Returns the key's size.
static size_t make_key(look_key *key, const gr_type *type, const void *desc) {
    size_t size = offsetof(look_key, desc) + type->size;
    memset(key, 0, size);
    key->type = type;
    for (int32_t i = 0; i < type->field_count; i++) {
        const goral_field *field = &type->fields[i];
        if (gr_field_is_set(field, desc))
            gr_field_copy(field, &key->desc, desc);
    }
    return size;
}

const void *gr_looks_desc(const gr_looks *all, uint32_t number) {
    return (const char *)gr_interner_bytes(&all->descs, number) + offsetof(look_key, desc);
}

uint32_t gr_looks_find(const gr_looks *all, const gr_type *type, const void *desc) {
    look_key key;
    return gr_interner_find(&all->descs, &key, make_key(&key, type, desc));
}

uint32_t gr_looks_take(gr_looks *all, const goral_allocator *allocator, const gr_type *type,
                       const void *desc) {
    look_key key;
    if (!gr_array_reserve(allocator, &all->looks, (size_t)all->descs.entries.count + 2))
        return 0;
    uint32_t number = gr_interner_add(&all->descs, allocator, &key, make_key(&key, type, desc));
    if (number && gr_interner_uses(&all->descs, number) == 1) {
        all->looks.items[number] = (gr_figure_look){.type = type};
        gr_fields_retain(type->fields, type->field_count, desc);
    }
    return number;
}

void gr_looks_drop(gr_looks *all, const goral_allocator *allocator, uint32_t number) {
    if (number && gr_interner_uses(&all->descs, number) == 1) {
        gr_figure_look *look = &all->looks.items[number];
        for (uint32_t i = 0; i < look->piece_count; i++) {
            gr_interner_drop(&all->surfaces, allocator, look->pieces[i].surface);
        }
        gr_free(allocator, look->pieces, look->piece_count * sizeof *look->pieces);
        if (gr_interner_drop(&all->shapes, allocator, look->shape))
            goral_geometry_release(all->geometries.items[look->shape]);
        gr_shared_release(look->owned);
        gr_fields_release(look->type->fields, look->type->field_count, gr_looks_desc(all, number));
        *look = (gr_figure_look){0};
    }
    gr_interner_drop(&all->descs, allocator, number);
}

void gr_looks_list_held(const gr_looks *all, gr_census *census) {
    for (uint32_t i = 1; i < all->descs.entries.count; i++) {
        const gr_figure_look *look = &all->looks.items[i];
        if (!gr_interner_uses(&all->descs, i))
            continue;
        gr_census_add(census, look->owned);
        gr_fields_list_held(look->type->fields, look->type->field_count, gr_looks_desc(all, i),
                            census);
    }
    for (uint32_t i = 1; i < all->shapes.entries.count; i++)
        if (gr_interner_uses(&all->shapes, i))
            gr_census_add(census, all->geometries.items[i]);
}

void gr_looks_free(gr_looks *all, const goral_allocator *allocator) {
    gr_interner_free(&all->descs, allocator);
    gr_interner_free(&all->surfaces, allocator);
    gr_interner_free(&all->shapes, allocator);
    gr_array_free(allocator, &all->looks);
    gr_array_free(allocator, &all->geometries);
}

const goral_geometry *gr_looks_shape(gr_looks *all, const goral_allocator *allocator,
                                     uint32_t number, goral_primitive_desc shape,
                                     goral_error *error) {
    uint32_t found = 0;
    if (gr_array_reserve(allocator, &all->geometries, (size_t)all->shapes.entries.count + 2))
        found = gr_interner_add(&all->shapes, allocator, &shape, GR_PRIMITIVE_BYTES);
    if (!found) {
        gr_out_of_memory(error);
        return NULL;
    }
    all->looks.items[number].shape = found;
    shape.allocator = gr_lasting(allocator);
    if (gr_interner_uses(&all->shapes, found) == 1)
        all->geometries.items[found] = goral_geometry_create_primitive(&shape, error);
    return all->geometries.items[found];
}

bool gr_looks_finish(gr_looks *all, const goral_allocator *allocator, uint32_t number,
                     gr_look_traits traits, const gr_rest_part *pieces, uint32_t count) {
    gr_figure_look *look = &all->looks.items[number];
    if (count && !(look->pieces = gr_allocate(allocator, count * sizeof *look->pieces)))
        return false;
    look->piece_count = count;
    look->traits = traits;
    look->traits.line_width = traits.line_width > 0 ? traits.line_width : 1;
    for (uint32_t i = 0; i < count; i++) {
        const gr_rest_part *from = &pieces[i];
        gr_look_piece *piece = &look->pieces[i];
        goral_surface surface;
        memcpy(&surface, from->surface, sizeof surface);
        piece->geometry = traits.wireframe ? gr_geometry_edges(from->geometry) : from->geometry;
        piece->rest = from->node >= 0 ? from : NULL;
        piece->surface = gr_interner_add(&all->surfaces, allocator, &surface, sizeof surface);
        if (!piece->geometry || !piece->surface)
            return false;
    }
    look->finished = true;
    return true;
}
