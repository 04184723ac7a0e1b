// Keeps a scene file's references right while its objects are renamed, moved, copied and removed.
#include "edits/scene_links.h"

#include <stdlib.h>
#include <string.h>

typedef struct visitor {
    void (*visit)(const struct visitor *v, json_t *owner, const char *key);
    const ed_scene *scene;
    void *context;
} visitor;

static void visit_object(const visitor *v, json_t *object, bool is_file) {
    const ed_scene *s = v->scene;
    for (const goral_table *t = s->tables; t < s->tables + s->table_count; t++) {
        if (is_file != (t->place == GORAL_TABLE_SCENE))
            continue;
        json_t *owner =
            is_file ? object : json_object_get(ed_table_holder(object, t, false), t->name);
        for (int32_t i = 0; owner && i < t->field_count; i++)
            if (t->fields[i].type == GORAL_FIELD_OBJECT &&
                json_is_string(json_object_get(owner, t->fields[i].name)))
                v->visit(v, owner, t->fields[i].name);
    }
}

static void visit_all(const visitor *v) {
    visit_object(v, v->scene->document->json, true);
    for (int32_t i = 0; i < v->scene->count; i++)
        visit_object(v, v->scene->nodes[i].json, false);
}

static goral_object target_of(const ed_scene *s, const json_t *owner, const char *key) {
    return goral_object_find(s->scene, ed_text(json_object_get(owner, key)));
}

const char *ed_scene_id(ed_scene *s, int32_t node) {
    const ed_node *n = &s->nodes[node];
    if (!*ed_text(json_object_get(n->json, "id"))) {
        const char *name = goral_object_name(s->scene, n->object);
        name = *name && !strpbrk(name, "/#") ? name : "object";
        json_t *id = json_string(name);
        // An id wins over a name, so it must not be one that finds another object now.
        for (int32_t i = 2;; i++) {
            goral_object found = goral_object_find(s->scene, ed_text(id));
            if (!found.index || goral_object_equal(found, n->object))
                break;
            json_decref(id);
            id = json_sprintf("%s %d", name, i);
        }
        goral_object_set_id(s->scene, n->object, ed_text(id));
        json_object_set_new(n->json, "id", id);
        ed_document_touch(s->document);
    }
    return ed_text(json_object_get(n->json, "id"));
}

// Takes the path. A number below zero is left out.
static json_t *extended(json_t *path, const char *name, int32_t number) {
    json_t *longer = number < 0 ? json_sprintf("%s/%s", ed_text(path), name)
                                : json_sprintf("%s/%s#%d", ed_text(path), name, number);
    json_decref(path);
    return longer;
}

// From a node's id, down to an object that its prefab made.
static json_t *path_to(ed_scene *s, int32_t node, goral_object target) {
    if (goral_object_equal(s->nodes[node].object, target))
        return json_string(ed_scene_id(s, node));
    goral_object parent = goral_object_parent(s->scene, target);
    const char *name = goral_object_name(s->scene, target), *id = goral_object_id(s->scene, target);
    for (goral_object o = parent; *id && ed_scene_node_of(s, o) == node;
         o = goral_object_parent(s->scene, o)) {
        json_t *exact = json_sprintf("/%s", id);
        bool finds = goral_object_equal(goral_object_find_in(s->scene, o, ed_text(exact)), target);
        json_decref(exact);
        if (finds)
            return extended(path_to(s, node, o), id, -1);
    }
    bool is_by_name = *name && !strpbrk(name, "/#");
    int32_t before = 0;
    for (goral_object o = goral_object_first_child(s->scene, parent);
         !goral_object_equal(o, target); o = goral_object_next_sibling(s->scene, o))
        before += !is_by_name || strcmp(goral_object_name(s->scene, o), name) == 0;
    return extended(path_to(s, node, parent), is_by_name ? name : "",
                    is_by_name && !before ? -1 : before);
}

static void pin(const visitor *v, json_t *owner, const char *key) {
    goral_object target = target_of(v->scene, owner, key);
    int32_t node = ed_scene_node_of(v->scene, target);
    if (node >= 0)
        json_object_set_new(owner, key, path_to(v->context, node, target));
}

// With no table, a text that finds an object may be a link or may not. It is left as it is, and
// becomes that object's id. A path into a prefab can be nothing else.
static void pin_unregistered(ed_scene *s, json_t *group) {
    const char *type, *key;
    json_t *fields, *value;
    json_object_foreach (group, type, fields) {
        json_object_foreach (goral_type_find(s->scene, type).index ? NULL : fields, key, value) {
            goral_object target = goral_object_find(s->scene, ed_text(value));
            int32_t node = *ed_text(value) ? ed_scene_node_of(s, target) : -1;
            bool is_node = node >= 0 && goral_object_equal(s->nodes[node].object, target);
            if (is_node && !*goral_object_id(s->scene, target) &&
                goral_object_set_id(s->scene, target, ed_text(value)))
                json_object_set(s->nodes[node].json, "id", value);
            else if (!is_node && node >= 0 && strchr(ed_text(value), '/'))
                json_object_set_new(fields, key, path_to(s, node, target));
        }
    }
}

void ed_links_pin(ed_scene *s) {
    for (int32_t i = 0; i < s->count; i++) {
        pin_unregistered(s, json_object_get(s->nodes[i].json, "behaviours"));
        pin_unregistered(s, json_object_get(s->nodes[i].json, "components"));
    }
    visit_all(&(visitor){pin, s, s});
}

static void cut(const visitor *v, json_t *owner, const char *key) {
    const ed_scene *s = v->scene;
    int32_t node = ed_scene_node_of(s, target_of(s, owner, key));
    while (node >= 0 && !s->nodes[node].is_selected)
        node = s->nodes[node].parent;
    if (node >= 0)
        json_object_del(owner, key);
}

void ed_links_cut_selected(ed_scene *s) {
    visit_all(&(visitor){cut, s, NULL});
}

static void renew_ids(const ed_scene *s, json_t *object, json_t *renamed, json_t *taken) {
    const char *old = ed_text(json_object_get(object, "id"));
    for (int32_t i = 2; *old; i++) {
        json_t *id = json_sprintf("%s %d", old, i);
        bool is_free =
            !goral_object_find(s->scene, ed_text(id)).index && !json_object_get(taken, ed_text(id));
        if (is_free) {
            json_object_set(taken, ed_text(id), id);
            json_object_set(renamed, old, id);
            json_object_set(object, "id", id);
            old = "";
        }
        json_decref(id);
    }
    json_t *children = json_object_get(object, "children");
    for (size_t i = 0; i < json_array_size(children); i++)
        renew_ids(s, json_array_get(children, i), renamed, taken);
}

// A link is an id, or a path from one.
static void redirect(const visitor *v, json_t *owner, const char *key) {
    const char *text = ed_text(json_object_get(owner, key));
    size_t length = json_object_get(v->context, text) ? strlen(text) : strcspn(text, "/");
    const json_t *id = json_object_getn(v->context, text, length);
    if (id)
        json_object_set_new(owner, key, json_sprintf("%s%s", ed_text(id), text + length));
}

static void visit_tree(const visitor *v, json_t *object) {
    visit_object(v, object, false);
    json_t *children = json_object_get(object, "children");
    for (size_t i = 0; i < json_array_size(children); i++)
        visit_tree(v, json_array_get(children, i));
}

void ed_links_renew(const ed_scene *s, json_t *copy, json_t *taken) {
    json_t *renamed = json_object();
    renew_ids(s, copy, renamed, taken);
    visit_tree(&(visitor){redirect, s, renamed}, copy);
    json_decref(renamed);
}
