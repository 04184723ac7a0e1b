// Packs a struct and all that it points to into one block. Packed as if at address zero, with no
// padding copied, the block is also the key by which an equal struct is found.
#include "scene/keeper.h"

#include "scene/fields.h"

#include <stdalign.h>

enum {
    LONGEST_LIST = 1 << 16
};

typedef struct packer {
    const goral_allocator *allocator;
    gr_byte_array *bytes;
    uintptr_t base; // the address that the block will have
    goral_error *error;
} packer;

static bool add_zeros(const packer *p, size_t size, size_t *at) {
    size_t end = p->bytes->count;
    *at = (end + alignof(void *) - 1) / alignof(void *) * alignof(void *);
    if (!gr_array_reserve(p->allocator, p->bytes, *at + size))
        return gr_out_of_memory(p->error);
    memset(p->bytes->items + end, 0, *at + size - end);
    p->bytes->count = (uint32_t)(*at + size);
    return true;
}

static void point_to(const packer *p, const goral_field *field, size_t owner, size_t target) {
    uintptr_t address = p->base + target;
    memcpy(gr_field_value(field, p->bytes->items + owner), &address, sizeof address);
}

static bool pack_text(const packer *p, const goral_field *field, const char *text, size_t to) {
    size_t at;
    if (!add_zeros(p, strlen(text) + 1, &at))
        return false;
    memcpy(p->bytes->items + at, text, strlen(text) + 1);
    point_to(p, field, to, at);
    return true;
}

static bool pack(const packer *p, const goral_field *fields, int32_t count, const void *from,
                 size_t to);

static bool pack_list(const packer *p, const goral_field *field, const void *from, size_t to) {
    const char *items = gr_field_pointer(field, from);
    int32_t count;
    memcpy(&count, (const char *)from + field->count_offset, sizeof count);
    if (!count)
        return true;
    size_t at;
    if (!gr_check_array(field->name, items, count, LONGEST_LIST, p->error) ||
        !add_zeros(p, (size_t)count * field->item_size, &at))
        return false;
    point_to(p, field, to, at);
    memcpy(p->bytes->items + to + field->count_offset, &count, sizeof count);
    for (size_t i = 0; i < (size_t)count; i++) {
        if (!pack(p, field->item_fields, field->item_field_count, items + i * field->item_size,
                  at + i * field->item_size)) {
            gr_error_prefix(p->error, "%s[%zu]", field->name, i);
            return false;
        }
    }
    return true;
}

static bool pack(const packer *p, const goral_field *fields, int32_t count, const void *from,
                 size_t to) {
    bool whole = true;
    for (const goral_field *field = fields; whole && field < fields + count; field++) {
        if (!gr_field_is_set(field, from))
            continue;
        gr_field_copy(field, p->bytes->items + to, from);
        if (field->type == GORAL_FIELD_TEXT && gr_field_pointer(field, from)) {
            whole = pack_text(p, field, gr_field_pointer(field, from), to);
        } else if (field->type == GORAL_FIELD_LIST) {
            gr_field_set_list(field, p->bytes->items + to, (gr_list){0});
            whole = pack_list(p, field, from, to);
        }
    }
    return whole;
}

// The table's address comes last, so that two tables never share a copy.
static bool pack_whole(const packer *p, const gr_table *table, const void *owner) {
    uintptr_t tag = (uintptr_t)table;
    size_t at;
    p->bytes->count = 0;
    if (!add_zeros(p, table->size, &at) || !pack(p, table->fields, table->count, owner, at) ||
        !add_zeros(p, sizeof tag, &at))
        return false;
    memcpy(p->bytes->items + at, &tag, sizeof tag);
    return true;
}

static void visit_assets(const goral_field *fields, int32_t count, const void *owner,
                         gr_census *census) {
    gr_fields_list_held(fields, count, owner, census);
    for (const goral_field *field = fields; field < fields + count; field++) {
        gr_list list = field->type == GORAL_FIELD_LIST ? gr_field_list(field, owner) : (gr_list){0};
        for (size_t i = 0; i < (size_t)list.count; i++)
            visit_assets(field->item_fields, field->item_field_count,
                         list.items + i * field->item_size, census);
    }
}

static bool is_blank(const gr_table *table, const void *owner) {
    static const max_align_t zeros[2];
    bool blank = true;
    for (const goral_field *field = table->fields; field < table->fields + table->count; field++)
        blank &= field->optional ? !gr_field_is_set(field, owner)
                 : field->type == GORAL_FIELD_LIST
                     ? !memcmp((const char *)owner + field->count_offset, zeros, sizeof(int32_t))
                     : !memcmp(gr_field_value(field, owner), zeros, gr_field_size(field->type));
    return blank;
}

bool gr_keeper_take(gr_keeper *keeper, const goral_allocator *allocator, const gr_table *table,
                    const void *owner, uint32_t *number, goral_error *error) {
    packer p = {allocator, &keeper->packed, 0, error};
    *number = 0;
    if (is_blank(table, owner))
        return true;
    if (!pack_whole(&p, table, owner))
        return false;
    size_t size = keeper->packed.count;
    uint32_t found = 0;
    if (gr_array_reserve(allocator, &keeper->kept, (size_t)keeper->keys.entries.count + 2))
        found = gr_interner_add(&keeper->keys, allocator, keeper->packed.items, size);
    if (!found)
        return gr_out_of_memory(error);
    if (gr_interner_uses(&keeper->keys, found) == 1) {
        void *copy = gr_allocate(allocator, size);
        if (!copy) {
            gr_interner_drop(&keeper->keys, allocator, found);
            return gr_out_of_memory(error);
        }
        p.base = (uintptr_t)copy;
        pack_whole(&p, table, owner); // it has the room already
        keeper->kept.items[found] =
            (gr_kept){table, memcpy(copy, keeper->packed.items, size), size};
        visit_assets(table->fields, table->count, copy, &(gr_census){gr_census_retain});
    }
    *number = found;
    return true;
}

void gr_keeper_drop(gr_keeper *keeper, const goral_allocator *allocator, uint32_t number) {
    if (!gr_interner_drop(&keeper->keys, allocator, number))
        return;
    gr_kept kept = keeper->kept.items[number];
    visit_assets(kept.table->fields, kept.table->count, kept.copy, &(gr_census){gr_census_release});
    gr_free(allocator, kept.copy, kept.size);
}

void gr_keeper_list_held(const gr_keeper *keeper, gr_census *census) {
    for (uint32_t i = 1; i < keeper->keys.entries.count; i++) {
        const gr_kept *kept = &keeper->kept.items[i];
        if (gr_interner_uses(&keeper->keys, i))
            visit_assets(kept->table->fields, kept->table->count, kept->copy, census);
    }
}

void gr_keeper_free(gr_keeper *keeper, const goral_allocator *allocator) {
    gr_interner_free(&keeper->keys, allocator);
    gr_array_free(allocator, &keeper->kept);
    gr_array_free(allocator, &keeper->packed);
}

void gr_keeper_read(const gr_keeper *keeper, uint32_t number, void *owner) {
    const gr_kept *kept = number ? &keeper->kept.items[number] : NULL;
    for (int32_t i = 0; kept && i < kept->table->count; i++)
        gr_field_copy(&kept->table->fields[i], owner, kept->copy);
}
