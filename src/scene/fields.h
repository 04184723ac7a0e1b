// Working on a struct through its field table.
#ifndef GR_SCENE_FIELDS_H
#define GR_SCENE_FIELDS_H

#include "base/arena.h"

#include "base/shared.h"

#include <goral/scene.h>

// A copy of a user's table in the arena, once it is found to fit a struct of `size` bytes.
const goral_field *gr_fields_adopt(const goral_field *fields, int32_t count, size_t size,
                                   gr_arena *arena, goral_error *error);

// Bytes in a value of this type; for a list, in its pointer.
size_t gr_field_size(goral_field_type type);

// Where a field's value lies, whether or not an optional one is set.
void *gr_field_value(const goral_field *field, const void *owner);

// Always true for a field that is not optional.
bool gr_field_is_set(const goral_field *field, const void *owner);
void gr_field_mark_set(const goral_field *field, void *owner, bool set);

typedef struct gr_list {
    const char *items;
    int32_t count;
} gr_list;

gr_list gr_field_list(const goral_field *field, const void *owner);
void gr_field_set_list(const goral_field *field, void *owner, gr_list list);

static inline bool gr_field_is_asset(goral_field_type type) {
    return type > GORAL_FIELD_TEXT && type < GORAL_FIELD_LIST;
}

// The value of a text or asset field.
const void *gr_field_pointer(const goral_field *field, const void *owner);

// Its value and whether it is set; for a list, its pointer and count.
void gr_field_copy(const goral_field *field, void *to, const void *from);

// Whether any of them is an asset, or a list with one at any depth.
bool gr_fields_hold_assets(const goral_field *fields, int32_t count);

// Of each asset field, but for those in lists.
void gr_fields_list_held(const goral_field *fields, int32_t count, const void *owner,
                         gr_census *census);
void gr_fields_retain(const goral_field *fields, int32_t count, const void *owner);
void gr_fields_release(const goral_field *fields, int32_t count, const void *owner);

// Points each asset field, but for those in lists, at the latest version. True if any changed.
bool gr_fields_take_latest(const goral_field *fields, int32_t count, void *owner);

// Texts and lists compare by content, and all else by its bits.
bool gr_field_equal(const goral_field *field, const void *a, const void *b);

uint64_t gr_fields_hash(uint64_t hash, const goral_field *fields, int32_t count, const void *owner);

#endif
