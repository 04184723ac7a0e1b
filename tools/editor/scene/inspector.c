// The selected object's keys or, with none selected, the scene's own.
#include "scene/editor.h"
#include "scene/fields.h"

#include <string.h>

enum {
    FEW_FIELDS = 6 // so many are always shown
};

static bool is_field(const goral_field *fields, int32_t count, const char *key) {
    for (int32_t i = 0; i < count; i++)
        if (strcmp(fields[i].name, key) == 0)
            return true;
    return false;
}

static bool other_keys(json_t *owner, const goral_field *fields, int32_t count) {
    bool is_edited = false;
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(owner, next, key, value) {
        if (!is_field(fields, count, key))
            is_edited |= ed_loose_value(owner, key);
    }
    return is_edited;
}

// ---- Components and sections

static bool table_rows(ed_scene_editor *e, json_t *holder, const goral_table *t, bool all) {
    json_t *value = json_object_get(holder, t->name);
    if (t->is_list && json_is_array(value))
        return ed_list_field(&e->edits, holder, t->name, t->fields);
    const goral_field *fields = t->is_list ? t->fields->item_fields : t->fields;
    int32_t count = t->is_list ? t->fields->item_field_count : t->field_count;
    bool is_unfolded = json_object_get(e->unfolded, t->name) != NULL;
    all = all || count <= FEW_FIELDS;
    bool is_edited = ed_fields(&e->edits, value, fields, count, t->is_list ? NULL : t->defaults,
                               all || is_unfolded);
    is_edited |= other_keys(value, fields, count);
    if (all)
        return is_edited;
    edui_label("", EDUI_DIM);
    if (edui_button(is_unfolded ? "Fewer" : "All fields", false))
        (void)(is_unfolded ? json_object_del(e->unfolded, t->name)
                           : json_object_set_new(e->unfolded, t->name, json_true()));
    if (!t->is_list)
        return is_edited;
    edui_same_line();
    return (edui_button("Another", false) &&
            json_object_set_new(holder, t->name, json_pack("[O{}]", value)) == 0) ||
           is_edited;
}

// True if it is open. `is_removed` is set by the button at its end.
static bool header(const char *name, bool *is_removed) {
    bool is_open = edui_fold(name);
    edui_same_line_end(22);
    *is_removed = edui_button("x", false);
    return is_open;
}

static void drop_draft(ed_scene_editor *e) {
    json_decref(e->draft);
    e->draft = NULL;
}

static void offer(ed_scene_editor *e, int32_t node, int32_t table, json_t *draft) {
    const goral_table *t = &e->edits.tables[table];
    json_decref(e->draft);
    e->draft = draft;
    e->draft_node = node;
    e->draft_table = table;
    e->draft_step = e->edits.document->at;
    ed_scene_add_component(&e->edits, node, t, json_object_get(draft, t->name));
}

// It is a copy that is edited. If the engine refuses that, it stays as a draft to go on with, since
// a thing may need several fields before it makes sense.
static void component(ed_scene_editor *e, int32_t node, int32_t table) {
    ed_scene *s = &e->edits;
    const goral_table *t = &s->tables[table];
    json_t *value = json_object_get(ed_table_holder(s->nodes[node].json, t, false), t->name);
    bool is_draft = e->draft && e->draft_node == node && e->draft_table == table, is_removed;
    if (is_draft && (e->draft_step != s->document->at ||
                     json_equal(value, json_object_get(e->draft, t->name)))) {
        drop_draft(e);
        is_draft = false;
    }
    if (!is_draft && (!value || json_is_null(value)))
        return;
    json_t *shown =
        is_draft ? json_incref(e->draft) : json_pack("{so}", t->name, json_deep_copy(value));
    edui_push(table);
    if (header(t->name, &is_removed) && table_rows(e, shown, t, !value)) {
        offer(e, node, table, json_incref(shown));
    }
    if (is_draft) {
        edui_paragraph("This is not applied yet: see the status bar.", EDUI_FAULT);
        if (edui_button("Take it back", false))
            drop_draft(e);
    }
    edui_pop();
    json_decref(shown);
    if (is_removed) {
        drop_draft(e);
        ed_scene_remove_component(s, node, t);
    }
}

static void add_component(ed_scene_editor *e, int32_t node) {
    ed_scene *s = &e->edits;
    edui_width(-1);
    if (!edui_begin_list("Add a component"))
        return;
    for (int32_t i = 0; i < s->table_count; i++) {
        const goral_table *t = &s->tables[i];
        if (t->place < GORAL_TABLE_OBJECT ||
            json_object_get(ed_table_holder(s->nodes[node].json, t, false), t->name) ||
            !edui_choice(t->name, false))
            continue;
        offer(e, node, i, json_pack("{s{}}", t->name));
    }
    edui_end_list();
}

// ---- Keys that no table has

static bool is_described(const ed_scene *s, goral_table_place place, const char *key) {
    for (const goral_table *t = s->tables; t < s->tables + s->table_count; t++)
        if (t->place == place &&
            (t->name ? strcmp(t->name, key) == 0 : is_field(t->fields, t->field_count, key)))
            return true;
    return false;
}

// `shown` ends with null.
static bool leftovers(const ed_scene *s, json_t *owner, goral_table_place place,
                      const char *const *shown) {
    bool is_edited = false;
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(owner, next, key, value) {
        bool is_shown = is_described(s, place, key) ||
                        (place == GORAL_TABLE_SCENE && is_described(s, GORAL_TABLE_SECTION, key));
        for (const char *const *name = shown; *name; name++)
            is_shown |= strcmp(*name, key) == 0;
        if (!is_shown)
            is_edited |= ed_loose_value(owner, key);
    }
    return is_edited;
}

// ---- An object

// A part that the file leaves out is shown as it is, since a prefab may have given it.
static bool placement(ed_scene *s, int32_t node) {
    json_t *object = s->nodes[node].json;
    goral_transform now = ed_scene_transform(s, node);
    static const goral_field fields[] = {{GORAL_FIELD(goral_transform, position, VEC3)},
                                         {GORAL_FIELD(goral_transform, rotation, ROTATION)},
                                         {GORAL_FIELD(goral_transform, scale, VEC3)}};
    // A scale of two numbers leaves Z at 1, where any other vector has 0.
    json_t *shown = json_copy(object), *scale = json_object_get(object, "scale");
    if (json_array_size(scale) == 2)
        json_object_set_new(
            shown, "scale",
            json_pack("[OOi]", json_array_get(scale, 0), json_array_get(scale, 1), 1));
    bool is_edited = false;
    for (const goral_field *f = fields; f < fields + ED_COUNT_OF(fields); f++)
        if (ed_fields(s, shown, f, 1, &now, true)) {
            json_t *value = json_object_get(shown, f->name);
            (void)(value ? json_object_set(object, f->name, value)
                         : json_object_del(object, f->name));
            is_edited = true;
        }
    json_decref(shown);
    return is_edited;
}

static void object_rows(ed_scene_editor *e, int32_t node) {
    static const char *const shown[] = {"name",     "position",   "rotation",   "scale", "pickable",
                                        "children", "behaviours", "components", NULL};
    static const char *const none[] = {NULL};
    static const goral_field pickable = {.name = "pickable", .type = GORAL_FIELD_BOOL};
    ed_scene *s = &e->edits;
    json_t *object = s->nodes[node].json;
    edui_label("name", EDUI_TEXT);
    const char *name = edui_input(goral_object_name(s->scene, s->nodes[node].object), "");
    if (name)
        ed_scene_rename(s, node, name);
    bool is_edited = placement(s, node);
    is_edited |= ed_fields(s, object, &pickable, 1, &(bool){true}, true);
    is_edited |= leftovers(s, object, GORAL_TABLE_OBJECT, shown);
    for (int32_t i = 0; i < s->table_count; i++)
        if (s->tables[i].place >= GORAL_TABLE_OBJECT)
            component(e, node, i);
    is_edited |= leftovers(s, json_object_get(object, "components"), GORAL_TABLE_COMPONENTS, none);
    is_edited |= leftovers(s, json_object_get(object, "behaviours"), GORAL_TABLE_BEHAVIOURS, none);
    ed_character_section(e, node);
    add_component(e, node);
    if (is_edited)
        ed_document_touch(s->document);
}

// ---- The scene

static bool section(ed_scene_editor *e, json_t *top, const goral_table *t) {
    bool is_removed = false;
    if (!json_is_object(json_object_get(top, t->name)))
        return edui_button(ed_say("Add %s", t->name).text, false) && ed_object_in(top, t->name);
    bool is_edited = header(t->name, &is_removed) && table_rows(e, top, t, true);
    return (is_removed && json_object_del(top, t->name) == 0) || is_edited;
}

static void scene_rows(ed_scene_editor *e) {
    static const char *const shown[] = {"goral", "objects", NULL};
    ed_scene *s = &e->edits;
    json_t *top = s->document->json;
    edui_heading("Scene");
    bool is_edited = false;
    for (int32_t i = 0; i < s->table_count; i++) {
        const goral_table *t = &s->tables[i];
        edui_push(i);
        if (t->place == GORAL_TABLE_SCENE)
            is_edited |= ed_fields(s, top, t->fields, t->field_count, t->defaults, true);
        else if (t->place == GORAL_TABLE_SECTION)
            is_edited |= section(e, top, t);
        edui_pop();
    }
    if (leftovers(s, top, GORAL_TABLE_SCENE, shown) || is_edited)
        ed_document_touch(s->document);
}

void ed_inspector_panel(ed_scene_editor *e, edui_box box) {
    int32_t node = ed_scene_first_selected(&e->edits);
    edui_begin_panel("inspector", box, true);
    if (e->playback.has_begun)
        edui_paragraph("Stop to edit. These are the values in the file.", EDUI_ACCENT);
    edui_begin_disabled(e->playback.has_begun);
    edui_push(node);
    if (node < 0)
        scene_rows(e);
    else
        object_rows(e, node);
    edui_pop();
    edui_end_disabled();
    edui_end_panel();
}
