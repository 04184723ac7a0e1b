// Widgets for a scene file's values, made from field tables.
#ifndef ED_SCENE_FIELDS_H
#define ED_SCENE_FIELDS_H

#include "edits/scene.h"

// Each edits the JSON in place, and gives true if it has.

// A row for each field that `owner` has a key for or, if `all`, for every one. `defaults` may be
// null.
bool ed_fields(ed_scene *s, json_t *owner, const goral_field *fields, int32_t count,
               const void *defaults, bool all);

// A list with no key of its own in a table: `owner` has it under `key`.
bool ed_list_field(ed_scene *s, json_t *owner, const char *key, const goral_field *field);

// A value that no table describes, by what it looks like.
bool ed_loose_value(json_t *owner, const char *key);

// ---- One widget, for a value that is not a list. Null, or a new value.

// `value` is null if the file has none, and `fallback`, the field's default, if that is zero.
json_t *ed_value_widget(ed_scene *s, const goral_field *field, const json_t *value,
                        const void *fallback);

// What an optional field or a new item starts as.
json_t *ed_first_value(const goral_field *field);

#endif
