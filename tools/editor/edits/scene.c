// Loads an edited scene, and pairs its objects with the file's.
#include "edits/scene.h"

#include <stdlib.h>

// A prefab's objects come first among the children, and the file's own after them.
static void pair_children(ed_scene *s, json_t *list, int32_t parent) {
    goral_object above = parent < 0 ? (goral_object){0} : s->nodes[parent].object;
    goral_object child = goral_object_first_child(s->scene, above);
    size_t count = 0;
    for (goral_object c = child; c.index; c = goral_object_next_sibling(s->scene, c))
        count++;
    for (; count > json_array_size(list); count--)
        child = goral_object_next_sibling(s->scene, child);
    for (size_t i = 0; i < count; i++, child = goral_object_next_sibling(s->scene, child)) {
        int32_t node = s->count++;
        json_t *json = json_incref(json_array_get(list, i));
        s->nodes[node] = (ed_node){.json = json, .object = child, .parent = parent};
        s->node_at_count = ED_MAX(s->node_at_count, child.index + 1);
        pair_children(s, json_object_get(json, "children"), node);
        s->nodes[node].end = s->count;
    }
}

static void pair(ed_scene *s) {
    s->nodes = ed_allocate((size_t)goral_object_count(s->scene), sizeof *s->nodes);
    pair_children(s, json_object_get(s->document->json, "objects"), -1);
    s->node_at = ed_allocate(s->node_at_count, sizeof *s->node_at);
    for (int32_t i = 0; i < s->count; i++)
        s->node_at[s->nodes[i].object.index] = i + 1;
    s->table_count = goral_scene_tables(s->scene, NULL, 0);
    s->tables = ed_allocate((size_t)s->table_count, sizeof *s->tables);
    goral_scene_tables(s->scene, s->tables, s->table_count);
}

static void carry_selection(ed_scene *s, const ed_scene *old) {
    bool is_alike = s->count == old->count;
    for (int32_t i = 0; is_alike && i < s->count; i++)
        is_alike = s->nodes[i].parent == old->nodes[i].parent;
    size_t next = 0; // they are listed in the order of the file
    for (int32_t i = 0; i < s->count; i++) {
        ed_node *node = &s->nodes[i];
        node->is_selected = old->to_select ? node->json == json_array_get(old->to_select, next)
                                           : is_alike && old->nodes[i].is_selected;
        next += node->is_selected;
    }
}

static void hear(const goral_log_message *message, void *context) {
    enum {
        MOST_WARNINGS = 1000
    };
    json_t *warnings = context;
    if (json_array_size(warnings) < MOST_WARNINGS)
        json_array_append_new(warnings, json_string(message->text));
}

static bool load(void *context, goral_error *error) {
    ed_scene *s = context;
    ed_document *d = s->document;
    ed_scene fresh = {
        .document = d, .game = s->game, .profiler = s->profiler, .loads = s->loads + 1};
    fresh.scene = goral_scene_create(
        &(goral_scene_desc){.log = {hear, d->warnings}, .profiler = s->profiler}, error);
    if (fresh.scene && s->game.prepare)
        s->game.prepare(&(goral_editor_scene){fresh.scene, d->assets}, s->game.context);
    if (!fresh.scene || !goral_scene_load(fresh.scene, d->assets, d->path, error)) {
        goral_scene_destroy(fresh.scene);
        json_decref(s->to_select);
        s->to_select = NULL;
        return false;
    }
    pair(&fresh);
    carry_selection(&fresh, s);
    ed_scene_free(s);
    *s = fresh;
    return true;
}

static void rebind_children(ed_scene *s, json_t *list, int32_t *next) {
    for (size_t i = 0; i < json_array_size(list) && *next < s->count; i++) {
        ed_node *node = &s->nodes[(*next)++];
        json_decref(node->json);
        node->json = json_incref(json_array_get(list, i));
        rebind_children(s, json_object_get(node->json, "children"), next);
    }
}

static void rebind(void *context) {
    ed_scene *s = context;
    rebind_children(s, json_object_get(s->document->json, "objects"), &(int32_t){0});
}

bool ed_scene_begin(ed_scene *s) {
    s->document->rebind = rebind;
    s->document->load = load;
    s->document->context = s;
    return ed_document_reload(s->document);
}

void ed_scene_free(ed_scene *s) {
    for (int32_t i = 0; i < s->count; i++)
        json_decref(s->nodes[i].json);
    free(s->nodes);
    free(s->node_at);
    free(s->tables);
    json_decref(s->to_select);
    goral_scene_destroy(s->scene);
}

int32_t ed_scene_node_of(const ed_scene *s, goral_object object) {
    for (; object.index; object = goral_object_parent(s->scene, object)) {
        int32_t node = object.index < s->node_at_count ? s->node_at[object.index] - 1 : -1;
        if (node >= 0 && goral_object_equal(s->nodes[node].object, object))
            return node;
    }
    return -1;
}

void ed_scene_select_only(ed_scene *s, int32_t node) {
    for (int32_t i = 0; i < s->count; i++)
        s->nodes[i].is_selected = i == node;
}

int32_t ed_scene_next_selected(const ed_scene *s, int32_t node) {
    for (int32_t i = node < 0 ? 0 : s->nodes[node].end; i < s->count; i++)
        if (s->nodes[i].is_selected)
            return i;
    return -1;
}

int32_t ed_scene_first_selected(const ed_scene *s) {
    return ed_scene_next_selected(s, -1);
}
