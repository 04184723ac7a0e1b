// Checking, comparing and hashing by field tables.
#include "scene/fields.h"

#include "base/hash.h"
#include "base/shared.h"

#include <stdalign.h>

enum {
    DEEPEST_LIST = 4
};

#define LAYOUT(type) \
    { sizeof(type), alignof(type) }

typedef struct layout {
    size_t size, alignment;
} layout;

// The types from GORAL_FIELD_TEXT on are pointers.
static layout layout_of(goral_field_type type) {
    static const layout values[GORAL_FIELD_TEXT] = {
        [GORAL_FIELD_FLOAT] = LAYOUT(float),         [GORAL_FIELD_DOUBLE] = LAYOUT(double),
        [GORAL_FIELD_INT] = LAYOUT(int32_t),         [GORAL_FIELD_BOOL] = LAYOUT(bool),
        [GORAL_FIELD_ANGLE] = LAYOUT(float),         [GORAL_FIELD_VEC2] = LAYOUT(goral_vec2),
        [GORAL_FIELD_VEC3] = LAYOUT(goral_vec3),     [GORAL_FIELD_VEC4] = LAYOUT(goral_vec4),
        [GORAL_FIELD_SIZE] = LAYOUT(goral_size),     [GORAL_FIELD_ROTATION] = LAYOUT(goral_quat),
        [GORAL_FIELD_COLOR] = LAYOUT(goral_color),   [GORAL_FIELD_CHOICE] = LAYOUT(int32_t),
        [GORAL_FIELD_REPEAT] = LAYOUT(goral_repeat), [GORAL_FIELD_OBJECT] = LAYOUT(goral_object),
        [GORAL_FIELD_UINT] = LAYOUT(uint32_t),       [GORAL_FIELD_BITS] = LAYOUT(uint64_t),
    };
    return type < GORAL_FIELD_TEXT ? values[type] : (layout)LAYOUT(void *);
}

size_t gr_field_size(goral_field_type type) {
    return layout_of(type).size;
}

// An optional is a bool, and then the value at its own alignment.
static size_t value_offset(const goral_field *field) {
    return field->offset + (field->optional ? layout_of(field->type).alignment : 0);
}

void *gr_field_value(const goral_field *field, const void *owner) {
    return (char *)owner + value_offset(field);
}

bool gr_field_is_set(const goral_field *field, const void *owner) {
    return !field->optional || ((const char *)owner)[field->offset];
}

void gr_field_mark_set(const goral_field *field, void *owner, bool set) {
    if (field->optional)
        ((char *)owner)[field->offset] = (char)set;
}

gr_list gr_field_list(const goral_field *field, const void *owner) {
    gr_list list;
    memcpy(&list.items, gr_field_value(field, owner), sizeof list.items);
    memcpy(&list.count, (const char *)owner + field->count_offset, sizeof list.count);
    list.count = list.items ? GR_MAX(list.count, 0) : 0;
    return list;
}

void gr_field_set_list(const goral_field *field, void *owner, gr_list list) {
    memcpy(gr_field_value(field, owner), &list.items, sizeof list.items);
    memcpy((char *)owner + field->count_offset, &list.count, sizeof list.count);
}

const void *gr_field_pointer(const goral_field *field, const void *owner) {
    const void *pointer;
    memcpy(&pointer, gr_field_value(field, owner), sizeof pointer);
    return pointer;
}

void gr_field_copy(const goral_field *field, void *to, const void *from) {
    gr_field_mark_set(field, to, gr_field_is_set(field, from));
    if (field->type == GORAL_FIELD_LIST)
        gr_field_set_list(field, to, gr_field_list(field, from));
    else
        memcpy(gr_field_value(field, to), gr_field_value(field, from), gr_field_size(field->type));
}

bool gr_fields_hold_assets(const goral_field *fields, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        if (gr_field_is_asset(fields[i].type) ||
            (fields[i].type == GORAL_FIELD_LIST &&
             gr_fields_hold_assets(fields[i].item_fields, fields[i].item_field_count)))
            return true;
    return false;
}

void gr_fields_list_held(const goral_field *fields, int32_t count, const void *owner,
                         gr_census *census) {
    for (int32_t i = 0; i < count; i++)
        if (gr_field_is_asset(fields[i].type))
            gr_census_add(census, gr_field_pointer(&fields[i], owner));
}

void gr_fields_retain(const goral_field *fields, int32_t count, const void *owner) {
    gr_fields_list_held(fields, count, owner, &(gr_census){gr_census_retain});
}

void gr_fields_release(const goral_field *fields, int32_t count, const void *owner) {
    gr_fields_list_held(fields, count, owner, &(gr_census){gr_census_release});
}

bool gr_fields_take_latest(const goral_field *fields, int32_t count, void *owner) {
    bool changed = false;
    for (int32_t i = 0; i < count; i++) {
        if (!gr_field_is_asset(fields[i].type) || !gr_field_is_set(&fields[i], owner))
            continue;
        const void *latest = gr_shared_latest(gr_field_pointer(&fields[i], owner));
        changed |= latest != gr_field_pointer(&fields[i], owner);
        memcpy(gr_field_value(&fields[i], owner), &latest, sizeof latest);
    }
    return changed;
}

// ---- Adopting a user's table

static bool fits(size_t offset, size_t size, size_t alignment, size_t owner_size) {
    return offset % alignment == 0 && offset <= owner_size && size <= owner_size - offset;
}

static const char *fault_in(const goral_field *field, size_t size, int depth) {
    if ((size_t)field->type > GORAL_FIELD_LIST)
        return "its type is not a goral_field_type";
    if (field->offset > size || !fits(value_offset(field), layout_of(field->type).size,
                                      layout_of(field->type).alignment, size))
        return "it does not lie within the struct; check `size` and the field's type";
    if (field->type == GORAL_FIELD_CHOICE && (!field->choices || field->choice_count < 1))
        return "it has no choices";
    if (depth && field->type == GORAL_FIELD_OBJECT)
        return "an item of a list cannot hold an object";
    if (depth == DEEPEST_LIST && field->type == GORAL_FIELD_LIST)
        return "lists may lie four deep";
    if (field->type == GORAL_FIELD_LIST &&
        (field->item_field_count < 1 ||
         !fits(field->count_offset, sizeof(int32_t), alignof(int32_t), size) ||
         field->count_offset == field->offset))
        return "a list needs item_fields, item_size and count_offset";
    if (field->type == GORAL_FIELD_LIST && field->keyed &&
        (field->item_field_count < 2 || !field->item_fields ||
         (field->item_fields->type != GORAL_FIELD_TEXT &&
          field->item_fields->type != GORAL_FIELD_CHOICE)))
        return "a keyed list needs two item_fields or more, the first a text or a choice";
    return NULL;
}

static const char *copy_text(gr_arena *arena, const char *text) {
    return gr_arena_text(arena, text ? text : "", text ? strlen(text) : 0);
}

static bool copy_choices(goral_field *field, gr_arena *arena) {
    const char **choices = gr_arena_new(arena, const char *, (size_t)field->choice_count);
    for (int32_t i = 0; choices && i < field->choice_count; i++) {
        choices[i] = copy_text(arena, field->choices[i]);
        if (!choices[i])
            return false;
    }
    field->choices = choices;
    return choices != NULL;
}

static const goral_field *adopt(const goral_field *fields, int32_t count, size_t size, int depth,
                                gr_arena *arena, goral_error *error);

static bool adopt_field(goral_field *field, size_t size, int depth, gr_arena *arena,
                        goral_error *error) {
    const char *fault = fault_in(field, size, depth);
    if (fault)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "%s", fault);
    field->name = copy_text(arena, field->name);
    if (!field->name || (field->type == GORAL_FIELD_CHOICE && !copy_choices(field, arena)))
        return gr_out_of_memory(error);
    if (field->type != GORAL_FIELD_LIST)
        return true;
    field->item_fields = adopt(field->item_fields, field->item_field_count, field->item_size,
                               depth + 1, arena, error);
    return field->item_fields != NULL;
}

static bool check_name(const goral_field *fields, int32_t index, bool may_be_bare,
                       goral_error *error) {
    if (!*fields[index].name && !may_be_bare)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "it has no name");
    for (int32_t i = 0; i < index; i++)
        if (strcmp(fields[i].name, fields[index].name) == 0)
            return gr_fail(error, GORAL_ERROR_ARGUMENT, "another field has that name");
    return true;
}

static const goral_field *adopt(const goral_field *fields, int32_t count, size_t size, int depth,
                                gr_arena *arena, goral_error *error) {
    if (count < 0 || (count > 0) != (fields != NULL)) {
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "a table of fields and its count go together");
        return NULL;
    }
    goral_field *copies = gr_arena_new(arena, goral_field, (size_t)count);
    if (!copies)
        gr_out_of_memory(error);
    for (int32_t i = 0; copies && i < count; i++) {
        copies[i] = fields[i];
        if (!adopt_field(&copies[i], size, depth, arena, error) ||
            !check_name(copies, i, depth && count == 1, error)) {
            gr_error_prefix(error, "field \"%s\"", fields[i].name ? fields[i].name : "");
            return NULL;
        }
    }
    return copies;
}

const goral_field *gr_fields_adopt(const goral_field *fields, int32_t count, size_t size,
                                   gr_arena *arena, goral_error *error) {
    return adopt(fields, count, size, 0, arena, error);
}

// ---- Comparing and hashing

static bool lists_equal(const goral_field *field, gr_list a, gr_list b) {
    if (a.count != b.count)
        return false;
    for (size_t i = 0; i < (size_t)a.count; i++)
        for (int32_t k = 0; k < field->item_field_count; k++)
            if (!gr_field_equal(&field->item_fields[k], a.items + i * field->item_size,
                                b.items + i * field->item_size))
                return false;
    return true;
}

bool gr_field_equal(const goral_field *field, const void *a, const void *b) {
    if (!gr_field_is_set(field, a) || !gr_field_is_set(field, b))
        return gr_field_is_set(field, a) == gr_field_is_set(field, b);
    if (field->type == GORAL_FIELD_LIST)
        return lists_equal(field, gr_field_list(field, a), gr_field_list(field, b));
    if (field->type == GORAL_FIELD_TEXT && gr_field_pointer(field, a) && gr_field_pointer(field, b))
        return strcmp(gr_field_pointer(field, a), gr_field_pointer(field, b)) == 0;
    return memcmp(gr_field_value(field, a), gr_field_value(field, b), gr_field_size(field->type)) ==
           0;
}

static uint64_t hash_size(uint64_t hash, goral_size size) {
    return gr_hash_bytes(hash, &size, sizeof size);
}

// An asset's address differs from run to run, so its outline stands for it.
static uint64_t hash_value(uint64_t hash, const goral_field *field, const void *owner) {
    switch (field->type) {
    case GORAL_FIELD_TEXT:
        return gr_hash_text(hash, gr_field_pointer(field, owner));
    case GORAL_FIELD_IMAGE:
        return hash_size(hash, goral_image_size(gr_field_pointer(field, owner)));
    case GORAL_FIELD_SHEET: {
        const goral_sheet *sheet = gr_field_pointer(field, owner);
        hash = hash_size(hash, goral_image_size(goral_sheet_page(sheet, 0)));
        return hash_size(
            hash, (goral_size){goral_sheet_frame_count(sheet), goral_sheet_clip_count(sheet)});
    }
    case GORAL_FIELD_LIST: {
        gr_list list = gr_field_list(field, owner);
        for (size_t i = 0; i < (size_t)list.count; i++)
            hash = gr_fields_hash(hash, field->item_fields, field->item_field_count,
                                  list.items + i * field->item_size);
        return gr_hash_word(hash, (uint64_t)list.count);
    }
    default:
        if (gr_field_is_asset(field->type))
            return gr_hash_word(hash, gr_field_pointer(field, owner) != NULL);
        return gr_hash_bytes(hash, gr_field_value(field, owner), gr_field_size(field->type));
    }
}

uint64_t gr_fields_hash(uint64_t hash, const goral_field *fields, int32_t count,
                        const void *owner) {
    for (int32_t i = 0; i < count; i++)
        hash = gr_field_is_set(&fields[i], owner) ? hash_value(hash, &fields[i], owner)
                                                  : gr_hash_word(hash, 0);
    return hash;
}
