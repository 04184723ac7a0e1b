// Adds, removes, moves and places a scene file's objects, and their components.
#include "edits/scene_links.h"

#include <string.h>

static json_t *owner_of_children(const ed_scene *s, int32_t parent, const char **key) {
    *key = parent < 0 ? "objects" : "children";
    return parent < 0 ? s->document->json : s->nodes[parent].json;
}

static json_t *children_of(const ed_scene *s, int32_t parent) {
    const char *key;
    json_t *owner = owner_of_children(s, parent, &key);
    return ed_array_in(owner, key);
}

static void detach(const ed_scene *s, int32_t node) {
    int32_t parent = s->nodes[node].parent;
    json_t *siblings = children_of(s, parent);
    json_array_remove(siblings, (size_t)ed_index_in(siblings, s->nodes[node].json));
    if (parent >= 0)
        ed_drop_if_empty(s->nodes[parent].json, "children");
}

static json_t *select_afresh(ed_scene *s) {
    ed_document_touch(s->document);
    json_decref(s->to_select);
    return s->to_select = json_array();
}

// "crate" becomes "crate 2", and that "crate 3". `taken` has those given since the last load.
static void name_apart(const ed_scene *s, json_t *object, json_t *taken) {
    json_t *first = json_incref(json_object_get(object, "name"));
    const char *name = ed_text(first), *space = strrchr(name, ' ');
    bool is_numbered = space && space[1] && !space[1 + strspn(space + 1, "0123456789")];
    int stem = (int)(is_numbered ? (size_t)(space - name) : strlen(name));
    for (int32_t i = 2; *name; i++) {
        const char *now = ed_text(json_object_get(object, "name"));
        if (!goral_object_find(s->scene, now).index && !json_object_get(taken, now)) {
            json_object_set_new(taken, now, json_true());
            break;
        }
        json_object_set_new(object, "name", json_sprintf("%.*s %d", stem, name, i));
    }
    json_decref(first);
}

// ---- Places

goral_transform ed_scene_transform(const ed_scene *s, int32_t node) {
    goral_object object = s->nodes[node].object;
    return (goral_transform){.position = goral_object_position(s->scene, object),
                             .rotation = goral_object_rotation(s->scene, object),
                             .scale = goral_object_scale(s->scene, object)};
}

static bool differ(goral_vec3 a, goral_vec3 b) {
    return goral_vec3_distance(a, b) > 1e-6f * (1 + goral_vec3_length(a));
}

// A plain value is left out, unless a prefab's would then take its place.
static void put_vector(json_t *object, const char *key, goral_vec3 v, float plain) {
    json_t *value = ed_numbers((double[]){v.x, v.y, v.z}, 3);
    json_t *x = json_array_get(value, 0);
    bool is_even =
        json_equal(x, json_array_get(value, 1)) && json_equal(x, json_array_get(value, 2));
    if (is_even && json_number_value(x) == plain && !json_object_get(object, "prefab"))
        json_object_del(object, key);
    else
        json_object_set(object, key, is_even && plain == 1 ? x : value);
    json_decref(value);
}

static void put_transform(json_t *object, goral_transform now, goral_transform was) {
    if (differ(now.position, was.position))
        put_vector(object, "position", now.position, 0);
    const goral_vec3 x = {1, 0, 0}, y = {0, 1, 0};
    if (differ(goral_quat_rotate(now.rotation, x), goral_quat_rotate(was.rotation, x)) ||
        differ(goral_quat_rotate(now.rotation, y), goral_quat_rotate(was.rotation, y))) {
        goral_vec3 turn = goral_vec3_scale(goral_quat_to_euler(now.rotation), 180000 / GORAL_PI);
        put_vector(
            object, "rotation",
            (goral_vec3){roundf(turn.x) / 1000, roundf(turn.y) / 1000, roundf(turn.z) / 1000}, 0);
    }
    if (differ(now.scale, was.scale))
        put_vector(object, "scale", now.scale, 1);
}

void ed_scene_place(ed_scene *s, int32_t node, goral_transform now, goral_transform was) {
    put_transform(s->nodes[node].json, now, was);
    ed_document_touch(s->document);
}

// ---- Objects

void ed_scene_add(ed_scene *s, json_t *object, goral_vec3 position) {
    json_t *taken = json_object();
    name_apart(s, object, taken);
    json_decref(taken);
    put_vector(object, "position", position, 0);
    json_array_append(select_afresh(s), object);
    json_array_append_new(children_of(s, -1), object);
}

void ed_scene_remove_selected(ed_scene *s) {
    if (ed_scene_first_selected(s) < 0)
        return;
    ed_links_cut_selected(s);
    ed_links_pin(s);
    select_afresh(s);
    for (int32_t i = -1; (i = ed_scene_next_selected(s, i)) >= 0;)
        detach(s, i);
}

void ed_scene_duplicate_selected(ed_scene *s) {
    if (ed_scene_first_selected(s) < 0)
        return;
    ed_links_pin(s);
    json_t *copies = select_afresh(s), *taken = json_object();
    for (int32_t i = -1; (i = ed_scene_next_selected(s, i)) >= 0;)
        json_array_append_new(copies, json_deep_copy(s->nodes[i].json));
    // As the children of one object, so that links from copy to copy are found.
    json_t *together = json_pack("{sO}", "children", copies);
    ed_links_renew(s, together, taken);
    json_object_clear(taken);
    size_t next = 0;
    for (int32_t i = -1; (i = ed_scene_next_selected(s, i)) >= 0;) {
        json_t *copy = json_array_get(copies, next++);
        json_t *siblings = children_of(s, s->nodes[i].parent);
        name_apart(s, copy, taken);
        json_array_insert(siblings, (size_t)ed_index_in(siblings, s->nodes[i].json) + 1, copy);
    }
    json_decref(together);
    json_decref(taken);
}

void ed_scene_rename(ed_scene *s, int32_t node, const char *name) {
    ed_links_pin(s);
    json_object_set_new(s->nodes[node].json, "name", json_string(name));
    goral_object_set_name(s->scene, s->nodes[node].object, name);
    ed_document_touch(s->document);
}

bool ed_scene_move_selected(ed_scene *s, int32_t parent, int32_t before) {
    for (int32_t i = parent; i >= 0; i = s->nodes[i].parent)
        if (s->nodes[i].is_selected)
            return ed_fail(&s->document->error, "An object cannot go beneath itself");
    goral_mat4 to_parent = goral_mat4_identity();
    if (parent >= 0 &&
        !goral_mat4_invert(goral_object_world_matrix(s->scene, s->nodes[parent].object),
                           &to_parent))
        return ed_fail(&s->document->error,
                       "Nothing can go beneath an object with a scale of zero");
    while (before >= 0 && s->nodes[before].is_selected) {
        int32_t next = s->nodes[before].end;
        before = next < s->count && s->nodes[next].parent == parent ? next : -1;
    }
    ed_links_pin(s);
    json_t *moved = select_afresh(s);
    for (int32_t i = -1; (i = ed_scene_next_selected(s, i)) >= 0;) {
        const ed_node *node = &s->nodes[i];
        goral_mat4 world = goral_object_world_matrix(s->scene, node->object);
        if (node->parent != parent)
            put_transform(node->json, goral_mat4_to_transform(goral_mat4_mul(to_parent, world)),
                          ed_scene_transform(s, i));
        detach(s, i);
        json_t *siblings = children_of(s, parent);
        json_array_insert(siblings,
                          before < 0 ? json_array_size(siblings)
                                     : (size_t)ed_index_in(siblings, s->nodes[before].json),
                          node->json);
        json_array_append(moved, node->json);
        if (node->parent != parent)
            goral_object_set_parent(s->scene, node->object,
                                    parent < 0 ? (goral_object){0} : s->nodes[parent].object,
                                    GORAL_KEEP_WORLD);
    }
    return true;
}

// ---- Components

static const char *group_of(const goral_table *table) {
    return table->place == GORAL_TABLE_BEHAVIOURS   ? "behaviours"
           : table->place == GORAL_TABLE_COMPONENTS ? "components"
                                                    : NULL;
}

json_t *ed_table_holder(json_t *object, const goral_table *table, bool make) {
    const char *group = group_of(table);
    return !group ? object : make ? ed_object_in(object, group) : json_object_get(object, group);
}

void ed_scene_add_component(ed_scene *s, int32_t node, const goral_table *table,
                            const json_t *fields) {
    json_object_set_new(ed_table_holder(s->nodes[node].json, table, true), table->name,
                        json_deep_copy(fields));
    ed_document_touch(s->document);
}

void ed_scene_remove_component(ed_scene *s, int32_t node, const goral_table *table) {
    json_object_del(ed_table_holder(s->nodes[node].json, table, false), table->name);
    if (group_of(table))
        ed_drop_if_empty(s->nodes[node].json, group_of(table));
    ed_document_touch(s->document);
}
