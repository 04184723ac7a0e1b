// Rows of fields, and lists of them.
#include "scene/fields.h"

#include "shell/widgets.h"

#include <string.h>

#define BUTTON_ROOM 27.0f

enum {
    LONGEST_LIST_SHOWN = 64
};

static bool remove_button(const char *hint) {
    edui_same_line_end(BUTTON_ROOM - 5);
    bool is_clicked = edui_button("x", false);
    edui_hint(hint);
    return is_clicked;
}

static bool set(json_t *owner, const char *key, json_t *value) {
    return value && json_object_set_new(owner, key, value) == 0;
}

static json_t *value_in(const json_t *owner, const char *key) {
    json_t *value = json_object_get(owner, key);
    return json_is_null(value) ? NULL : value;
}

// ---- Values that no table describes

static goral_field field_like(const json_t *value) {
    size_t count = json_array_size(value);
    for (size_t i = 0; i < count; i++)
        count = json_is_number(json_array_get(value, i)) ? count : 0;
    const char *text = ed_text(value);
    size_t digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    return (goral_field){.type = json_is_boolean(value)  ? GORAL_FIELD_BOOL
                                 : json_is_number(value) ? GORAL_FIELD_DOUBLE
                                 : (digits == 6 || digits == 8) && !text[1 + digits]
                                     ? GORAL_FIELD_COLOR
                                 : json_is_string(value) ? GORAL_FIELD_TEXT
                                 : count == 2            ? GORAL_FIELD_VEC2
                                 : count == 3            ? GORAL_FIELD_VEC3
                                                         : GORAL_FIELD_LIST};
}

bool ed_loose_value(json_t *owner, const char *key) {
    json_t *value = json_object_get(owner, key), *inner;
    bool is_edited = false;
    edui_push_text(key);
    edui_label(key, EDUI_TEXT);
    if (json_object_size(value)) {
        edui_text("", EDUI_DIM);
    } else {
        goral_field field = field_like(value);
        edui_width(-BUTTON_ROOM);
        is_edited = set(owner, key, ed_value_widget(NULL, &field, value, NULL));
        value = NULL;
    }
    bool is_removed = remove_button("Removes it");
    const char *name;
    void *next;
    edui_indent(true);
    json_object_foreach_safe(value, next, name, inner) {
        is_edited |= ed_loose_value(value, name);
    }
    edui_indent(false);
    edui_pop();
    return (is_removed && json_object_del(owner, key) == 0) || is_edited;
}

// ---- Lists

static bool has_bare_items(const goral_field *list) {
    return !*list->item_fields[0].name;
}

// Gives the item as an object, however the file has spelled it. The caller takes it.
static json_t *item_as_object(const goral_field *list, json_t *item) {
    return json_is_object(item) ? json_incref(item)
                                : json_pack("{sO}", list->item_fields[0].name, item);
}

static bool item_rows(ed_scene *s, json_t *array, size_t index, const goral_field *list) {
    json_t *item = json_array_get(array, index), *edited = NULL;
    edui_push((int32_t)index);
    edui_label(ed_say("%zu", index + 1).text, EDUI_DIM);
    edui_width(-BUTTON_ROOM);
    if (has_bare_items(list))
        edited = ed_value_widget(s, list->item_fields, item, NULL);
    else
        edui_text("", EDUI_DIM);
    bool is_removed = remove_button("Removes this item");
    if (!has_bare_items(list)) {
        edited = item_as_object(list, item);
        if (!ed_fields(s, edited, list->item_fields, list->item_field_count, NULL, true)) {
            json_decref(edited);
            edited = NULL;
        }
    }
    edui_pop();
    if (edited)
        json_array_set_new(array, index, edited);
    return (is_removed && json_array_remove(array, index) == 0) || edited;
}

// A new one starts as a copy of the last.
static void add_item(json_t *owner, const char *key, const goral_field *list) {
    json_t *array = ed_array_in(owner, key);
    json_t *last = json_array_get(array, json_array_size(array) - 1);
    json_array_append_new(array, last                   ? json_deep_copy(last)
                                 : has_bare_items(list) ? ed_first_value(list->item_fields)
                                                        : json_object());
}

bool ed_list_field(ed_scene *s, json_t *owner, const char *key, const goral_field *field) {
    json_t *array = value_in(owner, key);
    if (json_is_object(array))
        return ed_loose_value(owner, key);
    edui_push_text(key);
    edui_label(key, array ? EDUI_TEXT : EDUI_DIM);
    edui_width(-BUTTON_ROOM);
    bool is_edited = set(owner, key, ed_value_widget(s, field, array, NULL));
    edui_same_line_end(BUTTON_ROOM - 5);
    if (edui_button("+", false)) {
        add_item(owner, key, field);
        is_edited = true;
    }
    edui_indent(true);
    for (size_t i = 0; !is_edited && i < ED_MIN(json_array_size(array), LONGEST_LIST_SHOWN); i++)
        is_edited = item_rows(s, array, i, field);
    edui_indent(false);
    edui_pop();
    return is_edited;
}

// ---- Fields

static bool field_row(ed_scene *s, json_t *owner, const goral_field *field, const void *defaults) {
    const json_t *value = value_in(owner, field->name);
    bool is_there = value != NULL;
    edui_push_text(field->name);
    edui_label(field->name, is_there ? EDUI_TEXT : EDUI_DIM);
    edui_width(-BUTTON_ROOM);
    json_t *edited = NULL;
    if (field->optional && !is_there)
        edited = edui_button("default", false) ? ed_first_value(field) : NULL;
    else
        edited = ed_value_widget(s, field, value,
                                 defaults ? (const char *)defaults + field->offset : NULL);
    bool is_edited = set(owner, field->name, edited);
    if (is_there && remove_button("Puts back the default"))
        is_edited = json_object_del(owner, field->name) == 0;
    edui_pop();
    return is_edited;
}

bool ed_fields(ed_scene *s, json_t *owner, const goral_field *fields, int32_t count,
               const void *defaults, bool all) {
    bool is_edited = false;
    for (const goral_field *field = fields; field < fields + count; field++) {
        if (field->type == GORAL_FIELD_CLIP || !(all || json_object_get(owner, field->name)))
            continue;
        is_edited |= field->type == GORAL_FIELD_LIST ? ed_list_field(s, owner, field->name, field)
                                                     : field_row(s, owner, field, defaults);
    }
    return is_edited;
}
